//! The parameters, receiver and result of a generated function.

use super::forms::{PATTERNS, WASTEFUL_PATTERNS};
use super::kind::{Kind, PLAIN};
use super::slips::Slips;
use crate::template::Pick;
use fastrand::Rng;

/// The type that generated methods belong to.
pub const MACHINE: &str = "\
pub struct Machine(Loud);

fn leaked() -> &'static mut Machine {
    Box::leak(Box::new(Machine(loud())))
}
";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Module,
    Impl,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    Shared,
    Mutable,
    Owned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Unit,
    Number,
    Boolean,
    Optional,
    Loud,
}

/// What all the functions of a ring agree on.
#[derive(Clone, Copy)]
pub struct Common {
    pub home: Home,
    pub output: Output,
    pub is_generic: bool,
}

pub struct Parameter {
    pub kind: Kind,
    /// A form, with holes for its bindings.
    pub pattern: &'static str,
}

/// Besides its `parameters`, a function takes a number before and a number after them, as room for
/// temporaries and early exits among the arguments.
pub struct Signature {
    pub common: Common,
    pub name: String,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<Parameter>,
}

impl Common {
    pub fn generate(rng: &mut Rng, home: Home) -> Self {
        use Output::*;
        let output = rng.pick(&[Unit, Number, Boolean, Optional, Optional, Loud]);
        Common { home, output, is_generic: rng.one_in(5) }
    }

    pub fn kind(self, rng: &mut Rng) -> Kind {
        match rng.usize(..8) {
            0 if self.is_generic => Kind::Generic,
            0..3 => Kind::Loud,
            _ => rng.pick(PLAIN),
        }
    }
}

impl Signature {
    pub fn generate(rng: &mut Rng, slips: &mut Slips, common: Common, index: usize) -> Self {
        use Receiver::*;
        let receiver = match common.home {
            Home::Module => None,
            Home::Impl => rng.pick(&[None, Some(Shared), Some(Mutable), Some(Owned)]),
        };
        let mut kinds: Vec<_> = (0..rng.usize(..=3)).map(|_| common.kind(rng)).collect();
        // Calls infer `T` from this one.
        kinds.extend(common.is_generic.then_some(Kind::Generic));
        let parameters = kinds.into_iter().map(|kind| Parameter::generate(rng, slips, kind));
        Signature { common, name: format!("f{index}"), receiver, parameters: parameters.collect() }
    }

    /// The driver's call, with `generic` for `T`.
    pub fn first_call(&self, generic: &str) -> String {
        let receiver = self.receiver.map(Receiver::fresh);
        let owned = self.parameters.iter().map(|parameter| parameter.kind.spelling().fresh);
        let arguments: Vec<_> = receiver.into_iter().chain(["0"]).chain(owned).collect();
        let arguments = arguments.join(", ").replace("T::", &format!("{generic}::"));
        let path = if self.common.home == Home::Impl { "Machine::" } else { "" };
        format!("{path}{}({arguments}, 0)", self.name)
    }
}

impl Parameter {
    fn generate(rng: &mut Rng, slips: &mut Slips, kind: Kind) -> Self {
        let is_wasteful = rng.one_in(3) && (!kind.must_end() || slips.here());
        let forms = if is_wasteful { WASTEFUL_PATTERNS } else { PATTERNS };
        Parameter { kind, pattern: forms.for_kind(rng, kind) }
    }
}

impl Receiver {
    pub fn declaration(self) -> &'static str {
        match self {
            Receiver::Shared => "&self",
            Receiver::Mutable => "&mut self",
            Receiver::Owned => "mut self",
        }
    }

    /// A receiver that owes nothing to the frame.
    pub fn fresh(self) -> &'static str {
        match self {
            Receiver::Shared | Receiver::Mutable => "leaked()",
            Receiver::Owned => Kind::Machine.spelling().fresh,
        }
    }
}

impl Output {
    pub fn arrow(self) -> &'static str {
        match self {
            Output::Unit => "",
            Output::Number => " -> u32",
            Output::Boolean => " -> bool",
            Output::Optional => " -> Option<u32>",
            Output::Loud => " -> Loud",
        }
    }

    /// A result that is made from the expression `number`.
    pub fn of(self, number: &str) -> String {
        match self {
            Output::Unit => format!("note({number})"),
            Output::Number => number.to_owned(),
            Output::Boolean => format!("1 == {number}"),
            Output::Optional => format!("Some({number})"),
            Output::Loud => format!("Loud({number})"),
        }
    }
}
