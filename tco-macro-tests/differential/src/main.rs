//! The long run: `cargo run --release -p differential -- --functions 10000 --seed 1`.

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use differential::{Check, Compiler, Edition, Family, Find, Options, Runner, Severity};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Builds generated functions with and without #[tailrec], and compares what they do.
///
/// Fails on any find but a needless or badly worded rejection.
#[derive(Parser)]
struct Arguments {
    /// How many functions to generate for each family and edition
    #[arg(long, default_value_t = 1000)]
    functions: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_delimiter = ',', default_values_t = Family::value_variants().to_vec())]
    family: Vec<Family>,
    #[arg(long, value_delimiter = ',', default_values_t = Edition::value_variants().to_vec())]
    edition: Vec<Edition>,
    /// Run the accepted functions under Valgrind
    #[arg(long)]
    valgrind: bool,
    /// Switch the destructor check off with `drop_early`, to see that the harness notices
    #[arg(long)]
    unchecked: bool,
    /// Where to write a stand-alone program for each find
    #[arg(long, default_value = "target/finds")]
    finds: PathBuf,
}

fn main() -> Result<ExitCode> {
    let Arguments { functions, seed, family, edition, valgrind, unchecked, finds } =
        Arguments::parse();
    let check = if unchecked { Check::Off } else { Check::On };
    let runner = if valgrind { Runner::Valgrind } else { Runner::Native };
    let compiler = Compiler::new()?;

    let mut worst = Severity::Fine;
    for family in family {
        for &edition in &edition {
            let options = Options { family, edition, functions, seed, check, runner };
            let report = differential::run(&compiler, options)?;
            println!("{report}");
            for find in report.finds() {
                save(&find, &finds).with_context(|| format!("cannot write to {finds:?}"))?;
                worst = worst.max(find.verdict.severity());
            }
        }
    }
    if worst > Severity::Fine {
        println!("The finds are in {}.", finds.display());
    }
    Ok(if worst == Severity::Fault { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn save(find: &Find, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(&find.file_name), &find.program)
}
