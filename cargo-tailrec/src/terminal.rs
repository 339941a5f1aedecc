//! Writes to the user: in colour on a terminal only, and never a control character of the input.

use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

pub const BOLD: Style = Style::new().bold();
pub const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

/// Writes to standard output. A reader that has gone away has all that it wanted.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Writes a line to standard error, where a failure has nowhere left to be reported.
pub fn remark(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn error(cause: &dyn Display) {
    remark(&format!("{ERROR}error{ERROR:#}: {}", printable(&cause.to_string())));
}

/// Whether a terminal would act on the character, or reorder the text around it.
pub fn is_hazard(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells each hazard as an escape, which means the same inside a Rust literal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match u32::from(character) {
            _ if !is_hazard(character) => shown.push(character),
            code @ ..0x80 => shown += &format!("\\x{code:02x}"),
            _ => shown.extend(character.escape_unicode()),
        }
    }
    shown
}

/// Breaks a paragraph into lines of up to `columns`.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
