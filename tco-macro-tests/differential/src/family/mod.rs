//! The kinds of function that are generated.

mod cycles;
mod destructors;
mod receivers;
mod walks;

use crate::case::Case;
use clap::ValueEnum;
use fastrand::Rng;
use std::fmt;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Family {
    /// Moves, borrows and temporaries of values that log their drops
    Destructors,
    /// Receivers, namesakes, and what the arguments borrow
    Receivers,
    /// `&mut` walks down lists, trees and tries
    Walks,
    /// Functions in a `mod` or an `impl` that call each other
    Cycles,
}

impl Family {
    pub(crate) fn generate(self, rng: &mut Rng) -> Case {
        match self {
            Family::Destructors => destructors::generate(rng),
            Family::Receivers => receivers::generate(rng),
            Family::Walks => walks::generate(rng),
            Family::Cycles => cycles::generate(rng),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
