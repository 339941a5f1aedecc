//! Functions that call each other.
//!
//! To add a machine, copy `parity` and name the copy twice below. Each has its `become` variant in
//! a file of its own, which a stable compiler never reads.

/// Emits the same functions as the modules `recursion` and `tailrec`.
macro_rules! with_and_without_attribute {
    ($($functions:tt)*) => {
        mod recursion {
            $($functions)*
        }
        #[tco_macro::tailrec]
        mod tailrec {
            $($functions)*
        }
    };
}

/// The variants of the machine that starts at `$entry`.
macro_rules! variants {
    ($entry:ident as $signature:ty) => {
        [
            ("loop", by_hand as $signature),
            ("tailrec", tailrec::$entry),
            ("recursion", recursion::$entry),
            ("tailcall", with_tailcall::$entry),
            #[cfg(feature = "nightly")]
            ("become", with_become::$entry),
        ]
    };
}

mod csv;
mod interpreter;
mod lexer;
mod parity;

use crate::bench::Bench;

/// About how many steps each machine takes.
const STEPS: usize = 100_000;

pub fn run(bench: &Bench) {
    lexer::run(bench);
    interpreter::run(bench);
    parity::run(bench);
    csv::run(bench);
}
