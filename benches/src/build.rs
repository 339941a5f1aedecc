//! Builds the `subjects` package, and compiles generated code against its dependencies.

use crate::{Result, process};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub const SUBJECTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/subjects");

#[derive(Clone, Copy)]
pub enum Profile {
    Optimised,
    Unoptimised,
}

impl Profile {
    pub const BOTH: [Profile; 2] = [Profile::Optimised, Profile::Unoptimised];

    pub fn name(self) -> &'static str {
        match self {
            Profile::Optimised => "optimised",
            Profile::Unoptimised => "unoptimised",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Toolchain {
    Current,
    Nightly,
}

pub fn nightly_is_installed() -> bool {
    process::output(Command::new("rustup").args(["run", "nightly", "rustc", "-V"])).is_ok()
}

/// Builds one of the package's programs.
pub fn program(name: &str, toolchain: Toolchain, profile: Profile) -> Result<PathBuf> {
    Ok(build(&["--bin", name], toolchain, profile)?.join(name))
}

/// Runs `cargo build`, and returns the directory of what it made.
fn build(targets: &[&str], toolchain: Toolchain, profile: Profile) -> Result<PathBuf> {
    let (program, arguments, directory): (_, &[_], _) = match toolchain {
        Toolchain::Current => ("cargo", &["build"], "stable"),
        Toolchain::Nightly => {
            ("rustup", &["run", "nightly", "cargo", "build", "--features=nightly"], "nightly")
        }
    };
    let (profile, subdirectory) = match profile {
        Profile::Optimised => ("--profile=release", "release"),
        Profile::Unoptimised => ("--profile=dev", "debug"),
    };
    let target = home()?.join(directory);
    let mut cargo = Command::new(program);
    cargo.args(arguments).args(targets).args(["--quiet", profile]).arg("--target-dir").arg(&target);
    process::output(cargo.current_dir(SUBJECTS))?;
    Ok(target.join(subdirectory))
}

/// The compiler, with both attributes at hand as cargo's default profile builds them.
pub struct Rustc {
    /// Not rustup's proxy, which is all that Valgrind would count.
    program: PathBuf,
    libraries: PathBuf,
}

impl Rustc {
    pub fn prepare() -> Result<Self> {
        let sysroot = process::output(Command::new("rustc").arg("--print=sysroot"))?;
        let packages = ["-p", "tco-macro", "-p", "tailcall"];
        let libraries = build(&packages, Toolchain::Current, Profile::Unoptimised)?;
        Ok(Rustc { program: Path::new(sysroot.trim()).join("bin/rustc"), libraries })
    }

    /// What `cargo check` runs on a library that it has not seen before.
    pub fn check(&self, source: &Path) -> Result<Command> {
        self.command(source, "--emit=metadata")
    }

    /// What `cargo build` runs on one.
    pub fn build(&self, source: &Path) -> Result<Command> {
        self.command(source, "--emit=metadata,link")
    }

    fn command(&self, source: &Path, emit: &str) -> Result<Command> {
        let (out, libraries) = (scratch("rustc")?, self.libraries.display());
        let mut rustc = Command::new(&self.program);
        rustc.arg(source).args([emit, "--edition=2024", "--crate-type=lib"]);
        rustc.args(["-Cdebuginfo=2", "-Cembed-bitcode=no"]);
        rustc.arg(format!("-Cincremental={}", out.display())).arg("--out-dir").arg(out);
        rustc.arg(format!("-Ldependency={libraries}/deps"));
        for name in ["tco_macro", "tailcall"] {
            rustc.arg(format!("--extern={name}={libraries}/lib{name}.rlib"));
        }
        Ok(rustc)
    }
}

/// An empty directory.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let directory = home()?.join(name);
    if directory.exists() {
        fs::remove_dir_all(&directory)?;
    }
    fs::create_dir_all(&directory)?;
    Ok(directory)
}

/// `target/benches`, wherever the target directory is.
fn home() -> Result<PathBuf> {
    let runner = env::current_exe()?;
    Ok(runner.ancestors().nth(2).ok_or("run this through cargo")?.join("benches"))
}
