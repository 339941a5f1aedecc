//! Composes the forms into a function.

use super::forms::*;
use super::kind::Kind;
use super::scope::{Duty, Scope, Value};
use super::signature::{Home, Output, Receiver, Signature};
use super::slips::Slips;
use crate::case::{Contract, tail_call};
use crate::template::{Pick, braced, expand};
use fastrand::Rng;

/// How a block ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    /// Control goes on to the next statement.
    Falls,
    /// Its value is the function's result.
    Yields,
    Returns,
}

pub struct Writer<'a> {
    rng: &'a mut Rng,
    slips: &'a mut Slips,
    ring: &'a [Signature],
    own: &'a Signature,
    /// The next member of the ring, until a call of it is written.
    uncalled: Option<&'a Signature>,
    /// How many more statements and branches to write. It keeps the paths few enough to try.
    budget: usize,
    variables: usize,
    contract: Contract,
}

impl<'a> Writer<'a> {
    pub fn function(
        rng: &'a mut Rng,
        slips: &'a mut Slips,
        ring: &'a [Signature],
        index: usize,
        statements: usize,
    ) -> (String, Contract) {
        let uncalled = Some(&ring[(index + 1) % ring.len()]);
        let own = &ring[index];
        let contract = Contract::Accept;
        let mut writer =
            Writer { rng, slips, ring, own, uncalled, budget: 0, variables: 0, contract };
        loop {
            writer.budget = writer.rng.usize(1..=statements);
            let function = writer.attempt();
            if writer.uncalled.is_none() {
                return (function, writer.contract);
            }
        }
    }

    /// A function that may have come out with base cases only.
    fn attempt(&mut self) -> String {
        let Signature { common, name, receiver, parameters } = self.own;
        self.contract = Contract::Accept;
        let mut scope = Scope::default();
        if *receiver == Some(Receiver::Owned) {
            scope.values.push(Value::local("self".to_owned(), Kind::Machine));
        }
        let mut inputs = Vec::from_iter(receiver.map(|receiver| receiver.declaration().to_owned()));
        inputs.push("first: u32".to_owned());
        for parameter in parameters {
            let form = format!("{}: $type", parameter.pattern);
            inputs.push(self.fill_for_kind(&form, parameter.kind, &mut scope));
        }
        inputs.push("last: u32".to_owned());

        let base = format!("if enter(first + last) {{ return {}; }}", common.output.of("0"));
        let body = braced(&[vec![base], self.lines(scope, End::Yields)].concat());
        if body.contains(CONSUMING_MACRO) {
            self.contract = Contract::Either;
        }
        let generics = if common.is_generic { "<T: Value>" } else { "" };
        format!("pub fn {name}{generics}({}){} {body}", inputs.join(", "), common.output.arrow())
    }

    fn block(&mut self, scope: Scope, end: End) -> String {
        braced(&self.lines(scope, end))
    }

    fn lines(&mut self, mut scope: Scope, end: End) -> Vec<String> {
        let mut lines = Vec::new();
        while !self.rng.one_in(3) && self.spend() {
            lines.push(self.statement(&mut scope));
        }
        if end == End::Falls {
            lines.extend(self.tidy(&mut scope, |value| value.duty == Duty::End));
        } else if self.rng.bool() && self.spend() {
            lines.push(if end == End::Returns && self.rng.bool() {
                format!("return {};", self.branch(scope, End::Yields))
            } else {
                self.branch(scope, end)
            });
        } else if self.rng.one_in(6) || (scope.is_held && !self.slips.here()) {
            let number = self.number(&mut scope);
            lines.push(self.leave(self.own.common.output.of(&number), end));
        } else {
            lines.extend(self.jump(scope, end));
        }
        lines
    }

    fn spend(&mut self) -> bool {
        let can = self.budget > 0;
        self.budget = self.budget.saturating_sub(1);
        can
    }

