//! Arithmetic on two integers, with no closed form for the optimiser to find.

use super::{Bench, SIZES};

with_each_attribute! {
    fn mix(n: usize, hash: usize) -> usize {
        if n == 0 { hash } else { mix(n - 1, (hash * 31 + n) % 1_000_003) }
    }
}

fn by_hand(mut n: usize, mut hash: usize) -> usize {
    while n != 0 {
        hash = (hash * 31 + n) % 1_000_003;
        n -= 1;
    }
    hash
}

#[tailcall::tailcall]
fn with_tailcall(n: usize, hash: usize) -> usize {
    if n == 0 {
        hash
    } else {
        tailcall::call! { with_tailcall(n - 1, (hash * 31 + n) % 1_000_003) }
    }
}

pub fn run(bench: &Bench) {
    let variants = variants!(mix as fn(usize, usize) -> usize);
    for (size, steps) in SIZES {
        bench.compare(&format!("scalar/{size}"), &variants, |mix, clock| {
            measure!(clock, mix(steps, 0))
        });
    }
}
