//! Reads and parses one file, as the compiler would.

use proc_macro2::{LexError, Span, TokenStream};
use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use tco_macro_core::nesting;

/// A parsed file. Its spans belong to the thread that read it.
pub struct Source {
    pub name: String,
    /// What the spans refer to: no byte-order mark, no shebang, and `\n` at the end of a line.
    pub text: String,
    pub file: syn::File,
}

/// Why a file has no syntax tree.
#[derive(Debug)]
pub struct Unreadable {
    pub name: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        Source::parse(display_name(path), std::fs::read(path))
    }

    pub fn read_standard_input() -> Result<Self, Unreadable> {
        let mut bytes = Vec::new();
        let outcome = io::stdin().read_to_end(&mut bytes);
        Source::parse("<stdin>".to_owned(), outcome.map(|_| bytes))
    }

    fn parse(name: String, bytes: io::Result<Vec<u8>>) -> Result<Self, Unreadable> {
        let fail = |line, cause| Unreadable { name: name.clone(), line, cause };
        let bytes = bytes.map_err(|error| fail(None, error.to_string()))?;
        let text = normalise(str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            fail(Some(line), "this is not UTF-8, as Rust source has to be".to_owned())
        })?);
        let file = syntax_tree(&text)
            .map_err(|error| fail(Some(line_of(error.span(), &text)), error.to_string()))?;
        Ok(Source { name, text, file })
    }
}

/// A path as it is reported, the same on every system.
pub fn display_name(path: &Path) -> String {
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

fn normalise(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = match text.strip_prefix("#!") {
        // The line itself stays, so that the others keep their numbers.
        Some(rest) if !rest.trim_start().starts_with('[') => {
            &rest[rest.find('\n').unwrap_or(rest.len())..]
        }
        _ => text,
    };
    text.replace("\r\n", "\n")
}

fn syntax_tree(text: &str) -> syn::Result<syn::File> {
    let tokens: TokenStream = text.parse().map_err(|error| lexical_error(&error, text))?;
    nesting::survey(tokens.clone())?;
    syn::parse2(tokens)
}

/// The lexer says where it stopped, but not why.
fn lexical_error(error: &LexError, text: &str) -> syn::Error {
    let rest = text.get(error.span().byte_range().start..).unwrap_or_default();
    let cause = match rest.chars().next() {
        Some(open @ ('(' | '[' | '{')) => format!("this `{open}` is never closed"),
        Some(close @ (')' | ']' | '}')) => format!("this `{close}` does not match an open bracket"),
        Some('/') => "this comment is never closed, or has a stray carriage return".to_owned(),
        Some('"' | '\'' | 'b' | 'c' | 'r' | '0'..='9') | None => {
            "this literal is malformed or never closed".to_owned()
        }
        Some(other) => format!("{other:?} cannot start a token"),
    };
    syn::Error::new(error.span(), cause)
}

/// An error at the end of the input has a span that is in no file.
fn line_of(span: Span, text: &str) -> usize {
    if span.source_text().is_some() { span.start().line } else { text.trim_end().lines().count() }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Unreadable { name, line, cause } = self;
        match line {
            Some(line) => write!(formatter, "{name}:{line}: {cause}"),
            None => write!(formatter, "{name}: {cause}"),
        }
    }
}

impl std::error::Error for Unreadable {}
