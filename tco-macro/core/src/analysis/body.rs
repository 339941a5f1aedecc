//! What reading one function's body finds. Lowering and the command line work from this.

use super::macros::Input;
use super::{Assumption, Kind, Loan, Loans, Remains};
use crate::diagnostic::{Obstacle, Remedy};
use crate::syntax::{Extent, NodeId};
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::{AngleBracketedGenericArguments, ExprPath, Ident, Member};

#[derive(Default)]
pub struct Body {
    pub calls: Vec<Call>,
    /// The parameters come first, in order.
    pub values: Vec<Value>,
    /// What the body's own block declares, and the temporaries of its result, which end after
    /// those before edition 2024.
    pub outermost: Vec<ValueId>,
    pub lingering: Vec<ValueId>,
    pub uses: Vec<Use>,
    pub constructors: Vec<Constructor>,
    /// Those that a jump depends on.
    pub assumptions: Vec<Assumption>,
    /// Tokens whose edition decides when a temporary ends.
    pub editions: Vec<Span>,
    /// The parsed input of the standard macros, by their `Macro` node.
    pub macros: HashMap<NodeId, Input>,
    /// What may `break` or `continue` without a label, and so cannot go in a labelled block.
    pub escaping: HashSet<NodeId>,
    /// The temporaries of a `let` through which it may extend others.
    pub extending: HashSet<NodeId>,
    /// The expressions that are `self`.
    pub self_mentions: HashSet<NodeId>,
    /// Where a macro needs the receiver to be called `self`.
    pub self_in_macro: Option<Span>,
    /// The parameters whose names the body does not hold, and no macro can have made up.
    pub unread: Vec<usize>,
    pub has_unknown_macro: bool,
    /// Whether a macro's input that cannot be edited has a call marked with `on_stack!`.
    pub has_exemption_in_macro: bool,
    pub has_mutable_borrow: bool,
    pub has_unsafe: bool,
    /// Whether a part of it may allow deprecated names, which a check then repeats elsewhere.
    pub may_allow_deprecated: bool,
    pub has_async_block: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(pub usize);

/// Something that the frame can own.
pub struct Value {
    pub origin: Origin,
    pub kind: Kind,
    pub span: Span,
    pub is_mentioned: bool,
    /// Whether it is assigned to or borrowed with `&mut`.
    pub is_written: bool,
    /// Whether something may borrow the variable itself, rather than what it leads to.
    pub is_lent: bool,
    /// Whether it is `mut`, or declared without a value.
    pub is_assignable: bool,
    /// Whether an unknown macro is given its name.
    pub is_in_macro: bool,
    /// Whether a raw pointer to it can write to it at any time.
    pub is_aliased: bool,
    pub loans: Loans,
}

#[derive(Clone)]
pub enum Origin {
    /// An argument; unnamed if the parameter is a pattern.
    Parameter(usize, Option<Ident>),
    Variable(Ident, Host),
    /// The result of an expression, described for a reader.
    Temporary(NodeId, Made),
    /// The operand of this `&`, which has no variables and so may be promoted to a static.
    Promotable(NodeId),
    /// A path that is a temporary if it names a constant, and none if it names a static.
    ConstantOrStatic(ExprPath, ItemScope),
    /// The iterator of a `for` loop over this expression.
    Iterator(NodeId),
    /// What that iterator has just yielded.
    Item(NodeId),
    /// Temporaries that an unknown macro may have made.
    InsideMacro(Ident),
    /// Variables that an unknown macro, this statement, may have declared.
    MacroStatement(NodeId, Ident),
    /// Temporaries of this unknown macro that the `let` statement may have extended.
    MacroInitialiser {
        mac: NodeId,
        stmt: NodeId,
    },
    /// What the frame owns if this assumption is wrong. It is never pending once the walk is done.
    Doubt(usize),
}

#[derive(Clone)]
pub enum Made {
    ByCall(Ident),
    Otherwise,
}

/// The first place where a variable is in scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Host {
    Frame,
    AfterStatement(NodeId),
    StartOfBlock(NodeId),
    AroundExpression(NodeId),
}

/// A method call or a call of a closure, which may or may not consume the value.
pub struct Use {
    /// The call, if its context may settle its type and it is not in a closure.
    pub node: Option<NodeId>,
    /// `None` if the value itself is called.
    pub method: Option<(Ident, Option<AngleBracketedGenericArguments>)>,
    pub arguments: Vec<Operand>,
    pub items: ItemScope,
}

#[derive(Clone, Copy)]
pub enum Operand {
    Variable(ValueId),
    Expression(NodeId),
}

/// The path of a struct or a variant.
pub struct Constructor {
    pub path: ExprPath,
    pub style: Style,
    pub items: ItemScope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Parentheses,
    Braces,
    /// A pattern without fields, which may also be a constant or even a variable.
    UnitPattern,
    /// An expression without fields, which may also be a constant.
    UnitValue,
}

/// The innermost block that declares items. Names may mean something else outside it.
pub type ItemScope = Option<NodeId>;

/// A mention of a function of the group, or of something with its name.
pub struct Call {
    /// `None` if it was found among tokens that are not parsed.
    pub node: Option<NodeId>,
    /// Among such tokens, the variable and the fields that its receiver consists of.
    pub receiver: Option<(ValueId, Vec<Member>)>,
    pub callee: usize,
    pub spelling: Spelling,
    pub certainty: Certainty,
    pub position: Position,
    /// Whether it is in a closure or the like, which would capture a variable named beside it.
    pub is_enclosed: bool,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `f`
    Bare,
    /// `module::f`
    InModule,
    /// `Self::f`
    OnSelfType,
    /// `Type::f`, `Trait::f` or `<Type>::f`
    OnType,
    /// `<Self as Trait>::f`, or `Trait::f(self, ..)`
    OnTrait,
    /// `receiver.f(..)`
    Method,
}

