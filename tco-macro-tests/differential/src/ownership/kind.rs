//! The types of the values that a function owns. `support/values.rs` defines them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Loud,
    Boxed,
    Many,
    Maybe,
    Shape,
    Pair,
    BoxedPair,
    Tuple,
    Array,
    Generic,
    Machine,
    /// A closure that owns a value, and consumes it when called.
    Once,
    /// A closure that owns a value, and only borrows it when called.
    Often,
    Quiet,
    Manual,
    BoxedNumber,
    Reference,
}

use Kind::*;

/// The kinds that any function can name and make.
pub const PLAIN: &[Kind] = &[
    Loud,
    Boxed,
    Many,
    Maybe,
    Shape,
    Pair,
    BoxedPair,
    Tuple,
    Array,
    Quiet,
    Manual,
    BoxedNumber,
    Reference,
];

pub struct Spelling {
    pub ty: &'static str,
    /// An expression for a new value.
    pub fresh: &'static str,
}

impl Kind {
    pub fn named(name: &str) -> Option<Kind> {
        PLAIN.iter().chain(&[Once, Often]).copied().find(|kind| format!("{kind:?}") == name)
    }

    pub fn is_closure(self) -> bool {
        matches!(self, Once | Often)
    }

    /// Whether a value that is left behind may count as a pending destructor.
    pub fn must_end(self) -> bool {
        !matches!(self, Quiet | Manual | BoxedNumber | Reference)
    }

    pub fn spelling(self) -> Spelling {
        let (ty, fresh) = match self {
            Loud => ("Loud", "loud()"),
            Boxed => ("Box<Loud>", "Box::new(loud())"),
            Many => ("Vec<Loud>", "many()"),
            Maybe => ("Option<Loud>", "maybe()"),
            Shape => ("Shape", "shape()"),
            Pair => ("Pair", "pair()"),
            BoxedPair => ("Box<Pair>", "Box::new(pair())"),
            Tuple => ("(Loud, Loud)", "(loud(), loud())"),
            Array => ("[Loud; 2]", "[loud(), loud()]"),
            Generic => ("T", "T::fresh()"),
            Machine => ("Machine", "Machine(loud())"),
            Quiet => ("Quiet", "Quiet"),
            Manual => ("ManuallyDrop<Loud>", "ManuallyDrop::new(loud())"),
            BoxedNumber => ("Box<u64>", "Box::new(7_u64)"),
            Reference => ("&Loud", "&SHARED"),
            Once | Often => unreachable!("the type of a closure has no name"),
        };
        Spelling { ty, fresh }
    }
}
