//! The wall time of `cargo tailrec scan` on every core, against syn alone parsing on one.
//!
//! The input is copies of the source of this program and of the macro, or of the directory given after `--`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const LINES: usize = 200_000;
const ROUNDS: usize = 9;

fn main() {
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let own = ["src", "../tco-macro"].map(|part| Path::new(env!("CARGO_MANIFEST_DIR")).join(part));
    let roots = given.map_or(own.into(), |directory| vec![PathBuf::from(directory)]);
    let sources: Vec<_> = roots.iter().flat_map(|root| sources(root)).collect();
    assert!(!sources.is_empty(), "no Rust source in {roots:?}");
    let corpus = tempfile::tempdir().expect("a temporary directory");
    let (files, lines) = fill(corpus.path(), &sources);

    // Taking turns spreads any other load over both, and the least time has the least of it.
    let (mut parse, mut scan) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        parse = parse.min(time(|| parse_all(&files)));
        scan = scan.min(time(|| scan_all(corpus.path())));
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{lines} lines in {} files, best of {ROUNDS}", files.len());
    println!("syn alone on 1 core: {parse:.2?}");
    println!("scan on {cores} cores: {scan:.2?}");
    println!("ratio: {:.2}", scan.as_secs_f64() / parse.as_secs_f64());
}

fn sources(root: &Path) -> Vec<String> {
    let paths = ignore::WalkBuilder::new(root).sort_by_file_name(Ord::cmp).build().flatten();
    paths
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"))
        .filter_map(|entry| std::fs::read_to_string(entry.path()).ok())
        .filter(|text| !text.is_empty() && syn::parse_file(text).is_ok())
        .collect()
}

/// Writes the sources, over and over, until there are enough lines.
fn fill(directory: &Path, sources: &[String]) -> (Vec<PathBuf>, usize) {
    let (mut files, mut lines) = (Vec::new(), 0);
    for text in sources.iter().cycle() {
        let file = directory.join(format!("{}.rs", files.len()));
        std::fs::write(&file, text).expect("a writable directory");
        files.push(file);
        lines += text.lines().count();
        if lines >= LINES {
            break;
        }
    }
    (files, lines)
}

fn parse_all(files: &[PathBuf]) {
    for file in files {
        let text = std::fs::read_to_string(file).expect("a file that was just written");
        std::hint::black_box(syn::parse_file(&text).expect("a file that has parsed before"));
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

fn scan_all(directory: &Path) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_cargo-tailrec")).arg("scan").arg(directory).output();
    assert!(output.expect("the program is built").status.success());
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
