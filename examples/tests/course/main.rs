//! Runs the programs, the exercises and the README as a learner would: through cargo.

mod exercises;
mod lessons;
mod programs;
#[cfg(unix)]
mod readme;

use std::path::Path;
use std::process::Command;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// A command in the root of the repository, under which cargo prints plainly and fetches nothing.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(Path::new(PACKAGE).join(".."));
    // Apart from the tests' own directory, so that no build here disturbs theirs.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("course"));
    command.env("CARGO_TERM_COLOR", "never").env("CARGO_NET_OFFLINE", "true");
    command
}

/// What a program of this package prints in the debug profile, whichever the tests are built in.
fn run(program: &str) -> String {
    let mut cargo = command(env!("CARGO"));
    let output = cargo.args(["run", "-q", "-p", "examples", "--bin", program]).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The lines that a program indents: its results, without the prose around them.
fn results(program: &str) -> Vec<String> {
    let printed = run(program);
    let indented = printed.lines().filter(|line| line.starts_with(' '));
    indented.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
