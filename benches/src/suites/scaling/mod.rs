//! How time and memory grow with the size of an item, for the macro and for the compiler.

mod items;

use crate::Result;
use crate::build::{self, Profile, Rustc, Toolchain};
use crate::process::{self, CAP_GIB, CAP_SECONDS, Usage};
use crate::table::{DASH, Table};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The usual size, ten times that, and a hundred times.
const SIZES: [usize; 3] = [20, 200, 2000];

pub fn run(filter: &str) -> Result {
    let rustc = Rustc::prepare()?;
    // Unoptimised, as cargo builds a macro by default.
    let expander = build::program("expand", Toolchain::Current, Profile::Unoptimised)?;
    let title = format!(
        "Scaling: CPU time (its growth) and peak memory, capped at {CAP_SECONDS} s and {CAP_GIB} GiB"
    );
    let columns = ["the macro", "rustc on its output", "rustc without the attribute"];
    let mut table = Table::new(&title, &columns);
    for (name, item) in items::DIMENSIONS {
        let mut smaller = [None; 3];
        for size in SIZES {
            let name = format!("{name}/{size}");
            if !name.contains(filter) {
                continue;
            }
            let directory = build::scratch("scaling")?;
            let (plain, expanded) = (directory.join("plain.rs"), directory.join("expanded.rs"));
            fs::write(&plain, item(size))?;
            let expand = || {
                let mut command = Command::new(&expander);
                command.args([&plain, &expanded]);
                Ok(command)
            };
            // Printed, the expansion has lost the spans that keep warnings away from it.
            let build = |source: &Path| {
                let mut command = rustc.build(source)?;
                command.arg("-Awarnings");
                Ok(command)
            };
            let usages = [measure(expand), measure(|| build(&expanded)), measure(|| build(&plain))];
            table.row(&name, usages.into_iter().zip(smaller).map(|(now, then)| cell(now, then)));
            smaller = usages;
        }
    }
    Ok(())
}

/// The best of three runs, or one if it is slow. A failure is reported, and the suite goes on.
fn measure(command: impl Fn() -> Result<Command>) -> Option<Usage> {
    let run = || process::usage(&mut process::capped(&command()?));
    let best = run().and_then(|first| {
        if first.cpu > Duration::from_secs(2) { Ok(first) } else { process::best_of(3, run) }
    });
    best.inspect_err(|error| eprintln!("{error}")).ok()
}

fn cell(usage: Option<Usage>, smaller: Option<Usage>) -> String {
    let Some(Usage { cpu, peak_bytes }) = usage else { return format!("{DASH} (did not finish)") };
    let growth = smaller.map(|smaller| format!(" (×{:.1})", cpu.div_duration_f64(smaller.cpu)));
    format!("{} ms{}, {} MiB", cpu.as_millis(), growth.unwrap_or_default(), peak_bytes >> 20)
}
