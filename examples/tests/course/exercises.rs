use crate::{PACKAGE, command, run};
use std::fs;

/// For each exercise in turn, words that its error must have.
const REASONS: [&str; 7] =
    ["no self-call", "the `?`", "accumulator", "destructor", "borrows", "`mod`", "on_stack!"];

fn numbers() -> impl Iterator<Item = usize> {
    1..=REASONS.len()
}

#[test]
fn each_exercise_fails_for_its_reason_alone() {
    for (number, reason) in numbers().zip(REASONS) {
        // Not `check`: some destructors are found only when code is generated.
        let mut cargo = command(env!("CARGO"));
        cargo.args(["build", "-q", "--manifest-path", "examples/exercises/Cargo.toml"]);
        let output = cargo.arg(format!("--bin=exercise-{number}")).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        // The quoted source could have the words too.
        let mut messages = errors.lines().filter(|line| !line.contains('|'));
        assert!(messages.any(|line| line.contains(reason)), "exercise {number}: {errors}");
        assert!(errors.contains("due to 1 previous error"), "exercise {number}: {errors}");
    }
}

#[test]
fn each_solution_passes() {
    for number in numbers() {
        assert_eq!(run(&format!("solution-{number}")), "solved\n");
    }
}

#[test]
fn each_solution_keeps_the_checks_of_its_exercise() {
    let main_of = |file: String| {
        let source = fs::read_to_string(format!("{PACKAGE}/{file}")).unwrap();
        source.split_once("fn main()").unwrap().1.to_owned()
    };
    for number in numbers() {
        let exercise = main_of(format!("exercises/src/bin/exercise-{number}.rs"));
        assert_eq!(main_of(format!("solutions/solution-{number}.rs")), exercise);
    }
}
