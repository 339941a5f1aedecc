//! Runs other programs, and tells what they used.

use crate::Result;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Duration;
use wait4::Wait4;

pub const CAP_SECONDS: u64 = 60;
pub const CAP_GIB: u64 = 8;

/// What a program and its children used.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| cannot_start(command, &error))?;
    if !output.status.success() {
        return Err(failure(command, &output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

pub fn usage(command: &mut Command) -> Result<Usage> {
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| cannot_start(command, &error))?;
    let mut errors = Vec::new();
    child.stderr.take().expect("it is piped").read_to_end(&mut errors)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    if !status.success() {
        return Err(format!("{status}: {}", failure(command, &errors)).into());
    }
    Ok(Usage { cpu: rusage.utime + rusage.stime, peak_bytes: rusage.maxrss })
}

/// The run that took the least CPU time: noise only ever adds to it.
pub fn best_of(runs: usize, mut run: impl FnMut() -> Result<Usage>) -> Result<Usage> {
    let usages = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    Ok(usages.into_iter().min_by_key(|usage| usage.cpu).expect("there is a run"))
}

/// The same program and arguments, stopped at a limit on CPU time or memory.
pub fn capped(command: &Command) -> Command {
    let limits = format!("ulimit -c 0; ulimit -t {CAP_SECONDS}; ulimit -v {}", CAP_GIB << 20);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{limits}; exec \"$0\" \"$@\""));
    shell.arg(command.get_program()).args(command.get_args());
    shell
}

fn cannot_start(command: &Command, error: &io::Error) -> String {
    format!("cannot start {:?}: {error}", command.get_program())
}

fn failure(command: &Command, errors: &[u8]) -> String {
    // The first error says the most, and generated code repeats it hundreds of times.
    const SHOWN_LINES: usize = 30;
    let errors = String::from_utf8_lossy(errors);
    let first: Vec<_> = errors.lines().take(SHOWN_LINES).collect();
    format!("{command:?} failed\n{}", first.join("\n"))
}
