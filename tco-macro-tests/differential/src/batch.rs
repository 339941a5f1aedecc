//! Builds many cases as one crate, and runs each of them.

use crate::case::{Case, SUPPORT, Variant};
use crate::compiler::{Compiler, Error};
use crate::log::Log;
use crate::options::{Edition, Runner};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

pub enum Outcome {
    Rejected(Vec<Error>),
    Ran(Log),
    /// With what it wrote to standard error.
    Crashed(String),
}

pub struct Batch<'a> {
    pub compiler: &'a Compiler,
    pub cases: &'a [Case],
    pub edition: Edition,
}

impl Batch<'_> {
    /// One outcome for each case, in order.
    pub fn outcomes(&self, variant: Variant, runner: Runner) -> Result<Vec<Outcome>> {
        let folder = tempfile::tempdir()?;
        let binary = folder.path().join("batch");
        let mut rejected = self.build(variant, folder.path(), &binary)?;
        // Valgrind is slow to start, so it sees single cases only if it faults the whole batch.
        let all_clean = runner == Runner::Valgrind
            && valgrind(&binary).output().context("cannot run valgrind")?.status.success();
        let runner = if all_clean { Runner::Native } else { runner };
        (0..self.cases.len())
            .map(|index| match rejected.remove(&index) {
                Some(errors) => Ok(Outcome::Rejected(errors)),
                None => run(&binary, index, runner),
            })
            .collect()
    }

    /// An error hides those of the compiler's later stages, so this leaves out the rejected cases
    /// and tries again until the rest builds.
    fn build(
        &self,
        variant: Variant,
        folder: &Path,
        binary: &Path,
    ) -> Result<BTreeMap<usize, Vec<Error>>> {
        fs::write(folder.join("support.rs"), SUPPORT)?;
        for (index, case) in self.cases.iter().enumerate() {
            fs::write(folder.join(file_name(index)), case.source(variant))?;
        }
        let root = folder.join("main.rs");
        let mut rejected = BTreeMap::new();
        loop {
            let left: Vec<_> =
                (0..self.cases.len()).filter(|index| !rejected.contains_key(index)).collect();
            fs::write(&root, crate_root(&left))?;
            let errors = self.compiler.build(&root, self.edition, binary)?;
            let Some(first) = errors.first() else { return Ok(rejected) };
            let blamed: Vec<_> = left
                .into_iter()
                .map(|index| (index, errors_in(&file_name(index), &errors)))
                .filter(|(_, errors)| !errors.is_empty())
                .collect();
            ensure!(!blamed.is_empty(), "an error points at no case:\n{}", first.rendered);
            rejected.extend(blamed);
        }
    }
}

fn file_name(index: usize) -> String {
    format!("case{index}.rs")
}

fn errors_in(file_name: &str, errors: &[Error]) -> Vec<Error> {
    let points_there = |error: &&Error| error.files.iter().any(|file| file.ends_with(file_name));
    errors.iter().filter(points_there).cloned().collect()
}

/// A program that drives the case whose index it is given, or else all of them.
fn crate_root(indices: &[usize]) -> String {
    let each = |line: fn(&usize) -> String| indices.iter().map(line).collect::<String>();
    let modules = each(|index| format!("mod case{index};\n"));
    let calls = each(|index| format!("if wanted(\"{index}\") {{ case{index}::drive() }}\n"));
    format!(
        "mod support;\n{modules}
        fn wanted(index: &str) -> bool {{ std::env::args().nth(1).is_none_or(|only| only == index) }}
        fn main() {{\n{calls}}}\n"
    )
}

/// Each case gets a process of its own, so that a crash is blamed on it alone.
fn run(binary: &Path, index: usize, runner: Runner) -> Result<Outcome> {
    let mut command = match runner {
        Runner::Native => Command::new(binary),
        Runner::Valgrind => valgrind(binary),
    };
    let output = command.arg(index.to_string()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    Ok(if output.status.success() {
        Outcome::Ran(Log::new(&output.stdout))
    } else {
        Outcome::Crashed(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
    })
}

fn valgrind(binary: &Path) -> Command {
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--error-exitcode=1"]).arg(binary);
    command
}
