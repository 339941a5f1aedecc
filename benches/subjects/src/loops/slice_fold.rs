//! The sum of a slice, which the optimiser can vectorise.

use super::{Bench, SIZES};

with_each_attribute! {
    fn sum(items: &[usize], total: usize) -> usize {
        match items {
            [] => total,
            [first, rest @ ..] => sum(rest, total + *first),
        }
    }
}

fn by_hand(mut items: &[usize], mut total: usize) -> usize {
    while let [first, rest @ ..] = items {
        total += *first;
        items = rest;
    }
    total
}

#[tailcall::tailcall]
fn with_tailcall(items: &[usize], total: usize) -> usize {
    match items {
        [] => total,
        [first, rest @ ..] => tailcall::call! { with_tailcall(rest, total + *first) },
    }
}

pub fn run(bench: &Bench) {
    let variants = variants!(sum as fn(&[usize], usize) -> usize);
    for (size, steps) in SIZES {
        let items: Vec<_> = (1..=steps).collect();
        let items = items.as_slice();
        bench.compare(&format!("slice-fold/{size}"), &variants, |sum, clock| {
            measure!(clock, sum(items, 0))
        });
    }
}