    fn statement(&mut self, scope: &mut Scope) -> String {
        let about_a_value = match self.rng.usize(..12) {
            0..2 => self.touch(scope),
            2..5 => self.consume(CONVERSIONS, scope),
            5 => self.consume(ENDINGS, scope),
            6..8 => {
                let arms = scope.hand_over(self.rng);
                Some(self.branch(arms, End::Falls))
            }
            8..10 => Some(self.pick(DETOURS, scope)),
            10 if self.slips.here() => Some(self.pick(LEAKS, scope)),
            _ => None,
        };
        about_a_value.unwrap_or_else(|| {
            let kind = self.own.common.kind(self.rng);
            let form = DECLARATIONS.for_kind(self.rng, kind);
            self.fill_for_kind(form, kind, scope)
        })
    }

    fn touch(&mut self, scope: &mut Scope) -> Option<String> {
        let value = scope.take(self.rng, |_| true)?;
        let statement = self.apply(TOUCHES, &value, scope);
        scope.values.push(value);
        Some(statement)
    }

    fn consume(&mut self, forms: Forms, scope: &mut Scope) -> Option<String> {
        let value = scope.take(self.rng, Value::may_move)?;
        Some(self.apply(forms, &value, scope))
    }

    fn branch(&mut self, mut arms: Scope, end: End) -> String {
        let subject = if self.rng.bool() { arms.take(self.rng, Value::may_move) } else { None };
        let form = match &subject {
            Some(value) if self.slips.here() => WASTEFUL_MATCHES.for_value(self.rng, value),
            Some(value) => MATCHES.for_value(self.rng, value),
            None => self.rng.pick(FORKS),
        };
        self.fill(form, subject.as_ref(), &mut arms, end)
    }

    /// Statements that end each `due` value, but for a slip.
    fn tidy(&mut self, scope: &mut Scope, due: fn(&Value) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while let Some(value) = scope.take(self.rng, |value| value.kind.must_end() && due(value)) {
            let forms = if self.slips.here() { NEAR_MISSES } else { ENDINGS };
            lines.push(self.apply(forms, &value, scope));
        }
        lines
    }

    /// A tail call, after the statements that end what it does not take along.
    fn jump(&mut self, mut scope: Scope, end: End) -> Vec<String> {
        let callee = match self.uncalled.take() {
            Some(next) => next,
            None => &self.ring[self.rng.usize(..self.ring.len())],
        };
        let receiver = callee.receiver.map(|receiver| self.receiver(receiver, &mut scope));
        let arguments = self.arguments(callee, &mut scope);
        if arguments.contains(BORROWING_MACRO) {
            self.contract = Contract::Either;
        }
        let name = &callee.name;
        let call = tail_call(&match receiver {
            Some(receiver) if self.rng.bool() => format!("{receiver}.{name}({arguments})"),
            Some(receiver) => format!("Self::{name}({receiver}, {arguments})"),
            None if callee.common.home == Home::Impl => format!("Self::{name}({arguments})"),
            None => format!("{name}({arguments})"),
        });

        let mut lines = self.tidy(&mut scope, |_| true);
        lines.push(match (callee.common.output, self.rng.usize(..4)) {
            (Output::Unit, 0) => format!("{call};\nreturn;"),
            (Output::Unit, 1) if end == End::Yields => format!("{call};"),
            (Output::Boolean, 0) => self.leave(format!("flip() && {call}"), end),
            (Output::Boolean, 1) => self.leave(format!("loud().flip() || {call}"), end),
            _ => self.leave(call, end),
        });
        lines
    }

    fn receiver(&mut self, wanted: Receiver, scope: &mut Scope) -> String {
        let at_hand = match (self.own.receiver, wanted) {
            (_, Receiver::Owned) => {
                scope.take(self.rng, |value| value.kind == Kind::Machine).map(|value| value.place)
            }
            (Some(Receiver::Mutable), _) | (Some(Receiver::Shared), Receiver::Shared) => {
                Some("self".to_owned())
            }
            _ => None,
        };
        at_hand.unwrap_or_else(|| wanted.fresh().to_owned())
    }

