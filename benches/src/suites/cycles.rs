//! Instructions and wall time of machines whose functions call each other.

use crate::Result;
use crate::build::{self, Profile, Toolchain};
use crate::samples::{Metric, Samples};

const METRICS: [(Metric, &str); 2] =
    [(Metric::Instructions, "instructions"), (Metric::Microseconds, "wall time in µs")];

pub fn run(filter: &str) -> Result {
    for profile in Profile::BOTH {
        let build = |toolchain| build::program("subjects", toolchain, profile);
        let stable = build(Toolchain::Current)?;
        let nightly =
            build::nightly_is_installed().then(|| build(Toolchain::Nightly)).transpose()?;
        for (metric, unit) in METRICS {
            let mut samples = Samples::take(&stable, "cycles", filter, metric)?;
            if let Some(nightly) = &nightly {
                samples.adopt("become", Samples::take(nightly, "cycles", filter, metric)?);
            }
            let title = format!("Cycles, {}: {unit}", profile.name());
            samples.print_ratios(&title, &["tailrec", "recursion", "tailcall", "become"]);
        }
    }
    Ok(())
}
