//! The first build of an empty crate with one dependency.

use crate::build::{self, SUBJECTS};
use crate::table::{Table, ratio};
use crate::{Result, process};
use std::fs;
use std::path::Path;
use std::process::Command;

const NAME: &str = "cold-build";
const RUNS: usize = 3;

pub fn run(filter: &str) -> Result {
    if !NAME.contains(filter) {
        return Ok(());
    }
    let facade = Path::new(SUBJECTS).join("../../tco-macro");
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        ours = ours.min(seconds(&format!("tco-macro.path = {facade:?}"))?);
        theirs = theirs.min(seconds("tailcall = \"=2.3.0\"")?);
    }
    let title = "A cold build of an empty dependent crate: CPU time in seconds";
    let cells = [format!("{ours:.2}"), format!("{theirs:.2}"), ratio(Some(ours), Some(theirs))];
    Table::new(title, &["tailrec", "tailcall", "tailrec ÷ tailcall"]).row(NAME, cells);
    Ok(())
}

fn seconds(dependency: &str) -> Result<f64> {
    let root = build::scratch("cold")?;
    let manifest = format!(
        "package = {{ name = 'empty', edition = '2024' }}
         lib.path = 'lib.rs'
         workspace = {{}}
         # A path dependency would be built incrementally, and a published one is not.
         profile.dev.incremental = false
         dependencies.{dependency}"
    );
    fs::write(root.join("Cargo.toml"), manifest)?;
    fs::write(root.join("lib.rs"), "")?;
    // These versions are downloaded already.
    fs::copy(Path::new(SUBJECTS).join("Cargo.lock"), root.join("Cargo.lock"))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--offline", "--target-dir=target"]).current_dir(root);
    Ok(process::usage(&mut cargo)?.cpu.as_secs_f64())
}
