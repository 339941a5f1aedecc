//! A struct of 264 bytes, changed a little and passed on by value.

use super::{Bench, SIZES};

#[derive(Default, Hash)]
pub struct Histogram {
    buckets: [usize; 32],
    total: usize,
}

with_each_attribute! {
    fn fill(n: usize, mut histogram: super::Histogram) -> super::Histogram {
        if n == 0 {
            return histogram;
        }
        histogram.buckets[n * n % 32] += 1;
        histogram.total += n;
        fill(n - 1, histogram)
    }
}

fn by_hand(mut n: usize, mut histogram: Histogram) -> Histogram {
    while n != 0 {
        histogram.buckets[n * n % 32] += 1;
        histogram.total += n;
        n -= 1;
    }
    histogram
}

#[allow(unused_mut, reason = "tailcall leaves `mut` in the signature")]
#[tailcall::tailcall]
fn with_tailcall(n: usize, mut histogram: Histogram) -> Histogram {
    if n == 0 {
        return histogram;
    }
    histogram.buckets[n * n % 32] += 1;
    histogram.total += n;
    tailcall::call! { with_tailcall(n - 1, histogram) }
}

pub fn run(bench: &Bench) {
    let variants = variants!(fill as fn(usize, Histogram) -> Histogram);
    for (size, steps) in SIZES {
        bench.compare(&format!("large-struct/{size}"), &variants, |fill, clock| {
            let empty = Histogram::default();
            measure!(clock, fill(steps, empty))
        });
    }
}
