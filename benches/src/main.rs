//! Prints what `#[tailrec]` costs at run time and at compile time, as Markdown tables.
//!
//! `cargo run --release -p benches [SUITE [FILTER]]` runs every suite, or the rows of one whose
//! names contain the filter. It needs Valgrind and a POSIX shell.

mod build;
mod process;
mod samples;
mod suites;
mod table;
mod valgrind;

use std::{env, process::ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Prints the rows whose names contain a filter.
type Suite = fn(&str) -> Result;

const SUITES: [(&str, Suite); 4] = [
    ("loops", suites::loops::run),
    ("cycles", suites::cycles::run),
    ("compile", suites::compile::run),
    ("scaling", suites::scaling::run),
];

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [] => SUITES.iter().try_for_each(|(_, suite)| suite("")),
        [suite] => run(suite, ""),
        [suite, filter] => run(suite, filter),
        _ => Err(usage().into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(wanted: &str, filter: &str) -> Result {
    let (_, suite) = SUITES.iter().find(|(name, _)| *name == wanted).ok_or_else(usage)?;
    suite(filter)
}

fn usage() -> String {
    format!("usage: benches [{} [FILTER]]", SUITES.map(|(name, _)| name).join("|"))
}
