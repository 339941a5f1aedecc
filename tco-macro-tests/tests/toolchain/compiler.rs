//! Runs `rustc` and `rustdoc` on one file that depends on `tco-macro`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A file of the `tests` directory.
pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("toolchain").join(name)
}

/// Libraries in a target directory of their own, where they have predictable names.
pub struct Libraries {
    directory: PathBuf,
    packages: &'static [&'static str],
}

pub static DEFAULT: LazyLock<Libraries> =
    LazyLock::new(|| Libraries::build("default", &["tco-macro"], &[]));
pub static WITHOUT_ALLOC: LazyLock<Libraries> =
    LazyLock::new(|| Libraries::build("without-alloc", &["tco-macro"], &["--no-default-features"]));
pub static WITH_ATTRIBUTE_MACROS: LazyLock<Libraries> = LazyLock::new(|| {
    Libraries::build(
        "with-attribute-macros",
        &["tco-macro", "async-trait", "tracing"],
        &["--package=tco-macro-tests"],
    )
});

impl Libraries {
    fn build(name: &str, packages: &'static [&'static str], flags: &[&str]) -> Self {
        let target = scratch("libraries").join(name);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--offline"]).args(flags);
        cargo.args(packages.iter().flat_map(|package| ["--package", package]));
        stdout_of(cargo.arg("--target-dir").arg(&target));
        Libraries { directory: target.join("debug"), packages }
    }
}

/// One run of a tool, with an empty directory for what it writes.
pub struct Job {
    command: Command,
    pub directory: PathBuf,
}

impl Job {
    /// `name` must be unique among the tests.
    pub fn new(tool: &str, name: &str, libraries: &Libraries, edition: &str) -> Self {
        let directory = scratch(name);
        // It is not there on the first run.
        let _ = fs::remove_dir_all(&directory);
        fs::create_dir_all(&directory).unwrap();
        let mut command = Command::new(tool);
        command.args(["--edition", edition, "--crate-name", "case", "--out-dir"]).arg(&directory);
        command.arg("-L").arg(&libraries.directory);
        command.arg("-L").arg(format!("dependency={}/deps", libraries.directory.display()));
        for package in libraries.packages {
            command.args(["--extern", &package.replace('-', "_")]);
        }
        Job { command, directory }
    }

    pub fn rustc(name: &str) -> Self {
        Job::new("rustc", name, &DEFAULT, "2024")
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub fn file(self, path: &str) -> Self {
        self.args([fixture(path)])
    }

    pub fn source(self, text: &str) -> Self {
        let path = self.directory.join("case.rs");
        fs::write(&path, text).unwrap();
        self.args([path])
    }

    /// Turns on the `#[cfg_attr(looped, tailrec)]` of a program, or leaves it off.
    pub fn looped(self, is_looped: bool) -> Self {
        self.args(is_looped.then_some("--cfg=looped"))
    }

    /// Expects success, and returns the warnings.
    pub fn build(&mut self) -> String {
        self.diagnostics(0)
    }

    /// Expects errors rather than a crash, and returns them.
    pub fn errors(&mut self) -> String {
        self.diagnostics(1)
    }

    /// Builds and runs a program, and returns what it prints.
    pub fn run(&mut self) -> String {
        self.build();
        stdout_of(&mut Command::new(self.directory.join("case")))
    }

    fn diagnostics(&mut self, expected_code: i32) -> String {
        let output = self.command.output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(expected_code), "{:?}\n{stderr}", self.command);
        stderr
    }
}

pub fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
