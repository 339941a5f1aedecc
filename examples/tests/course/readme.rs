//! The README's transcripts and links. Its Rust snippets are doctests of the library.

use crate::{PACKAGE, command};
use std::path::Path;

const README: &str = include_str!("../../README.md");

/// Each command in a `console` block, with what it should print.
fn transcripts() -> Vec<(&'static str, String)> {
    let blocks = README.split("```").filter_map(|block| block.strip_prefix("console\n"));
    let mut transcripts = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => transcripts.push((command, String::new())),
            None => transcripts.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    transcripts
}

#[test]
fn each_transcript_is_what_its_command_prints() {
    let transcripts = transcripts();
    assert!(!transcripts.is_empty());
    for (line, expected) in transcripts {
        let line = line.replace("target/", "\"$CARGO_TARGET_DIR\"/");
        let output = command("sh").arg("-c").arg(format!("exec 2>&1; {line}")).output().unwrap();
        println!("$ {line}");
        snapbox::assert_data_eq!(output.stdout, expected);
    }
}

#[test]
fn each_link_leads_to_a_file() {
    let links: Vec<_> =
        README.split("](").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    assert!(!links.is_empty());
    for link in links {
        assert!(Path::new(PACKAGE).join(link).is_file(), "{link}");
    }
}