    fn arguments(&mut self, callee: &Signature, scope: &mut Scope) -> String {
        let mut passed = Scope::default();
        let mut owned = String::new();
        for parameter in &callee.parameters {
            let value = scope.take(self.rng, |value| value.kind == parameter.kind);
            owned += value.as_ref().map_or(parameter.kind.spelling().fresh, |value| &value.place);
            owned += ", ";
            passed.values.extend(value);
        }
        // Only the first argument comes early enough to look at what the others move.
        let first = self.tidy_number(&mut passed);
        let last = if self.slips.here() {
            self.pick(TEMPORARIES, scope)
        } else if let Some(value) = scope.take(self.rng, |value| value.kind.must_end()) {
            let forms = if self.slips.here() { LOOKS } else { TAKES };
            format!("take({})", self.apply(forms, &value, scope))
        } else {
            self.tidy_number(&mut Scope::default())
        };
        format!("{first}, {owned}{last}")
    }

    fn leave(&mut self, result: String, end: End) -> String {
        if end == End::Returns || self.rng.one_in(4) { format!("return {result};") } else { result }
    }

    fn number(&mut self, scope: &mut Scope) -> String {
        if self.rng.bool() { self.pick(TEMPORARIES, scope) } else { self.tidy_number(scope) }
    }

    /// A number that leaves no temporary with a destructor behind.
    fn tidy_number(&mut self, scope: &mut Scope) -> String {
        match (self.rng.usize(..4), self.rng.choice(&scope.values).cloned()) {
            (0, _) if self.own.common.output == Output::Optional => "attempt()?".to_owned(),
            (1, Some(value)) => format!("take({})", self.apply(LOOKS, &value, scope)),
            _ => self.pick(NUMBERS, scope),
        }
    }

    fn pick(&mut self, forms: &[&str], scope: &mut Scope) -> String {
        let form = self.rng.pick(forms);
        self.fill(form, None, scope, End::Falls)
    }

    fn apply(&mut self, forms: Forms, value: &Value, scope: &mut Scope) -> String {
        let form = forms.for_value(self.rng, value);
        self.fill(form, Some(value), scope, End::Falls)
    }

    /// Fills a form about a value that has no place yet.
    fn fill_for_kind(&mut self, form: &str, kind: Kind, scope: &mut Scope) -> String {
        self.fill(form, Some(&Value::local(String::new(), kind)), scope, End::Falls)
    }

    /// Fills the holes of `form`, as `forms` lists them. The `subject` is out of `scope` meanwhile.
    fn fill(&mut self, form: &str, subject: Option<&Value>, scope: &mut Scope, end: End) -> String {
        let it = || subject.expect("the form is about a value");
        let mut bound: Vec<Value> = Vec::new();
        let text = expand(form, |hole| match hole {
            "it" | "name" => it().place.clone(),
            "type" => it().kind.spelling().ty.to_owned(),
            "fresh" => it().kind.spelling().fresh.to_owned(),
            "look" => self.apply(LOOKS, it(), scope),
            "take" => self.apply(TAKES, it(), scope),
            "same" => bind(&mut bound, self.variable(it().kind)),
            "shadow" => bind(&mut bound, Value::local(it().place.clone(), it().kind)),
            "last" => bound.last().expect("the form binds a value").place.clone(),
            "arm" | "held_arm" | "body" | "held_body" => {
                let (mut inner, end) = if hole.ends_with("arm") {
                    (scope.clone(), end)
                } else {
                    (scope.inner(Duty::Keep), End::Falls)
                };
                inner.values.append(&mut bound);
                inner.is_held |= hole.starts_with("held");
                self.block(inner, end)
            }
            "exit" => self.block(scope.inner(Duty::Free), End::Returns),
            "statement" if self.spend() => self.statement(scope),
            "statement" => String::new(),
            "number" => self.number(scope),
            "temporary" => self.pick(TEMPORARIES, scope),
            "leak" => self.pick(LEAKS, scope),
            _ => match hole.strip_prefix("leaves_") {
                Some(field) => {
                    let place = format!("{}.{field}", it().place);
                    scope.values.push(Value { place, kind: Kind::Loud, duty: it().duty });
                    String::new()
                }
                None => bind(&mut bound, self.variable(Kind::named(hole).expect("a known hole"))),
            },
        });
        scope.values.extend(bound);
        text
    }

    fn variable(&mut self, kind: Kind) -> Value {
        self.variables += 1;
        Value::local(format!("v{}", self.variables), kind)
    }
}

fn bind(bound: &mut Vec<Value>, value: Value) -> String {
    let pattern = format!("mut {}", value.place);
    bound.push(value);
    pattern
}
