//! Every reason to refuse a function, as data, with its wording.

use crate::syntax::Extent;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};

#[derive(Clone)]
pub struct Diagnostic {
    pub fault: Fault,
    pub extent: Extent,
}

#[derive(Clone)]
pub enum Fault {
    NotAFunction,
    NoSelfCall {
        function: String,
    },
    NoCycle,
    /// A recursive call that cannot be a jump. A self-call has no `cycle`.
    Call {
        callee: String,
        cycle: Option<String>,
        obstacle: Obstacle,
    },
    /// Members of a cycle that differ in a way that one loop cannot.
    CannotShareLoop {
        cycle: String,
        difference: Difference,
    },
    /// A `let` takes a raw pointer from a macro, and lives on to a tail call.
    PointerFromMacro,
    Variadic,
    TooManyConditions {
        limit: usize,
    },
}

#[derive(Clone)]
pub enum Obstacle {
    Work(Work),
    Closure,
    AsyncBlock,
    NestedItem,
    Macro(Ident),
    UsedAsValue,
    NotAwaited,
    OtherGenerics,
    BorrowsFrame(String),
    PointsAtFrame(String),
    Destructor {
        value: String,
        remedy: Remedy,
    },
    /// The call spells out a trait, and the attribute cannot see whether it is its own.
    UnseenTrait,
    /// In a trait impl, the call reaches an inherent method of the same name.
    InherentNamesake,
    /// The callee is in the same cycle, but in another block of the module.
    OtherBlock,
    /// A tail call between two functions that no loop joins.
    NoSharedLoop,
}

#[derive(Clone, Copy)]
pub enum Remedy {
    Drop,
    DropFields,
    /// An unknown macro is given the value, and may or may not consume it.
    ShowTheMove,
    NameTheRest,
    BindFirst,
    BindMacroFirst,
}

