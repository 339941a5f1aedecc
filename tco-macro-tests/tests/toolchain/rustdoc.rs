//! rustdoc shows signatures as they were written, and nothing that the attribute adds.

use crate::compiler::{DEFAULT, Job};

const PAGES: [&str; 7] = [
    "all.html",
    "fn.gcd.html",
    "fn.swap.html",
    "struct.Link.html",
    "trait.Parity.html",
    "parity/index.html",
    "parity/fn.is_even.html",
];

/// The text of the pages, without their markup.
fn pages(is_looped: bool) -> [String; PAGES.len()] {
    let mut job = Job::new("rustdoc", &format!("rustdoc-{is_looped}"), &DEFAULT, "2024")
        .file("programs/documented.rs")
        .looped(is_looped)
        .args(["--document-private-items"]);
    job.build();
    PAGES.map(|page| {
        let html = std::fs::read_to_string(job.directory.join("case").join(page)).unwrap();
        html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect()
    })
}

#[test]
fn pages_read_the_same_as_without_the_attribute() {
    let looped = pages(true);
    assert!(looped[1].contains("pub const fn gcd(a: u64, b: u64)"), "{}", looped[1]);
    assert_eq!(looped, pages(false));
}
