//! Reads a function's body once, in the order of evaluation.
//!
//! It notes each call with its position, and each thing that happens to a value of the frame.
//! Whatever it does not understand is not a tail position, and moves nothing.

mod assumptions;
mod branches;
mod calls;
mod closures;
mod conventions;
mod expressions;
mod items;
mod loans;
mod loops;
mod macros;
mod names;
mod patterns;
mod places;
mod scopes;
mod search;
mod spelling;
mod tails;

use super::flow::{Event, Flow};
use super::*;
use crate::diagnostic::{Obstacle, Work, WorkKind};
use crate::model::{Function, Group};
use crate::syntax::{NodeId, last_ident, mentions_word, name_of, peel, start_of, text_of};
use assumptions::Assumptions;
use closures::Enclosure;
use loops::Target;
use names::{Meaning, Names, Unseen};
use patterns::Fit;
use places::{Mention, Place};
use proc_macro2::{Span, TokenStream};
use scopes::{Scope, ScopeKind};
use syn::{Expr, FnArg};

pub use calls::unboxed;

struct Walker<'a> {
    group: &'a Group<'a>,
    function: &'a Function<'a>,
    body: Body,
    flow: Flow,
    names: Names,
    scopes: Vec<Scope>,
    targets: Vec<Target>,
    enclosures: Vec<Enclosure>,
    item_scopes: Vec<NodeId>,
    mentions: Vec<Mention>,
    /// The value of each change so far.
    changed: Vec<ValueId>,
    assumptions: Assumptions,
    /// The bodies of the `macro_rules!` in scope, which can name variables unasked.
    local_macros: Vec<TokenStream>,
    /// How many `break`s and `continue`s without a label have been seen.
    bare_exits: usize,
    /// How many there may have been of any kind.
    exits: usize,
    /// For each value, the loans that an earlier walk saw it get.
    carried: Vec<Loans>,
    /// Whether a variable has got a loan in a loop, which the code before that has not seen.
    has_late_loan: bool,
    /// The last expression to begin that is a scope for temporaries.
    scoped: Option<(NodeId, CallScope)>,
    /// Whether the next call is marked with `on_stack!`.
    is_exempt: bool,
}

/// What happens after an expression has been evaluated.
#[derive(Clone)]
enum Next {
    Return,
    /// Its value is dropped, and the function returns nothing.
    Discard,
    Work(Work),
}

/// How the code around an expression treats it.
#[derive(Clone)]
struct Context {
    next: Next,
    extend_to: Option<Extension>,
}

/// A `let` statement, which keeps the temporaries that it borrows until the end of its scope.
#[derive(Clone, Copy)]
struct Extension {
    scope: usize,
    stmt: NodeId,
    /// Whether it is so only if a call that looks like a function's builds a tuple struct.
    is_doubtful: bool,
    /// Whether one variable takes the whole value.
    keeps_all: bool,
}

impl Context {
    fn new(next: Next) -> Self {
        Context { next, extend_to: None }
    }

    fn before(kind: WorkKind, span: Span) -> Self {
        Context::new(Next::Work(Work::new(kind, span)))
    }

    /// The context of an operand through which a `let` still extends temporaries.
    fn extending(&self, kind: WorkKind, span: Span) -> Self {
        Context { extend_to: self.extend_to, ..Context::before(kind, span) }
    }
}

/// What is known about the result of an expression.
#[derive(Clone)]
struct Evaluated {
    kind: Kind,
    loans: Loans,
    /// The variant without fields that it is, such as `None`. Indexes `Body::constructors`.
    unit: Option<usize>,
}

impl Evaluated {
    fn new(kind: Kind, loans: Loans) -> Self {
        Evaluated { kind, loans, unit: None }
    }

    fn loans_of(parts: Vec<Evaluated>) -> Loans {
        parts.into_iter().fold(Loans::default(), |all, part| all.with(part.loans))
    }
}

