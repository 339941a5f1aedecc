//! Says of each recursive call whether it is a tail call, and why.

use crate::recursion::{Annotation, Place, Recursion};
use tco_macro_core::analysis::{Analysis, Call, Certainty, Position, Remains, Role, Tail, ValueId};
use tco_macro_core::diagnostic::{Diagnostic, Fault, Obstacle};
use tco_macro_core::lowering::refusals;
use tco_macro_core::model::{Group, Home, Impl, ImplKind};
use tco_macro_core::options::Destructors;
use tco_macro_core::syntax::{Extent, mentions_word, turbofish_of};

/// Something to say about a call, or about a function as a whole.
pub struct Remark {
    /// The member of the recursion that it is about.
    pub function: usize,
    pub weight: Weight,
    pub extent: Extent,
    pub label: String,
    /// What is still waiting, or still owned.
    pub related: Vec<(Extent, String)>,
    /// The remark as a sentence that needs no source beside it.
    pub sentence: String,
    pub help: Option<String>,
}

/// Ordered from harmless to decisive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Jump,
    /// A call that is meant to use the stack.
    Ordinary,
    /// A call that the types will probably show to be no recursion.
    Namesake,
    /// A jump, if the types agree.
    Doubt,
    Obstacle,
}

pub fn on(recursion: &Recursion) -> Vec<Remark> {
    let mut copy = recursion.clone();
    let (group, analysis) = copy.analyse();
    let critic = Critic { recursion, group: &group, analysis: &analysis };
    let mut remarks = Vec::new();
    for (caller, body) in analysis.bodies.iter().enumerate() {
        remarks.extend(body.calls.iter().map(|call| critic.call(caller, call)));
    }
    if !has_obstacle(&remarks) {
        remarks.extend(critic.refusals());
    }
    if let Some(Annotation { destructors: Err(error), .. }) = &recursion.annotation {
        remarks.push(Remark::refusal(error.span().into(), error.to_string(), None));
    }
    remarks
}

pub fn has_obstacle(remarks: &[Remark]) -> bool {
    remarks.iter().any(|remark| remark.weight == Weight::Obstacle)
}

struct Critic<'a> {
    recursion: &'a Recursion<'a>,
    group: &'a Group<'a>,
    analysis: &'a Analysis,
}

