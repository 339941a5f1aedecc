//! Calls cargo for `tco-macro`, and rustc for the crates that use it.

use crate::options::Edition;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Compiler {
    library: PathBuf,
    dependencies: PathBuf,
}

/// One error from rustc.
#[derive(Clone)]
pub struct Error {
    pub message: String,
    pub rendered: String,
    /// Every file that it points into, by way of its notes and macro expansions too.
    pub files: Vec<String>,
}

impl Compiler {
    /// Builds `tco-macro` as it stands in the workspace.
    pub fn new() -> Result<Self> {
        let build = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["build", "--quiet", "--package=tco-macro"])
            .arg("--message-format=json-render-diagnostics")
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(build.status.success(), "cannot build tco-macro");

        let artifact = |name: &str| {
            json_lines(&build.stdout)
                .filter(|message| message["target"]["name"] == name)
                .find_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
                .with_context(|| format!("cargo did not build {name}"))
        };
        let mut dependencies = artifact("tco_macro_impl")?;
        dependencies.pop();
        Ok(Compiler { library: artifact("tco_macro")?, dependencies })
    }

    /// Builds `root` into `binary`, or returns the errors that prevent it.
    pub(crate) fn build(&self, root: &Path, edition: Edition, binary: &Path) -> Result<Vec<Error>> {
        let rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["--error-format=json", "--allow=warnings", "-Cstrip=debuginfo"])
            .arg(format!("--edition={edition}"))
            .arg(format!("--extern=tco_macro={}", self.library.display()))
            .arg(format!("-Ldependency={}", self.dependencies.display()))
            .args([root, Path::new("-o"), binary])
            .output()
            .context("cannot run rustc")?;
        let errors: Vec<_> = json_lines(&rustc.stderr)
            .filter(|message| message["level"] == "error")
            .map(|message| Error::from_json(&message))
            .collect();
        let explained = rustc.status.success() || !errors.is_empty();
        ensure!(explained, "rustc failed:\n{}", String::from_utf8_lossy(&rustc.stderr));
        Ok(errors)
    }
}

impl Error {
    fn from_json(json: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Error {
            message: text(&json["message"]),
            rendered: text(&json["rendered"]),
            files: file_names(json),
        }
    }

    /// The attribute speaks of a call or of itself, and the compiler of types and borrows.
    pub fn is_in_our_words(&self) -> bool {
        ["call", "tailrec"].iter().any(|word| self.message.contains(word))
    }
}

fn file_names(json: &Value) -> Vec<String> {
    match json {
        Value::Array(items) => items.iter().flat_map(file_names).collect(),
        Value::Object(fields) => {
            let own = json["file_name"].as_str().map(str::to_owned);
            own.into_iter().chain(fields.values().flat_map(file_names)).collect()
        }
        _ => Vec::new(),
    }
}

fn json_lines(output: &[u8]) -> impl Iterator<Item = Value> {
    output.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}
