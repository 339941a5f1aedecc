//! Rules out most functions from their text alone, which costs far less than the analysis.

use super::cycles;
use super::scope::Declared;
use std::collections::HashMap;
use tco_macro_core::syntax::name_of;

/// The sets of functions that name each other in a circle. Every recursion is within one of them.
pub fn suspects<'a>(functions: &[Declared<'a>], text: &str) -> Vec<Vec<Declared<'a>>> {
    let names = functions.iter().map(|function| name_of(&function.sig.ident));
    let by_name: HashMap<_, _> = names.zip(0..).collect();
    let mut edges = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        let body = &text[function.block.brace_token.span.join().byte_range()];
        edges.extend(mentions(body).filter_map(|word| Some((caller, *by_name.get(word)?))));
    }
    let declared = |members: Vec<usize>| members.iter().map(|at| functions[*at]).collect();
    cycles(functions.len(), &edges).into_iter().map(declared).collect()
}

/// The words of some code, also in its comments and strings, apart from those that are fields.
fn mentions(code: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |letter: char| {
        letter.is_ascii_alphanumeric()
            || letter == '_'
            || !letter.is_ascii() && !letter.is_whitespace()
    };
    let mut rest = code;
    std::iter::from_fn(move || {
        loop {
            let (before, from_word) = rest.split_at(rest.find(is_in_word)?);
            let word;
            (word, rest) = from_word.split_at(from_word.find(|letter| !is_in_word(letter))?);
            let follows_dot = before.ends_with('.') && !before.ends_with("..");
            // A comment may stand between a method and its arguments.
            if !follows_dot || rest.trim_start().starts_with(['(', ':', '/']) {
                return Some(word);
            }
        }
    })
}
