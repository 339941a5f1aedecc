//! The smallest cycle. An optimiser may replace all of it with a test of one bit.

#[cfg(feature = "nightly")]
mod with_become;
mod with_tailcall;

use super::{Bench, STEPS};

with_and_without_attribute! {
    pub fn is_even(n: u64) -> bool {
        if n == 0 { true } else { is_odd(n - 1) }
    }

    pub fn is_odd(n: u64) -> bool {
        if n == 0 { false } else { is_even(n - 1) }
    }
}

fn by_hand(mut n: u64) -> bool {
    loop {
        if n == 0 {
            return true;
        }
        n -= 1;
        if n == 0 {
            return false;
        }
        n -= 1;
    }
}

pub fn run(bench: &Bench) {
    bench.compare("parity", &variants!(is_even as fn(u64) -> bool), |is_even, clock| {
        measure!(clock, is_even(STEPS as u64))
    });
}
