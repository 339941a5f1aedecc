//! `cargo tailrec`: explains tail position, and finds the recursion in a crate.
//!
//! A [`source`] file is searched for [`recursion`], the macro's own analysis gives each find its
//! [`assessment`], and [`explain`] or [`scan`] shows that.

mod accumulator;
mod assessment;
mod cli;
mod explain;
mod recursion;
mod scan;
mod source;
mod terminal;
mod worker;

use cli::{Command, Status};
use std::process::ExitCode;

/// Parsing is mostly allocation, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Command::from_arguments() {
        Command::Explain(options) => worker::run(|| explain::run(&options)),
        Command::Scan(options) => scan::run(&options),
    };
    let status = outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
