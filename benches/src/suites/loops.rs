//! Instructions in one call of a function that calls itself.

use crate::Result;
use crate::build::{self, Profile, Toolchain};
use crate::samples::{Metric, Samples};
use crate::table::Table;

pub fn run(filter: &str) -> Result {
    for profile in Profile::BOTH {
        let program = build::program("subjects", Toolchain::Current, profile)?;
        let count = |group| Samples::take(&program, group, filter, Metric::Instructions);
        let title = format!("Loops, {}: instructions in one call", profile.name());
        count("loops")?.print_ratios(&title, &["tailrec", "recursion", "tailcall", "stacksafe"]);
        print_entry_costs(&count("entry")?, profile)?;
    }
    Ok(())
}

fn print_entry_costs(samples: &Samples, profile: Profile) -> Result {
    let title = format!(
        "The run-time test, {}: instructions in a `pub` method, and what the others add",
        profile.name()
    );
    let mut table = Table::new(&title, &["`pub`", "private", "trait"]);
    for subject in samples.subjects() {
        let of = |variant| samples.value(subject, variant).ok_or("a method is missing");
        let public = of("pub")?;
        let added = [of("private")?, of("trait")?].map(|count| format!("{:+}", count - public));
        table.row(subject, [public.to_string()].into_iter().chain(added));
    }
    Ok(())
}
