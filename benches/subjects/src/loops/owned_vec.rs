//! A `Vec` that grows as it is passed along.

use super::{Bench, SIZES};

with_each_attribute! {
    fn squares(n: usize, mut found: Vec<usize>) -> Vec<usize> {
        if n == 0 {
            return found;
        }
        found.push(n * n);
        squares(n - 1, found)
    }
}

fn by_hand(mut n: usize, mut found: Vec<usize>) -> Vec<usize> {
    while n != 0 {
        found.push(n * n);
        n -= 1;
    }
    found
}

#[allow(unused_mut, reason = "tailcall leaves `mut` in the signature")]
#[tailcall::tailcall]
fn with_tailcall(n: usize, mut found: Vec<usize>) -> Vec<usize> {
    if n == 0 {
        return found;
    }
    found.push(n * n);
    tailcall::call! { with_tailcall(n - 1, found) }
}

pub fn run(bench: &Bench) {
    let variants = variants!(squares as fn(usize, Vec<usize>) -> Vec<usize>);
    for (size, steps) in SIZES {
        bench.compare(&format!("vec/{size}"), &variants, |squares, clock| {
            // Allocated beforehand, so the allocator stays out of the count.
            let room = Vec::with_capacity(steps);
            measure!(clock, squares(steps, room))
        });
    }
}
