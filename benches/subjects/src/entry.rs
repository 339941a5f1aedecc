//! One method, declared in each way that decides whether it needs the run-time test.

use crate::bench::Bench;
use tco_macro::tailrec;

struct Hasher {
    modulus: usize,
}

macro_rules! mix_method {
    ($(#[$attribute:meta])? $mix:ident $($visibility:tt)?) => {
        $(#[$attribute])?
        $($visibility)? fn $mix(&self, n: usize, hash: usize) -> usize {
            if n == 0 { hash } else { self.$mix(n - 1, (hash * 31 + n) % self.modulus) }
        }
    };
}

impl Hasher {
    mix_method!(#[tailrec] public pub);
    mix_method!(
        #[tailrec]
        private
    );
}

trait Mix {
    fn in_trait(&self, n: usize, hash: usize) -> usize;
}

impl Mix for Hasher {
    mix_method!(
        #[tailrec]
        in_trait
    );
}

pub fn run(bench: &Bench) {
    let variants = [
        ("pub", Hasher::public as fn(&Hasher, usize, usize) -> usize),
        ("private", Hasher::private),
        ("trait", Hasher::in_trait),
    ];
    let hasher = Hasher { modulus: 1_000_003 };
    // The extra cost must be the same for one jump as for many.
    for jumps in [0, 1, 100] {
        bench.compare(&format!("entry/{jumps}-jumps"), &variants, |mix, clock| {
            measure!(clock, mix(&hasher, jumps, 0))
        });
    }
}