/// Whether a call reaches the function of that name in the group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// Yes, unless an inherent method stands in front of a trait's.
    Sure,
    /// Only the types can tell.
    ByType,
}

pub enum Position {
    Tail(Tail),
    Blocked(Obstacle),
    OnStack,
}

pub struct Tail {
    /// The expression that the jump replaces: the call, or the `.await` around it.
    pub node: NodeId,
    /// The receiver, if any, comes first.
    pub arguments: Vec<Argument>,
    /// The caller's parameters that another variable hides here.
    pub shadowed: Vec<usize>,
    pub item_scopes: Vec<NodeId>,
    pub has_turbofish: bool,
    pub scope: CallScope,
    /// Whether the receiver is `self.as_mut()` on a `Pin<&mut Self>`, for which `self` can stand.
    pub repins_self: bool,
    /// Reasons why it cannot be a jump after all.
    pub obstacles: Vec<(Obstacle, Extent)>,
    /// Loans among the arguments, which are obstacles unless they go through a reference.
    pub doubts: Vec<(Loan, Obstacle, Extent)>,
    /// What the frame may still own, if its types have destructors.
    pub pending: Vec<(ValueId, Rc<Remains>)>,
}

/// When a call is itself a scope for temporaries. If it is left early, it then drops its arguments
/// and their temporaries in the reverse of the order in which they were made, and else the
/// arguments first.
#[derive(Clone, Copy)]
pub enum CallScope {
    Never,
    /// It ends the block with these braces, and so is one if they are from edition 2024 on.
    ByEdition(Span),
    /// It is the right side of `&&` or `||`.
    Always,
}

pub struct Argument {
    /// The variable that it consists of.
    pub variable: Option<ValueId>,
    /// The first variable in it.
    pub root: Option<ValueId>,
    /// The parameters that it mentions.
    pub parameters: Vec<ValueId>,
    /// Whether it may `break` or `continue`.
    pub may_escape: bool,
    pub effort: Effort,
    /// Whether it makes temporaries that may have destructors.
    pub has_temporaries: bool,
    /// Whether a parameter or a cast in it gives it its type, whatever is expected of it.
    pub is_typed: bool,
    /// Whether it goes by way of a local, which a branch may have bound.
    pub is_indirect: bool,
    /// Whether it is a place that a later argument reads: a two-phase borrow, if `&mut`.
    pub is_read_later: bool,
}

/// How much can happen while an argument is evaluated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A variable or a literal.
    None,
    /// It can panic, but makes and moves nothing with a destructor.
    Arithmetic,
    Any,
}

impl Call {
    /// Why the call is not a jump, given that it is not.
    pub fn obstacle(&self) -> Obstacle {
        match &self.position {
            Position::Blocked(obstacle) => obstacle.clone(),
            _ => Obstacle::NoSharedLoop,
        }
    }

    pub fn tail(&self) -> Option<&Tail> {
        match &self.position {
            Position::Tail(tail) => Some(tail),
            _ => None,
        }
    }
}

impl Value {
    pub fn name(&self) -> Option<&Ident> {
        match &self.origin {
            Origin::Parameter(_, name) => name.as_ref(),
            Origin::Variable(name, _) => Some(name),
            _ => None,
        }
    }

    /// Why a call is no tail call if the frame still owns `left` of this value.
    pub fn destructor(&self, left: &Remains) -> Obstacle {
        let remedy = match (&self.origin, left) {
            (Origin::InsideMacro(_), _) => Remedy::BindMacroFirst,
            (Origin::Parameter(_, None) | Origin::Item(_), _) => Remedy::NameTheRest,
            _ if self.name().is_none() => Remedy::BindFirst,
            (_, Remains::Parts(parts)) if parts.constructor.is_some() || parts.is_complete => {
                Remedy::NameTheRest
            }
            (_, Remains::Parts(_) | Remains::Contents(_)) => Remedy::DropFields,
            _ if self.is_in_macro => Remedy::ShowTheMove,
            _ => Remedy::Drop,
        };
        Obstacle::Destructor { value: self.description(), remedy }
    }

    /// Names the value in a sentence.
    pub fn description(&self) -> String {
        match &self.origin {
            Origin::Parameter(_, Some(name)) | Origin::Variable(name, _) => format!("`{name}`"),
            Origin::Parameter(index, None) => format!("parameter {}", index + 1),
            Origin::Temporary(_, Made::ByCall(name)) => format!("the temporary from `{name}(..)`"),
            Origin::Temporary(..) | Origin::Promotable(_) => "a temporary".to_owned(),
            Origin::ConstantOrStatic(path, _) => {
                format!("`{}`", crate::syntax::last_ident(&path.path))
            }
            Origin::Iterator(_) => "the iterator of the `for` loop".to_owned(),
            Origin::Item(_) => "the item of the `for` loop".to_owned(),
            Origin::InsideMacro(name) => format!("any temporary inside `{name}!`"),
            Origin::MacroStatement(..) | Origin::MacroInitialiser { .. } | Origin::Doubt(_) => {
                "anything that a macro declares".to_owned()
            }
        }
    }
}

impl std::ops::Index<ValueId> for Body {
    type Output = Value;

    fn index(&self, id: ValueId) -> &Value {
        &self.values[id.0]
    }
}
