//! The manual and the README's picture show real output. `SNAPSHOTS=overwrite` renews them.

mod support;

use snapbox::{Data, assert_data_eq};
use support::{path, stdout, tailrec};

/// What a terminal shows for a line of the manual, in the demo crate.
fn run(line: &str) -> String {
    let words: Vec<_> = line.split(' ').collect();
    let ["cargo", "tailrec", arguments @ ..] = &words[..] else { panic!("cannot run `{line}`") };
    let command = tailrec().args(arguments).current_dir(path("tests/demo")).stderr_to_stdout();
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

#[test]
fn every_transcript_is_real() {
    let manual = path("../docs/command-line.md");
    let (mut renewed, mut is_transcript, mut commands) = (String::new(), false, 0);
    for line in std::fs::read_to_string(&manual).unwrap().lines() {
        if line.starts_with("```") {
            is_transcript = line == "```console";
        }
        match line.strip_prefix("$ ") {
            Some(command) => {
                renewed += &format!("{line}\n{}", run(command));
                commands += 1;
            }
            None if is_transcript && line != "```console" => {}
            None => renewed += &format!("{line}\n"),
        }
    }
    assert!(commands > 0);
    assert_data_eq!(renewed, Data::read_from(&manual, None).raw());
}

#[test]
fn the_picture_is_real() {
    let arguments = ["explain", "src/numbers.rs", "fact"];
    let command = tailrec().args(arguments).current_dir(path("tests/demo"));
    let output = stdout(command.env("CLICOLOR_FORCE", "1"));
    let screen = format!("$ cargo tailrec {}\n{output}", arguments.join(" "));
    let picture = anstyle_svg::Term::new().render_svg(&screen);
    let text = Some(snapbox::data::DataFormat::Text);
    assert_data_eq!(picture, Data::read_from(&path("../docs/explain.svg"), text).raw());
}
