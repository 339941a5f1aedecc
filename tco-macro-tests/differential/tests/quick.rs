//! A short run of each family. `cargo run --release -p differential -- --help` describes long ones.

use differential::{Check, Compiler, Edition, Family, Options, Report, Runner, Severity, Verdict};
use std::sync::LazyLock;

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::new().unwrap());

fn run(family: Family, edition: Edition, functions: usize, check: Check) -> Report {
    let options = Options { family, edition, functions, seed: 1, check, runner: Runner::Native };
    differential::run(&COMPILER, options).unwrap()
}

fn assert_agrees(family: Family, edition: Edition, functions: usize) {
    let report = run(family, edition, functions, Check::On);
    if let Some(fault) = report.finds().find(|find| find.verdict.severity() == Severity::Fault) {
        panic!("{report}\n{}", fault.program);
    }
    assert!(report.count(Verdict::NeedlessRejection) <= functions / 20, "{report}");
    // A generator that had drifted to one side would prove nothing about the other.
    assert!(report.count(Verdict::Accepted) >= functions / 4, "{report}");
    assert!(report.count(Verdict::Accepted) < functions, "{report}");
}

#[test]
fn destructors_in_edition_2021() {
    assert_agrees(Family::Destructors, Edition::E2021, 150);
}

#[test]
fn destructors_in_edition_2024() {
    assert_agrees(Family::Destructors, Edition::E2024, 150);
}

#[test]
fn receivers() {
    assert_agrees(Family::Receivers, Edition::E2024, 100);
}

#[test]
fn walks() {
    assert_agrees(Family::Walks, Edition::E2024, 60);
}

#[test]
fn cycles() {
    assert_agrees(Family::Cycles, Edition::E2024, 60);
}

#[test]
fn the_harness_notices_when_the_check_is_off() {
    let report = run(Family::Destructors, Edition::E2024, 60, Check::Off);
    assert!((20..=40).contains(&report.pending()), "{report}");
    assert_eq!(report.count(Verdict::WrongAcceptance), report.pending(), "{report}");
}
