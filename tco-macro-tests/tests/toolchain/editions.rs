//! Editions differ in when temporaries end and in what closures capture.

use crate::compiler::{DEFAULT, Job};

fn job(name: &str, edition: &str) -> Job {
    Job::new("rustc", &format!("{name}-{edition}"), &DEFAULT, edition)
}

#[test]
fn each_edition_behaves_as_without_the_attribute() {
    let logs = ["2018", "2021", "2024"].map(|edition| {
        let plain = job("editions-plain", edition).file("programs/editions.rs").run();
        let mut looped = job("editions-looped", edition).file("programs/editions.rs").looped(true);
        assert_eq!(looped.run(), plain, "in edition {edition}");
        plain
    });
    assert!(logs[0] != logs[1] && logs[1] != logs[2], "the program tells no editions apart");
}

#[test]
fn temporaries_that_linger_before_2024_are_pending_only_there() {
    for edition in ["2018", "2021"] {
        let errors = job("lingering", edition).file("programs/lingering.rs").errors();
        for function in ["after_if_let", "after_a_block"] {
            let words = format!("`{function}` is not a tail call: the destructor");
            assert!(errors.contains(&words), "in edition {edition}:\n{errors}");
        }
    }
    assert_eq!(job("lingering", "2024").file("programs/lingering.rs").run(), "0 0\n");
}
