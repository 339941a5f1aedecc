//! The user's own warnings are reported as they were, no more and no fewer.

use crate::compiler::Job;

fn warnings(is_looped: bool) -> Vec<String> {
    let text = Job::rustc(&format!("warnings-{is_looped}"))
        .file("programs/warnings.rs")
        .looped(is_looped)
        .args(["--emit=metadata", "--error-format=short"])
        .build();
    // The place, the level and the message. The labels after them may describe the loop.
    let headline = |line: &str| line.split(": ").take(3).collect::<Vec<_>>().join(": ");
    let mut lines: Vec<_> = text.lines().map(headline).collect();
    lines.sort();
    lines
}

#[test]
fn the_same_warnings_at_the_same_places() {
    let plain = warnings(false);
    let kinds = [
        "unused variable",
        "does not need to be mutable",
        "unused `Result`",
        "never read",
        "unreachable",
        "snake case",
        "deprecated",
        "never used",
    ];
    for kind in kinds {
        assert!(plain.iter().any(|line| line.contains(kind)), "no `{kind}` in {plain:#?}");
    }
    assert_eq!(warnings(true).join("\n"), plain.join("\n"));
}
