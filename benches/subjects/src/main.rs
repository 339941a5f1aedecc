//! `subjects GROUP FILTER RUNS`: runs the variants of each subject, for the runner to measure.

#![cfg_attr(feature = "nightly", feature(explicit_tail_calls), expect(incomplete_features))]

#[macro_use]
mod bench;
mod cycles;
mod entry;
mod loops;

use bench::Bench;
use std::{env, thread};

/// Enough for plain recursion on the largest input, so stacksafe never has to grow it either.
const STACK_BYTES: usize = 1 << 30;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [group, filter, runs] = &arguments[..] else { panic!("usage: subjects GROUP FILTER RUNS") };
    let run_group = match group.as_str() {
        "loops" => loops::run,
        "entry" => entry::run,
        "cycles" => cycles::run,
        _ => panic!("there is no group `{group}`"),
    };
    let bench = Bench::start(filter.clone(), runs.parse().expect("RUNS is a number"));
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run_group(&bench));
    worker.expect("the stack fits in memory").join().expect("no subject panics");
}
