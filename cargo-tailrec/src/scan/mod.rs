//! `cargo tailrec scan`: every recursive function under a path, each with its verdict.

mod files;
mod progress;
mod report;

use crate::assessment::{Assessment, Verdict};
use crate::cli::{Scan, Status};
use crate::recursion::{self, Namesakes};
use crate::source::{Source, Unreadable};
use crate::worker;
use clap::ValueEnum;
use proc_macro2::LineColumn;
use progress::Progress;
use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

/// A recursive function, as plain data that can leave the thread that parsed it.
struct Finding {
    file: String,
    line: usize,
    column: usize,
    name: String,
    verdict: Verdict,
    /// The line of the call that decides the verdict, and what is to be said about it.
    reason: Option<(usize, String)>,
    /// The members of its cycle; `None` if it only calls itself.
    cycle: Option<Arc<[String]>>,
}

type Outcome = Result<Vec<Finding>, Unreadable>;

pub fn run(options: &Scan) -> io::Result<Status> {
    let word = options.path.to_str().filter(|_| !options.path.exists()).unwrap_or_default();
    if word.split(',').all(|part| Verdict::from_str(part, false).is_ok()) {
        return Err(io::Error::other(format!("{word}: no such path; write `--deny={word}`")));
    }
    let (paths, mut failures) = files::under(&options.path)?;
    let namesakes = if options.namesakes { Namesakes::Include } else { Namesakes::Skip };
    let mut findings = Vec::new();
    for outcome in scan_all(&paths, namesakes)? {
        match outcome {
            Ok(found) => findings.extend(found),
            Err(failure) => failures.push(failure),
        }
    }
    report::print(options.message_format, &findings, &failures, paths.len())?;
    Ok(if !failures.is_empty() {
        Status::Trouble
    } else if findings.iter().any(|finding| options.deny.contains(&finding.verdict)) {
        Status::Denied
    } else {
        Status::Success
    })
}

/// Scans on every core, and returns the outcomes in the order of `paths`.
fn scan_all(paths: &[PathBuf], namesakes: Namesakes) -> io::Result<Vec<Outcome>> {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(paths.len()) {
            let (next, sender) = (&next, sender.clone());
            worker::spawn(scope, move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(path) = paths.get(index) else { return };
                    let _ = sender.send((index, scan_file(path, namesakes)));
                    // Otherwise the thread keeps the text of every file that it has parsed.
                    proc_macro2::extra::invalidate_current_thread_spans();
                }
            })?;
        }
        drop(sender);
        let mut progress = Progress::new(paths.len());
        let mut outcomes: Vec<_> = receiver.iter().inspect(|_| progress.advance()).collect();
        outcomes.sort_by_key(|(index, _)| *index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    })
}

fn scan_file(path: &Path, namesakes: Namesakes) -> Outcome {
    let source = Source::read(path)?;
    let mut findings = Vec::new();
    for recursion in recursion::find(&source, namesakes) {
        let assessment = Assessment::of(&recursion);
        let names: Arc<[String]> = recursion.names().into();
        for (index, function) in recursion.functions.iter().enumerate() {
            let LineColumn { line, column } = function.sig.fn_token.span.start();
            findings.push(Finding {
                file: source.name.clone(),
                line,
                column,
                name: names[index].clone(),
                verdict: assessment.verdict,
                reason: assessment.reason(index).map(|it| (it.line(), it.sentence.clone())),
                cycle: recursion.is_cycle().then(|| names.clone()),
            });
        }
    }
    // `#[cfg]` can put a function in several cycles. It is listed once, with the worst verdict.
    findings.sort_by_key(|finding| (finding.line, finding.column, Reverse(finding.verdict)));
    findings.dedup_by_key(|finding| (finding.line, finding.column));
    Ok(findings)
}