#[derive(Clone)]
pub enum Difference {
    Generics,
    Bounds,
    ImplTraitResult,
    Qualifier(&'static str),
    AttributeMacro(String),
    SelfInMacro,
    RedefinedMacro(String),
}

/// What is still waiting when a call returns.
#[derive(Clone)]
pub struct Work {
    pub kind: WorkKind,
    pub span: Span,
}

#[derive(Clone, PartialEq, Eq)]
pub enum WorkKind {
    Operator(&'static str),
    /// An operator whose other operand recurses too.
    Rival(&'static str),
    Method(Ident),
    Argument,
    Question,
    Cast,
    Await,
    Projection,
    Construction,
    Binding,
    Assignment,
    Condition,
    Match,
    Guard,
    Statement,
    Loop,
    Macro(Ident),
}

impl Work {
    pub fn new(kind: WorkKind, span: Span) -> Self {
        Work { kind, span }
    }

    /// Completes "after the call returns, ...".
    pub fn waiting(&self) -> String {
        match &self.kind {
            WorkKind::Operator(operator) | WorkKind::Rival(operator) => {
                format!("the `{operator}` still needs its result")
            }
            WorkKind::Method(name) => format!("`.{name}(..)` is still to be called on its result"),
            WorkKind::Argument => "its result is still to be passed to another call".to_owned(),
            WorkKind::Question => "the `?` still has to inspect its result".to_owned(),
            WorkKind::Cast => "the `as` cast still has to convert its result".to_owned(),
            WorkKind::Await => "its result is still to be awaited".to_owned(),
            WorkKind::Projection => "a part of its result is still to be picked out".to_owned(),
            WorkKind::Construction => "a value is still to be built from its result".to_owned(),
            WorkKind::Binding => "the `let` and the code after it still have to run".to_owned(),
            WorkKind::Assignment => "the assignment still has to store its result".to_owned(),
            WorkKind::Condition => "its result still has to choose a branch".to_owned(),
            WorkKind::Match => "its result is still to be matched".to_owned(),
            WorkKind::Guard => "the guard still has to choose an arm".to_owned(),
            WorkKind::Statement => "the next statement still has to run".to_owned(),
            WorkKind::Loop => "the loop around it goes on".to_owned(),
            WorkKind::Macro(name) => format!("`{name}!` still needs its result"),
        }
    }

    fn help(&self) -> String {
        let advice = match &self.kind {
            WorkKind::Rival(_) => {
                return "two calls compete and only one can be last: mark the other with \
                        `on_stack!(..)`, or keep the waiting work in an explicit stack"
                    .to_owned();
            }
            WorkKind::Operator("&&" | "||") => "make the call the right operand",
            WorkKind::Question => "return the call's result as it is, without `?`",
            WorkKind::Operator(_)
            | WorkKind::Method(_)
            | WorkKind::Cast
            | WorkKind::Construction => {
                "do that work before the call and pass the result along in an accumulator parameter"
            }
            _ => "make the call the last thing that the function does",
        };
        format!("{advice}, or {ON_STACK}")
    }
}

const ON_STACK: &str = "mark it as ordinary recursion with `on_stack!(..)`";

impl Obstacle {
    fn message(&self, callee: &str) -> String {
        let call = format!("this call of `{callee}`");
        match self {
            Obstacle::Work(work) => format!("{call} is not in tail position: {}", work.waiting()),
            Obstacle::Closure => format!(
                "{call} is not in tail position: it is in a closure, and returns to the \
                 closure's caller"
            ),
            Obstacle::AsyncBlock => format!(
                "{call} is not in tail position: it is in an `async` block, which is a future \
                 of its own"
            ),
            Obstacle::NestedItem => format!(
                "{call} is not in tail position: it is in a nested function, which has a frame \
                 of its own"
            ),
            Obstacle::Macro(name) => {
                format!(
                    "`{callee}` is in the input of `{name}!`, a macro that `#[tailrec]` cannot \
                     rewrite"
                )
            }
            Obstacle::UsedAsValue => {
                format!("`{callee}` is used as a value here, so calls of it would not be jumps")
            }
            Obstacle::NotAwaited => {
                format!("{call} is not in tail position: its future is not awaited on the spot")
            }
            Obstacle::OtherGenerics => format!(
                "{call} has other generic arguments, so it reaches another instance of the function"
            ),
            Obstacle::BorrowsFrame(name) => {
                format!("this argument borrows {name}, which ends when {call} becomes a jump")
            }
            Obstacle::PointsAtFrame(name) => {
                format!("this argument points at {name}, which ends when {call} becomes a jump")
            }
            Obstacle::Destructor { value, remedy: Remedy::BindMacroFirst } => format!(
                "{call} may not be a tail call: the destructor of {value} would run after it \
                 returns"
            ),
            Obstacle::Destructor { value, .. } => format!(
                "{call} is not a tail call: the destructor of {value} would run after it returns"
            ),
            Obstacle::UnseenTrait => {
                format!("`#[tailrec]` on a method cannot tell whether {call} names its own trait")
            }
            Obstacle::InherentNamesake => {
                format!("{call} may reach an inherent method of the same name, not the trait's")
            }
            Obstacle::OtherBlock => {
                format!("{call} is part of a cycle that runs through more than one block")
            }
            Obstacle::NoSharedLoop => {
                format!(
                    "{call} closes a cycle in which another call is not in tail position, or whose \
                     members spell their result type differently"
                )
            }
        }
    }

    fn help(&self, callee: &str) -> String {
        const DROP_EARLY: &str = "or allow the earlier drop with `#[tailrec(drop_early)]`";
        match self {
            Obstacle::Work(work) => work.help(),
            Obstacle::Closure => {
                format!("use `match` or `if let` instead of the closure, or {ON_STACK}")
            }
            Obstacle::AsyncBlock => format!(
                "write an `async fn` that ends in `Box::pin({callee}(..)).await`, or {ON_STACK}; \
                 `#[async_trait]` and `#[instrument]` put the body in such a block"
            ),
            Obstacle::NestedItem => {
                format!(
                    "put both functions in a `#[tailrec]` module or `impl` block, or {ON_STACK}"
                )
            }
            Obstacle::Macro(_) => format!("move the call out of the macro, or {ON_STACK}"),
            Obstacle::UsedAsValue => format!("call it directly, or {ON_STACK}"),
            Obstacle::NotAwaited => format!("write `Box::pin({callee}(..)).await`, or {ON_STACK}"),
            Obstacle::OtherGenerics => {
                format!("keep the generic arguments as they are, or {ON_STACK}")
            }
            Obstacle::BorrowsFrame(_) | Obstacle::PointsAtFrame(_) => {
                format!("pass the value itself, or {ON_STACK}")
            }
            Obstacle::Destructor { value, remedy } => match remedy {
                Remedy::Drop => format!(
                    "end it before the call with `drop({})` or an inner block, {DROP_EARLY}",
                    value.trim_matches('`')
                ),
                Remedy::DropFields => format!(
                    "end it before the call with `drop({})`, field by field if a part has moved, \
                     or an inner block, {DROP_EARLY}",
                    value.trim_matches('`')
                ),
                Remedy::ShowTheMove => format!(
                    "end it before the call with `drop({0})` or an inner block, {DROP_EARLY}; \
                     if a macro consumes it, show that with `{{ let {0} = {0}; the_macro!({0}) }}`",
                    value.trim_matches('`')
                ),
                Remedy::NameTheRest => format!(
                    "give a name to each part that is left, and end it before the call with \
                     `drop(..)` or an inner block, {DROP_EARLY}"
                ),
                Remedy::BindFirst => format!(
                    "compute what you need in a `let` statement or an inner block before the call, \
                     or name it and `drop(..)` it, {DROP_EARLY}"
                ),
                Remedy::BindMacroFirst => format!(
                    "`#[tailrec]` cannot see into the macro: bind its result in a `let` statement \
                     first, {DROP_EARLY}"
                ),
            },
            Obstacle::UnseenTrait => {
                format!("put `#[tailrec]` on the `impl` block instead, or {ON_STACK}")
            }
            Obstacle::InherentNamesake => format!(
                "write `<Self as Trait>::{callee}(..)` for the trait's method, or keep the \
                 ordinary call with `on_stack!(..)`"
            ),
            Obstacle::OtherBlock => format!(
                "make all of its members free functions, or methods of one `impl` block, or \
                 {ON_STACK}"
            ),
            Obstacle::NoSharedLoop => {
                format!(
                    "make each call in the cycle a tail call and write each result type alike, or {ON_STACK}"
                )
            }
        }
    }
}

impl Fault {
    pub fn message(&self) -> String {
        match self {
            Fault::NotAFunction => {
                "`#[tailrec]` belongs on a function with a body, an inline `mod` or an `impl` block"
                    .to_owned()
            }
            Fault::NoSelfCall { function } => {
                format!("`{function}` has no self-call for `#[tailrec]` to turn into a jump")
            }
            Fault::NoCycle => {
                "no function in this block calls itself or is part of a cycle, so `#[tailrec]` \
                 has nothing to do"
                    .to_owned()
            }
            Fault::Call { callee, cycle: None, obstacle } => obstacle.message(callee),
            Fault::Call { callee, cycle: Some(cycle), obstacle } => {
                format!("in {cycle}, {}", obstacle.message(callee))
            }
            Fault::CannotShareLoop { cycle, difference } => {
                let cause = match difference {
                    Difference::Generics => {
                        "they differ in the number or names of their generic parameters".to_owned()
                    }
                    Difference::Bounds => {
                        "they differ in the bounds of their generic parameters".to_owned()
                    }
                    Difference::ImplTraitResult => {
                        "each `impl Trait` result is a type of its own".to_owned()
                    }
                    Difference::Qualifier(qualifier) => format!("they differ in `{qualifier}`"),
                    Difference::AttributeMacro(name) => {
                        format!("`#[{name}]` would no longer apply to each call")
                    }
                    Difference::RedefinedMacro(name) => {
                        format!("`{name}!` is defined again after one of them")
                    }
                    Difference::SelfInMacro => {
                        "they differ in their receivers, and this macro needs the name `self`"
                            .to_owned()
                    }
                };
                format!("the functions in {cycle} cannot share a loop: {cause}")
            }
            Fault::PointerFromMacro => {
                "this macro gives a raw pointer, behind which the `let` may keep a temporary whose \
                 destructor runs after a tail call"
                    .to_owned()
            }
            Fault::Variadic => "a C-variadic function cannot become a loop".to_owned(),
            Fault::TooManyConditions { limit } => {
                format!(
                    "this item has more than {limit} different `#[cfg]` conditions in its \
                         functions"
                )
            }
        }
    }

    pub fn help(&self) -> String {
        match self {
            Fault::NotAFunction | Fault::NoCycle => "remove the attribute".to_owned(),
            Fault::NoSelfCall { .. } => {
                "remove the attribute; for functions that call each other, put it on the `mod` or \
                 `impl` block around them"
                    .to_owned()
            }
            Fault::Call { callee, obstacle, .. } => obstacle.help(callee),
            Fault::CannotShareLoop { difference: Difference::SelfInMacro, .. } => {
                "write `let this = self;` before the macro, and use `this` in it".to_owned()
            }
            Fault::CannotShareLoop { difference: Difference::RedefinedMacro(_), .. } => {
                "give the later macro another name".to_owned()
            }
            Fault::CannotShareLoop { .. } => {
                "make them agree, or break the cycle by marking a call with `on_stack!(..)`"
                    .to_owned()
            }
            Fault::PointerFromMacro => {
                "declare the variable first, and then assign to it".to_owned()
            }
            Fault::Variadic => "recurse in a function that takes the `VaList`".to_owned(),
            Fault::TooManyConditions { .. } => {
                "move the functions that recurse to a block of their own".to_owned()
            }
        }
    }

    pub(crate) fn statement_macro_advice(name: &Ident) -> String {
        format!(
            "`{name}!` expands to statements, so it could declare a value whose destructor runs \
             after a tail call; `#[tailrec]` needs it in a block of its own: `{{ {name}!(..); }}`"
        )
    }

    /// The message and its help, as the compiler shows them.
    pub fn text(&self) -> String {
        format!("{}\nhelp: {}", self.message(), self.help())
    }

    pub fn at(self, extent: impl Into<Extent>) -> Diagnostic {
        Diagnostic { fault: self, extent: extent.into() }
    }
}

pub(crate) fn name_cycle(members: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 6;
    let more = members.len().saturating_sub(SHOWN);
    let names: Vec<_> = members.take(SHOWN).map(|name| format!("`{name}`")).collect();
    match more {
        0 => format!("the cycle of {}", names.join(", ")),
        _ => format!("the cycle of {} and {more} more", names.join(", ")),
    }
}

impl From<Diagnostic> for syn::Error {
    fn from(Diagnostic { fault, extent }: Diagnostic) -> Self {
        let ends = [extent.first, extent.last].map(|span| TokenTree::from(Ident::new("_", span)));
        syn::Error::new_spanned(TokenStream::from_iter(ends), fault.text())
    }
}
