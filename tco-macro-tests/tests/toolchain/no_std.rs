//! A static library is a final artifact, so it fails to build if it needs an allocator.

use crate::compiler::{DEFAULT, Job, Libraries, WITHOUT_ALLOC};

fn firmware(name: &str, libraries: &Libraries) -> Job {
    Job::new("rustc", name, libraries, "2024")
        .file("programs/no_std.rs")
        .args(["--crate-type=staticlib", "-Cpanic=abort"])
}

#[test]
fn builds_without_an_allocator() {
    assert_eq!(firmware("no-std", &WITHOUT_ALLOC).build(), "");
}

#[test]
fn the_default_features_would_need_one() {
    assert!(firmware("no-std-default", &DEFAULT).errors().contains("allocator"));
}

#[test]
fn destructors_are_still_checked() {
    let errors = firmware("no-std-guard", &WITHOUT_ALLOC).args(["--cfg=keeps_guard"]).errors();
    assert!(errors.contains("the destructor of `guard`"), "{errors}");
}
