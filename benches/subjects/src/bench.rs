//! Runs variants, marks off the call to measure, and prints one line for each variant.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Measures one call. It is a macro because an unoptimised closure would be counted too.
macro_rules! measure {
    ($clock:ident, $call:expr) => {{
        let start = std::time::Instant::now();
        crate::bench::subject_boundary();
        let result = $call;
        crate::bench::subject_boundary();
        $clock.stop(start);
        result
    }};
}

/// Callgrind writes out its count whenever this is called.
#[inline(never)]
#[unsafe(no_mangle)]
pub fn subject_boundary() {
    black_box("a body that the optimiser cannot merge with another");
}

/// Keeps the shortest time that it has seen.
pub struct Clock {
    best: Duration,
}

impl Clock {
    pub fn stop(&mut self, start: Instant) {
        self.best = self.best.min(start.elapsed());
    }
}

pub struct Bench {
    filter: String,
    runs: usize,
}

impl Bench {
    /// The first line measures nothing, which is the cost of measuring.
    pub fn start(filter: String, runs: usize) -> Self {
        let bench = Bench { filter, runs };
        bench.report("overhead", "nothing", |clock| measure!(clock, ()));
        bench
    }

    /// Runs `trial`, which has one `measure!` in it, on each variant.
    pub fn compare<F: Copy, R: Hash>(
        &self,
        subject: &str,
        variants: &[(&str, F)],
        trial: impl Fn(F, &mut Clock) -> R,
    ) {
        if subject.contains(&self.filter) {
            for &(variant, function) in variants {
                // A hidden function pointer is neither inlined nor specialised for its input.
                self.report(subject, variant, |clock| trial(black_box(function), clock));
            }
        }
    }

    fn report<R: Hash>(&self, subject: &str, variant: &str, trial: impl Fn(&mut Clock) -> R) {
        let mut clock = Clock { best: Duration::MAX };
        let mut digest = DefaultHasher::new();
        for _ in 0..self.runs {
            trial(&mut clock).hash(&mut digest);
        }
        println!("{subject}\t{variant}\t{:x}\t{}", digest.finish(), clock.best.as_nanos());
    }
}
