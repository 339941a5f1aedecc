//! Prints what a scan has found, for a person or for a program.

use super::Finding;
use crate::cli::Format;
use crate::source::Unreadable;
use crate::terminal::{self, BOLD, count, printable};
use clap::ValueEnum;
use serde_json::json;
use std::collections::BTreeMap;
use std::io;

/// How many members of a cycle a line names.
const MEMBERS_NAMED: usize = 3;

pub fn print(
    format: Format,
    findings: &[Finding],
    failures: &[Unreadable],
    files: usize,
) -> io::Result<()> {
    match format {
        Format::Human => {
            terminal::print(&findings.iter().map(line).collect::<String>())?;
            failures.iter().for_each(|failure| terminal::error(failure));
            terminal::remark(&summary(findings, files));
            Ok(())
        }
        Format::Json => {
            let objects =
                findings.iter().map(finding_object).chain(failures.iter().map(failure_object));
            terminal::print(&objects.map(|object| format!("{object}\n")).collect::<String>())
        }
    }
}

fn line(Finding { file, line, name, verdict, cycle, .. }: &Finding) -> String {
    let (file, style, verdict) = (printable(file), verdict.style(), verdict.phrase());
    let cycle = cycle.as_ref().map_or_else(String::new, |members| {
        let named = members[..members.len().min(MEMBERS_NAMED)].join(", ");
        match members.len().saturating_sub(MEMBERS_NAMED) {
            0 => format!(" (cycle of {named})"),
            more => format!(" (cycle of {named} and {more} more)"),
        }
    });
    format!("{file}:{line}: {BOLD}{name}{BOLD:#}: {style}{verdict}{style:#}{cycle}\n")
}

fn summary(findings: &[Finding], files: usize) -> String {
    let mut tally = BTreeMap::<_, usize>::new();
    findings.iter().for_each(|finding| *tally.entry(finding.verdict).or_default() += 1);
    let total =
        format!("{} in {}", count(findings.len(), "recursive function"), count(files, "file"));
    let parts =
        tally.iter().map(|(verdict, number)| format!("\n{number:>6}  {}", verdict.phrase()));
    total + &parts.collect::<String>()
}

fn finding_object(finding: &Finding) -> serde_json::Value {
    let verdict = finding.verdict.to_possible_value();
    let reason = finding.reason.as_ref();
    json!({
        "type": "function",
        "file": finding.file,
        "line": finding.line,
        "name": finding.name,
        "verdict": verdict.as_ref().map(|value| value.get_name()),
        "cycle": finding.cycle.as_deref(),
        "reason": reason.map(|(line, text)| json!({ "line": line, "message": text })),
    })
}

fn failure_object(Unreadable { name, line, cause }: &Unreadable) -> serde_json::Value {
    json!({ "type": "error", "file": name, "line": line, "message": cause })
}
