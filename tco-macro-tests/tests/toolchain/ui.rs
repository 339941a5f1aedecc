//! The diagnostics. Each `// error: ..` line of a case gives words that its errors must contain,
//! once for each such line. They hold on any compiler, and catch a wrongly blessed snapshot.

use crate::compiler::{Job, WITH_ATTRIBUTE_MACROS, fixture, stdout_of};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The compiler's own wording changes between releases.
const SNAPSHOT_COMPILER: &str = "rustc 1.95.";

#[test]
fn each_case_fails_with_its_words() {
    let has_snapshots = stdout_of(Command::new("rustc").arg("-V")).starts_with(SNAPSHOT_COMPILER);
    if has_snapshots {
        let cases = trybuild::TestCases::new();
        // With a passing case, trybuild generates code, which some verdicts need.
        cases.pass("tests/ui/pass/*.rs");
        cases.compile_fail("tests/ui/fail/*.rs");
    }
    let files = fs::read_dir(fixture("ui/fail")).unwrap().map(|entry| entry.unwrap().path());
    let mut missing = Vec::new();
    for case in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let errors = if has_snapshots {
            fs::read_to_string(case.with_extension("stderr")).unwrap()
        } else {
            Job::new("rustc", "ui", &WITH_ATTRIBUTE_MACROS, "2024").args([&case]).errors()
        };
        missing.extend(missing_words(&case, &errors));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

fn missing_words(case: &Path, errors: &str) -> Vec<String> {
    let source = fs::read_to_string(case).unwrap();
    let wanted: Vec<_> =
        source.lines().filter_map(|line| line.strip_prefix("// error: ")).collect();
    assert!(!wanted.is_empty(), "{} expects no error", case.display());
    let is_missing = |words: &&&str| {
        errors.matches(**words).count() < wanted.iter().filter(|other| other == words).count()
    };
    wanted.iter().filter(is_missing).map(|words| format!("{}: {words}", case.display())).collect()
}
