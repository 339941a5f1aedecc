//! What each annotated function adds to `cargo check`.

use super::functions::{self, Attribute, FUNCTIONS, SHAPES};
use crate::build::{self, Rustc};
use crate::table::{DASH, Table, ratio};
use crate::{Result, process, valgrind};
use std::fs;
use std::process::Command;

const ATTRIBUTES: [Attribute; 3] = [Attribute::None, Attribute::Tailrec, Attribute::Tailcall];

struct Meter {
    name: &'static str,
    unit: &'static str,
    runs: usize,
    measure: fn(Command) -> Result<f64>,
}

const METERS: [Meter; 2] = [
    Meter {
        name: "time",
        unit: "CPU time in ms",
        runs: 7,
        measure: |mut rustc| Ok(process::usage(&mut rustc)?.cpu.as_secs_f64() * 1e3),
    },
    Meter {
        name: "instructions",
        unit: "millions of instructions",
        runs: 1,
        measure: |rustc| Ok(valgrind::total(&rustc)? as f64 / 1e6),
    },
];

pub fn run(filter: &str) -> Result {
    let rustc = Rustc::prepare()?;
    for meter in METERS {
        let title = format!("`cargo check`: {} for each of {FUNCTIONS} functions", meter.unit);
        let columns = ["no attribute", "tailrec adds", "tailcall adds", "tailrec ÷ tailcall"];
        let mut table = Table::new(&title, &columns);
        for (name, shape) in SHAPES {
            let name = format!("{}/{name}", meter.name);
            if name.contains(filter) {
                let sources = ATTRIBUTES.map(|attribute| functions::source(shape, attribute));
                let [plain, ours, theirs] = meter.best(&rustc, &sources)?;
                let [ours, theirs] = [ours, theirs].map(|all| Some(all? - plain?));
                let each = [plain, ours, theirs].map(|all| {
                    all.map_or(DASH.to_owned(), |all| format!("{:.3}", all / FUNCTIONS as f64))
                });
                table.row(&name, each.into_iter().chain([ratio(ours, theirs)]));
            }
        }
    }
    Ok(())
}

impl Meter {
    /// The sources take turns, so that a busy spell slows them all.
    fn best(&self, rustc: &Rustc, sources: &[Option<String>; 3]) -> Result<[Option<f64>; 3]> {
        let file = build::scratch("check")?.join("functions.rs");
        let mut best = [None; 3];
        for _ in 0..self.runs {
            for (source, best) in sources.iter().zip(&mut best) {
                let Some(source) = source else { continue };
                fs::write(&file, source)?;
                let measured = (self.measure)(rustc.check(&file)?)?;
                *best = Some(measured.min(best.unwrap_or(measured)));
            }
        }
        Ok(best)
    }
}
