//! Puts what the analysis says about a recursion into words: a remark for each call, and a verdict.

use crate::accumulator::Accumulated;
use crate::recursion::{Place, Recursion};
use anstyle::{AnsiColor, Style};
use clap::ValueEnum;
use tco_macro_core::analysis::{Analysis, Call, Certainty, Position, Remains, Tail, ValueId};
use tco_macro_core::diagnostic::{Diagnostic, Fault, Obstacle};
use tco_macro_core::lowering::refusals;
use tco_macro_core::model::{Group, Home, Impl, ImplKind};
use tco_macro_core::options::Destructors;
use tco_macro_core::syntax::{Extent, mentions_word, turbofish_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Verdict {
    HasAttribute,
    Ready,
    DependsOnType,
    NeedsAccumulator,
    NotTailRecursive,
}

pub struct Assessment<'a> {
    pub verdict: Verdict,
    pub remarks: Vec<Remark>,
    /// Whether every sign of recursion seems to be a call of a namesake.
    pub is_only_namesakes: bool,
    pub accumulated: Option<Accumulated<'a>>,
}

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
    OnStack,
    /// A call that the types will probably show to be no recursion.
    Namesake,
    /// A jump, if the types agree.
    Doubt,
    Obstacle,
}

impl Verdict {
    pub fn phrase(self) -> &'static str {
        match self {
            Verdict::HasAttribute => "has the attribute",
            Verdict::Ready => "ready for the attribute",
            Verdict::DependsOnType => "depends on a type",
            Verdict::NeedsAccumulator => "needs an accumulator",
            Verdict::NotTailRecursive => "not tail recursive",
        }
    }

    pub fn style(self) -> Style {
        let colour = match self {
            Verdict::HasAttribute | Verdict::Ready => AnsiColor::BrightGreen,
            Verdict::DependsOnType => AnsiColor::BrightCyan,
            Verdict::NeedsAccumulator => AnsiColor::BrightYellow,
            Verdict::NotTailRecursive => AnsiColor::BrightRed,
        };
        colour.on_default().bold()
    }
}

impl<'a> Assessment<'a> {
    pub fn of(recursion: &Recursion<'a>) -> Self {
        let mut copy = recursion.clone();
        let (group, analysis) = copy.analyse();
        let remarks = Critic { recursion, group: &group, analysis: &analysis }.remarks();
        let mut calls = analysis.bodies.iter().flat_map(|body| &body.calls);
        let is_only_namesakes = calls.all(|call| recursion.is_namesake(call));

        let has = |weight| remarks.iter().any(|remark| remark.weight == weight);
        let may_jump = has(Weight::Jump) || has(Weight::Doubt) || is_only_namesakes;
        let accumulated =
            has(Weight::Obstacle).then(|| Accumulated::new(recursion, &group, &analysis)).flatten();
        let verdict = if accumulated.is_some() {
            Verdict::NeedsAccumulator
        } else if has(Weight::Obstacle) || !may_jump {
            Verdict::NotTailRecursive
        } else if recursion.attribute.is_some() {
            Verdict::HasAttribute
        } else if has(Weight::Doubt) || has(Weight::Namesake) {
            Verdict::DependsOnType
        } else {
            Verdict::Ready
        };
        Assessment { verdict, remarks, is_only_namesakes, accumulated }
    }

    /// The first of the weightiest remarks, about `function` if one is. A plain jump needs none.
    pub fn reason(&self, function: usize) -> Option<&Remark> {
        let telling = self.remarks.iter().filter(|remark| remark.weight > Weight::Jump);
        telling.rev().max_by_key(|remark| (remark.weight, remark.function == function))
    }
}

struct Critic<'a> {
    recursion: &'a Recursion<'a>,
    group: &'a Group<'a>,
    analysis: &'a Analysis,
}

impl Critic<'_> {
    fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for (caller, body) in self.analysis.bodies.iter().enumerate() {
            remarks.extend(body.calls.iter().map(|call| self.call(caller, call)));
        }
        if remarks.iter().all(|remark| remark.weight < Weight::Obstacle) {
            // A function on its own takes the attribute itself, and so shares no loop.
            let applies = |refusal: &Diagnostic| {
                self.recursion.is_cycle() || !matches!(refusal.fault, Fault::CannotShareLoop { .. })
            };
            let refusals = refusals(self.group, self.analysis).into_iter().filter(applies);
            remarks.extend(refusals.map(|Diagnostic { fault, extent }| Remark {
                help: Some(fault.help()),
                ..Remark::new(0, Weight::Obstacle, extent, fault.message(), fault.message())
            }));
        }
        remarks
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
                plain(Weight::OnStack, "ordinary recursion, as marked", "stays on the stack")
            }
            _ if is_checked && self.recursion.is_namesake(call) => plain(
                Weight::Namesake,
                &format!("probably another `{callee}`; only the types can tell"),
                "probably reaches a namesake",
            ),
            Position::Blocked(obstacle) => self.blocked(caller, call, obstacle, call.extent),
            Position::Tail(tail) => match self.analysis.obstacles(caller, call).first() {
                Some((obstacle, extent)) => self.blocked(caller, call, obstacle, *extent),
                None => self.jump(caller, call, tail),
            },
        }
    }

    fn blocked(&self, caller: usize, call: &Call, obstacle: &Obstacle, cause: Extent) -> Remark {
        let callee = self.group.functions[call.callee].name.clone();
        let fault = Fault::Call { callee, cycle: None, obstacle: obstacle.clone() };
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
            let callee = self.group.functions[call.callee].name.clone();
            let fault = Fault::Call { callee, cycle: None, obstacle: value.destructor(left) };
            help.get_or_insert(format!(
                "if {} has a destructor, {}",
                value.description(),
                fault.help()
            ));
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
            "it calls `{}`",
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
        let has_rivals = matches!(&self.group.home, Home::Impl(Impl { kind: ImplKind::Trait(path), .. }) if turbofish_of(path).is_some());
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