impl From<Kind> for Evaluated {
    fn from(kind: Kind) -> Self {
        Evaluated::new(kind, Loans::default())
    }
}

/// How many times a loan is followed round a loop.
const MAX_WALKS: usize = 8;

pub fn read<'a>(group: &'a Group<'a>, function: &'a Function<'a>) -> Body {
    let mut walker = Walker::walk(group, function, Vec::new());
    for _ in 1..MAX_WALKS {
        if !walker.has_late_loan {
            break;
        }
        let carried = |value: Value| {
            if value.is_assignable { value.loans.weakened() } else { Loans::default() }
        };
        walker =
            Walker::walk(group, function, walker.body.values.into_iter().map(carried).collect());
    }

    let Walker { mut body, mut flow, assumptions, .. } = walker;
    let is_unread = |index: &usize| {
        let is_absent = |name: &syn::Ident| !text_of(&function.block).contains(&name_of(name));
        !body.has_unknown_macro
            && !body.values[*index].is_mentioned
            && function.params[*index].name.as_ref().is_some_and(is_absent)
    };
    body.unread = (0..function.params.len()).filter(is_unread).collect();
    let has_tail_call = body.calls.iter().any(|call| call.tail().is_some());
    if has_tail_call && body.values.iter().any(|value| !value.kind.is_plain()) {
        body.may_allow_deprecated =
            !body.constructors.is_empty() && mentions_word(&function.block, "deprecated");
        flow.forget_matches(|id| body[id].is_aliased);
        flow.solve(|call, pending| {
            if let Position::Tail(tail) = &mut body.calls[call].position {
                tail.pending = pending;
            }
        });
    }
    assumptions.settle(&mut body);
    body
}

impl<'a> Walker<'a> {
    fn walk(group: &'a Group<'a>, function: &'a Function<'a>, carried: Vec<Loans>) -> Self {
        let mut walker = Walker {
            group,
            function,
            body: Body { has_unsafe: function.is_unsafe(), ..Body::default() },
            flow: Flow::new(),
            names: Names::default(),
            scopes: Vec::new(),
            targets: Vec::new(),
            enclosures: Vec::new(),
            item_scopes: Vec::new(),
            mentions: Vec::new(),
            changed: Vec::new(),
            assumptions: Assumptions::default(),
            local_macros: Vec::new(),
            bare_exits: 0,
            exits: 0,
            carried,
            has_late_loan: false,
            scoped: None,
            is_exempt: false,
        };
        walker.open(ScopeKind::Temporaries);
        walker.parameters();
        walker.block(function.block, &Context::new(Next::Return));
        walker
    }

    fn parameters(&mut self) {
        for (index, param) in self.function.params.iter().enumerate() {
            let kind = self.function.param_type(index).map_or(param.kind, |ty| self.kind_of(ty));
            let id = self.new_value(Origin::Parameter(index, param.name.clone()), kind, param.span);
            self.body.values[id.0].is_assignable = param.is_mut;
            self.begin(id);
            if let Some(name) = &param.name {
                self.names.declare_variable(name, id);
            }
        }
        for (index, input) in self.function.sig.inputs.iter().enumerate() {
            if let (FnArg::Typed(typed), None) = (input, &self.function.params[index].name) {
                self.bind(&typed.pat, &self.place_of(ValueId(index)), Host::Frame, Fit::Always);
            }
        }
    }

    fn new_value(&mut self, origin: Origin, kind: Kind, span: Span) -> ValueId {
        self.body.values.push(Value {
            origin,
            kind,
            span,
            is_mentioned: false,
            is_written: false,
            is_lent: false,
            is_assignable: false,
            is_in_macro: false,
            is_aliased: false,
            loans: self.carried.get(self.body.values.len()).cloned().unwrap_or_default(),
        });
        ValueId(self.body.values.len() - 1)
    }

    fn begin(&mut self, id: ValueId) {
        if !self.body[id].kind.is_plain() {
            self.flow.push(Event::Begin(id));
        }
    }
}
