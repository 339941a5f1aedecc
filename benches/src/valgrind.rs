//! Counts instructions.

use crate::{Result, build, process};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The instructions of a whole program.
pub fn total(command: &Command) -> Result<u64> {
    let file = build::scratch("counts")?.join("out");
    let out_file = format!("--cachegrind-out-file={}", file.display());
    run(&["--tool=cachegrind", "--cache-sim=no", &out_file], command)?;
    read_count(&file)
}

/// What a program prints, and the instructions between each pair of calls of `boundary`.
pub fn intervals(command: &Command, boundary: &str) -> Result<(String, Vec<u64>)> {
    let file = build::scratch("counts")?.join("out");
    let out_file = format!("--callgrind-out-file={}", file.display());
    let dump = format!("--dump-before={boundary}");
    let printed = run(&["--tool=callgrind", &dump, &out_file], command)?;
    // Dumps count from 1, and the odd ones hold what came before a pair.
    let dumps = (1..).map(|pair| file.with_extension((2 * pair).to_string()));
    let counts = dumps.take_while(|dump| dump.exists()).map(|dump| read_count(&dump));
    Ok((printed, counts.collect::<Result<_>>()?))
}

fn run(options: &[&str], command: &Command) -> Result<String> {
    let mut valgrind = Command::new("valgrind");
    process::output(valgrind.args(options).arg(command.get_program()).args(command.get_args()))
}

fn read_count(file: &Path) -> Result<u64> {
    let text = fs::read_to_string(file)?;
    let count = text.lines().find_map(|line| line.strip_prefix("summary:"));
    Ok(count.ok_or("Valgrind wrote no summary")?.trim().parse()?)
}
