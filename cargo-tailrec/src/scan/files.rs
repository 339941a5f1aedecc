//! Lists the Rust files to scan.

use crate::source::{Unreadable, display_name};
use ignore::{DirEntry, WalkBuilder};
use std::io;
use std::path::{Path, PathBuf};

/// The files in order, and the directories that could not be listed.
pub fn under(path: &Path) -> io::Result<(Vec<PathBuf>, Vec<Unreadable>)> {
    let fail =
        |cause: &dyn std::fmt::Display| io::Error::other(format!("{}: {cause}", path.display()));
    let absolute = path.canonicalize().map_err(|error| fail(&error))?;
    let root = match path.parent() {
        Some(parent) if path.ends_with("Cargo.toml") => &Path::new(".").join(parent),
        _ if absolute.is_dir() => path,
        _ => return Ok((vec![path.to_owned()], Vec::new())),
    };
    // A repository's root is where its rules end. Without one, a `.gitignore` still counts.
    let is_in_repository = absolute.ancestors().any(|directory| directory.join(".git").exists());
    let walk = WalkBuilder::new(root)
        .require_git(is_in_repository)
        .filter_entry(|entry| !is_build_directory(entry))
        .sort_by_file_name(Ord::cmp)
        .build();
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for entry in walk {
        match entry.map(DirEntry::into_path) {
            Ok(file) if file.extension().is_some_and(|it| it == "rs") && file.is_file() => {
                files.push(file)
            }
            Ok(_) => {}
            Err(error) => {
                failures.push(Unreadable {
                    name: display_name(root),
                    line: None,
                    cause: error.to_string(),
                });
            }
        }
    }
    if files.is_empty() && failures.is_empty() {
        return Err(fail(&"no Rust files here, apart from any that are hidden or ignored"));
    }
    Ok((files, failures))
}

fn is_build_directory(entry: &DirEntry) -> bool {
    let path = entry.path();
    entry.file_type().is_some_and(|kind| kind.is_dir())
        && (path.join("CACHEDIR.TAG").exists()
            || entry.file_name() == "target" && path.with_file_name("Cargo.toml").exists())
}
