//! Files as people save them, broken ones, and the ways that output is consumed.

mod support;

use snapbox::cmd::{Command, cargo_bin};
use snapbox::str;
use std::process::Stdio;
use support::{explain, path, stdout, tailrec};
use tempfile::TempDir;

const DOWN: &str = "fn down(n: u8) {\n    if n > 0 { down(n - 1) }\n}\n";

fn tree(files: &[(&str, &[u8])]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let file = root.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, contents).unwrap();
    }
    root
}

fn scan(root: &TempDir) -> Command {
    tailrec().arg("scan").current_dir(root.path())
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = format!("\n{DOWN}");
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace("    ", "\t"),
        format!("\u{feff}{clean}"),
        format!("#!/usr/bin/env -S cargo '{clean}"),
        format!("\u{feff}#!/bin/sh{clean}").replace('\n', "\r\n"),
        format!("#![allow(unused)] // ünïcödé 日本語{clean}"),
    ];
    // A tab is one column, as it is for the compiler.
    let shown = |text: &str| stdout(explain(text)).replace("3:13", "3:16");
    for variant in variants {
        assert_eq!(shown(&variant), shown(&clean), "{variant:?}");
    }
}

#[test]
fn names_need_not_be_ascii() {
    let renamed = stdout(explain(&DOWN.replace("down", "dówñ")).arg("dówñ"));
    assert_eq!(renamed.replace("dówñ", "down"), stdout(explain(DOWN)));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let text = "fn f(n: u8) { /* \x1b]0;x\x07 */ print!(\"\x1b[2J\u{9b}\u{202e}\"); f(n) }";
    let shown = stdout(explain(text).env("CLICOLOR_FORCE", "1"));
    for hazard in ["\x1b]", "\x07", "\x1b[2J", "\u{9b}", "\u{202e}"] {
        assert!(!shown.contains(hazard), "{hazard:?} in {shown:?}");
    }
    assert!(shown.contains(r#""\x1b[2J\u{9b}\u{202e}""#), "{shown}");
}

#[test]
fn there_is_no_colour_in_a_pipe() {
    assert!(!stdout(explain(DOWN)).contains('\x1b'));
    assert!(!stdout(tailrec().arg("scan").arg(path("tests/demo"))).contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = std::process::Command::new(cargo_bin!("cargo-tailrec"))
        .args(["explain", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), DOWN.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_broken_file_gets_its_line_and_cause_and_the_scan_goes_on() {
    let root = tree(&[
        ("a.rs", b"fn a() {\n    let x = ;\n}"),
        ("b.rs", b"\n\nfn b() {\n"),
        ("c.rs", b"\n// \xff\n"),
        ("d.rs", b"fn d() {}\n\nstruct\n"),
        ("e.rs", DOWN.as_bytes()),
    ]);
    scan(&root).assert().code(2).stdout_eq("e.rs:1: down: ready for the attribute\n").stderr_eq(
        str![[r#"
error: a.rs:2: expected an expression
error: b.rs:3: this `{` is never closed
error: c.rs:2: this is not UTF-8, as Rust source has to be
error: d.rs:3: unexpected end of input, expected identifier
...
"#]],
    );
    let json = scan(&root).arg("--message-format=json").assert().code(2);
    let expected = r#"{"type":"error","file":"a.rs","line":2,"message":"expected an expression"}"#;
    json.stdout_eq(format!("...\n{expected}\n...\n")).stderr_eq("");
}

#[test]
fn deep_nesting_is_refused_and_long_chains_are_not() {
    let deep = format!("fn f() {{ {}1{} }}", "(".repeat(100_000), ")".repeat(100_000));
    explain(&deep)
        .assert()
        .code(2)
        .stderr_eq("error: <stdin>:1: this is nested too deeply[..]\n...");

    let chain =
        format!("fn f(n: u32) -> u32 {{\n{} {{ f(n) }} }}", "if n == 0 { 0 } else\n".repeat(500));
    assert!(stdout(explain(&chain)).starts_with("ready for the attribute"));
}

#[test]
fn ignored_hidden_and_built_files_are_skipped() {
    let down = DOWN.as_bytes();
    let root = tree(&[
        (".gitignore", b"generated.rs\n"),
        ("Cargo.toml", b""),
        (".cache/a.rs", down),
        ("target/a.rs", down),
        ("src/generated.rs", down),
        ("src/target/kept.rs", down),
    ]);
    let expected = "src/target/kept.rs:1: down: ready for the attribute\n";
    assert_eq!(stdout(scan(&root)), expected);
    assert_eq!(stdout(scan(&root).arg("Cargo.toml")), expected);
}

#[test]
fn deny_sets_the_exit_status() {
    let root = tree(&[("a.rs", DOWN.as_bytes())]);
    scan(&root).assert().code(0);
    scan(&root).arg("--deny").assert().code(1);
    scan(&root).arg("--deny=needs-accumulator,ready").assert().code(1);
    scan(&root).arg("--deny=not-tail-recursive").assert().code(0);
    let annotated = tree(&[("a.rs", format!("#[tailrec] {DOWN}").as_bytes())]);
    scan(&annotated).args(["--deny", "."]).assert().code(0);
}

#[test]
fn a_path_with_nothing_to_scan_is_an_error() {
    let root = tree(&[]);
    scan(&root).assert().code(2).stderr_eq("error: .: no Rust files here[..]\n");
    scan(&root).arg("missing").assert().code(2).stderr_eq("error: missing: [..]\n");
}

#[test]
fn a_likely_slip_in_the_arguments_gets_its_fix() {
    let root = tree(&[("src/a.rs", DOWN.as_bytes())]);
    let denial = scan(&root).args(["--deny", "ready"]).assert().code(2);
    denial.stderr_eq("error: ready: no such path; write `--deny=ready`\n");
    let directory = tailrec().args(["explain", "src"]).current_dir(root.path()).assert().code(2);
    directory.stderr_eq("error: src: this is a directory; `cargo tailrec scan src` [..]\n");
}

#[test]
fn a_function_that_does_not_recurse_is_no_error() {
    assert!(stdout(explain("fn f() {}").arg("f")).starts_with("`f` does not call itself"));
    assert_eq!(stdout(explain("")), "no recursive function in <stdin>\n");
}

#[test]
fn every_help_has_examples() {
    for arguments in [&["--help"][..], &["explain", "--help"], &["scan", "--help"]] {
        assert!(stdout(tailrec().args(arguments)).contains("Examples:\n  cargo tailrec "));
    }
}