impl Critic<'_> {
    /// Why calls that are each in order still make no loop.
    fn refusals(&self) -> Vec<Remark> {
        let mut found = refusals(self.group, self.analysis);
        // A function that takes the attribute itself shares no loop.
        if !self.recursion.is_under_block() {
            found.retain(|refusal| !matches!(refusal.fault, Fault::CannotShareLoop { .. }));
        }
        for caller in 0..self.group.functions.len() {
            let unjoined = self.analysis.calls(caller, Role::LookAlike);
            let own = unjoined.filter(|call| !self.recursion.is_namesake(call));
            found.extend(own.map(|call| self.fault(call, call.obstacle()).at(call.extent)));
        }
        let remark = |Diagnostic { fault, extent }| {
            Remark::refusal(extent, fault.message(), Some(fault.help()))
        };
        found.into_iter().map(remark).collect()
    }

    /// The heading names the cycle, so the fault need not.
    fn fault(&self, call: &Call, obstacle: Obstacle) -> Fault {
        let callee = self.group.functions[call.callee].name.clone();
        Fault::Call { callee, cycle: None, obstacle }
    }

    fn call(&self, caller: usize, call: &Call) -> Remark {
        let callee = &self.group.functions[call.callee].name;
        let plain = |weight, label: &str, predicate: &str| {
            let sentence = format!("this call of `{callee}` {predicate}");
            Remark::new(caller, weight, call.extent, label.to_owned(), sentence)
        };
        // The attribute refuses a name in a macro's input, whatever it may mean there.
        let is_checked = call.certainty == Certainty::ByType || call.tail().is_some();
        match &call.position {
            Position::OnStack => {
                plain(Weight::Ordinary, "ordinary recursion, as marked", "stays on the stack")
            }
            _ if is_checked && self.recursion.is_namesake(call) => plain(
                Weight::Namesake,
                &format!("probably another `{callee}`; only the types can tell"),
                "probably reaches a namesake",
            ),
            _ if !self.analysis.cycles[caller].contains(&call.callee) => plain(
                Weight::Ordinary,
                "an ordinary call: the way back is marked with `on_stack!`",
                "stays on the stack, as the way back is marked with `on_stack!`",
            ),
            Position::Blocked(obstacle) => self.blocked(caller, call, obstacle, call.extent),
            Position::Tail(tail) => match self.analysis.obstacles(caller, call).first() {
                Some((obstacle, extent)) => self.blocked(caller, call, obstacle, *extent),
                None => self.jump(caller, call, tail),
            },
        }
    }

    fn blocked(&self, caller: usize, call: &Call, obstacle: &Obstacle, cause: Extent) -> Remark {
        let fault = self.fault(call, obstacle.clone());
        let proviso = match call.certainty {
            Certainty::Sure => String::new(),
            Certainty::ByType => format!(", if {}", self.identity(call)),
        };
        let related = match obstacle {
            Obstacle::Work(work) => (work.span.into(), work.waiting()),
            _ => (cause, fault.message()),
        };
        let (label, sentence) = (format!("not a tail call{proviso}"), fault.message() + &proviso);
        Remark {
            related: vec![related],
            help: Some(fault.help()),
            ..Remark::new(caller, Weight::Obstacle, call.extent, label, sentence)
        }
    }

    fn jump(&self, caller: usize, call: &Call, tail: &Tail) -> Remark {
        let body = &self.analysis.bodies[caller];
        let (mut conditions, mut related, mut help) = (Vec::new(), Vec::new(), None);
        let may_be_overridden =
            matches!(self.recursion.place, Place::Trait(_)) && call.callee != caller;
        if call.certainty == Certainty::ByType || may_be_overridden {
            conditions.push(self.identity(call));
        }
        if !self.keeps_generics(caller, call, tail) {
            conditions.push("it keeps the generic arguments".to_owned());
        }
        for (loan, _, extent) in &tail.doubts {
            let lender = body[loan.root].description();
            conditions.push(format!("its arguments outlive {lender}"));
            related.push((*extent, format!("this has to lead through a reference in {lender}")));
        }
        let mut owned = Vec::new();
        for (id, left) in &tail.pending {
            let (value, line) = (&body[*id], call.extent.first.start().line);
            owned.push(value.description());
            related.push((value.span.into(), ownership(&value.description(), left, line)));
            let remedy = self.fault(call, value.destructor(left)).help();
            help.get_or_insert(format!("if {} has a destructor, {remedy}", value.description()));
        }
        owned.dedup();

        let owned = owned.join(", ");
        let mut label = "tail call".to_owned();
        match self.analysis.destructors {
            _ if owned.is_empty() => {}
            Destructors::Reject => conditions.push(format!("no destructor waits for {owned}")),
            Destructors::DropEarly => {
                (label, help) = (format!("{label} that drops {owned} first"), None)
            }
        }
        let weight = if conditions.is_empty() { Weight::Jump } else { Weight::Doubt };
        if weight == Weight::Doubt {
            label += &format!(", if {}", conditions.join(" and "));
        } else if owned.is_empty() {
            label += ", with nothing left to drop";
        }
        let sentence = format!("this is a {label}");
        Remark { related, help, ..Remark::new(caller, weight, call.extent, label, sentence) }
    }

    fn identity(&self, call: &Call) -> String {
        format!(
            "it calls this `{}`",
            self.recursion.place.name_of(self.group.functions[call.callee].sig)
        )
    }

    /// Whether each generic argument is settled by a parameter that is passed on as it is.
    fn keeps_generics(&self, caller: usize, call: &Call, tail: &Tail) -> bool {
        let callee = &self.group.functions[call.callee];
        let is_passed_on = |index: &usize| {
            call.callee == caller && tail.arguments[*index].variable == Some(ValueId(*index))
        };
        let positions = || 0..callee.params.len();
        let is_settled = |generic: &syn::Ident| {
            let mut types = positions().filter(is_passed_on).filter_map(|at| callee.param_type(at));
            types.any(|ty| mentions_word(ty, &generic.to_string()))
        };
        // The arguments also choose among the impls of a generic trait.
        let has_rivals = match &self.group.home {
            Home::Impl(Impl { kind: ImplKind::Trait(path), .. }) => turbofish_of(path).is_some(),
            _ => false,
        };
        let chooses = |index: usize| {
            callee.is_opaque(index) || has_rivals && callee.param_type(index).is_some()
        };
        callee.generics().all(is_settled)
            && positions().all(|index| !chooses(index) || is_passed_on(&index))
    }
}

impl Remark {
    fn new(
        function: usize,
        weight: Weight,
        extent: Extent,
        label: String,
        sentence: String,
    ) -> Self {
        Remark { function, weight, extent, label, related: Vec::new(), sentence, help: None }
    }

    fn refusal(extent: Extent, message: String, help: Option<String>) -> Self {
        Remark { help, ..Remark::new(0, Weight::Obstacle, extent, message.clone(), message) }
    }

    pub fn line(&self) -> usize {
        self.extent.first.start().line
    }
}

/// How much of a value the frame owns at the call on `line`.
fn ownership(value: &str, left: &Remains, line: usize) -> String {
    match left {
        Remains::All => format!("{value} is still owned at the call on line {line}"),
        Remains::Unless(_) => {
            format!(
                "{value} is still owned at the call on line {line}, unless its last use took it"
            )
        }
        Remains::Before2024(..) => {
            format!("before edition 2024, {value} may still be owned at the call on line {line}")
        }
        _ => format!("a part of {value} may still be owned at the call on line {line}"),
    }
}
