//! `cargo tailrec explain`: the calls of each recursive function, and what it could become.

mod code;
mod listings;
mod snippet;

use crate::assessment::Assessment;
use crate::cli::{Explain, Status};
use crate::recursion::{self, Namesakes, Recursion};
use crate::source::Source;
use crate::terminal::{self, printable};
use std::io;

pub fn run(options: &Explain) -> io::Result<Status> {
    let source = match options.file.to_str() {
        Some("-") => Source::read_standard_input(),
        _ if options.file.is_dir() => {
            let name = options.file.display();
            let hint = format!("`cargo tailrec scan {name}` lists the recursion under it");
            return Err(io::Error::other(format!("{name}: this is a directory; {hint}")));
        }
        _ => Source::read(&options.file),
    };
    let source = source.map_err(io::Error::other)?;
    let found = match &options.function {
        Some(wanted) => named(&source, wanted)?,
        None => recursion::find(&source, Namesakes::Skip),
    };
    let sections: Vec<_> = found.iter().map(section).collect();
    let text = match &options.function {
        _ if !sections.is_empty() => sections.join("\n"),
        Some(wanted) => printable(&format!(
            "`{wanted}` does not call itself, directly or through the functions beside it\n"
        )),
        None => printable(&format!("no recursive function in {}\n", source.name)),
    };
    terminal::print(&text)?;
    Ok(Status::Success)
}

fn section(recursion: &Recursion) -> String {
    let assessment = Assessment::of(recursion);
    let mut parts = vec![snippet::render(recursion, &assessment)];
    parts.extend(listings::render(recursion, &assessment));
    parts.join("\n")
}

/// The recursions that a function is in. It was asked for, so a namesake is better than nothing.
fn named<'a>(source: &'a Source, wanted: &str) -> io::Result<Vec<Recursion<'a>>> {
    let plain = wanted.replace("r#", "");
    let is_wanted = |name: &String| *name == plain || name.ends_with(&format!("::{plain}"));
    let names = recursion::function_names(source);
    if !names.iter().any(is_wanted) {
        let known = match &names[..] {
            [] => "it has no functions".to_owned(),
            _ => format!("its functions are:\n  {}", names.join("\n  ")),
        };
        return Err(io::Error::other(format!(
            "no function `{wanted}` in {}; {known}",
            source.name
        )));
    }
    let find = |namesakes| {
        let mut found = recursion::find(source, namesakes);
        found.retain(|recursion| recursion.names().iter().any(is_wanted));
        found
    };
    let likely = find(Namesakes::Skip);
    Ok(if likely.is_empty() { find(Namesakes::Include) } else { likely })
}
