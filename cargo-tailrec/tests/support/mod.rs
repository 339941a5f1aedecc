//! Runs the program, for every test suite.

use snapbox::cmd::{Command, cargo_bin};
use std::path::{Path, PathBuf};

/// A path relative to this crate.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// `cargo tailrec`, as cargo starts it, whatever the terminal of the test run is.
pub fn tailrec() -> Command {
    let command = Command::new(cargo_bin!("cargo-tailrec")).arg("tailrec");
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR")
}

#[allow(dead_code, reason = "the manual's suite has no use for it")]
pub fn explain(text: &str) -> Command {
    tailrec().args(["explain", "-"]).stdin(text)
}

/// The standard output of a command that has to succeed.
pub fn stdout(command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}
