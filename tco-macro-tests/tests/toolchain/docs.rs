//! Each Rust snippet in the manual builds and runs. One with a `text` block after it fails instead,
//! with each line of that block among its errors.

use crate::compiler::Job;
use std::fs;
use std::path::Path;

const PAGES: [&str; 5] = [
    "README.md",
    "docs/attribute.md",
    "docs/destructors.md",
    "docs/limits.md",
    "docs/from-tailcall.md",
];

#[test]
fn each_snippet_does_what_its_page_says() {
    for page in PAGES {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page))
            .unwrap();
        let blocks: Vec<_> = text.split("```").skip(1).step_by(2).collect();
        assert!(blocks.iter().any(|block| block.starts_with("rust\n")), "{page} has no snippet");
        for (index, block) in blocks.iter().enumerate() {
            if let Some(source) = block.strip_prefix("rust\n") {
                check(source, blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n")));
            }
        }
    }
}

fn check(source: &str, expected_errors: Option<&str>) {
    let mut job = Job::rustc("docs").source(source);
    if source.contains("fn main()") {
        job.run();
        return;
    }
    job = job.args(["--crate-type=lib"]);
    let Some(expected) = expected_errors else {
        return assert_eq!(job.build(), "", "{source}");
    };
    let errors = job.errors();
    for line in expected.lines() {
        assert!(errors.contains(line), "{source}\nshould fail with: {line}\n{errors}");
    }
}
