//! Refuses input that is nested deeply enough to overflow the stack of a recursive parser.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use syn::{Error, Result};

/// How many levels may enclose one another: brackets, prefix operators, closures, assignments.
pub const MAX_LEVELS: usize = 128;
/// How many links of a chain, such as `else if`, `+` or `.`, count as one level.
pub const LINKS_PER_LEVEL: usize = 16;

/// What one pass over an item's tokens has found.
#[derive(Default)]
pub struct Survey {
    pub mentions_cfg: bool,
    /// Whether a `macro_rules!` has put an `$e:expr` or the like into it.
    pub has_fragments: bool,
}

pub fn survey(tokens: TokenStream) -> Result<Survey> {
    let mut survey = Survey::default();
    survey.descend(tokens, 0)?;
    Ok(survey)
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Operand,
    Braces,
    Operator,
    /// The start of an attribute.
    Hash,
    /// The first half of an operator such as `&&`, `->` or `=>`.
    Joined(char),
}

impl Survey {
    /// An upper bound on the depth of the syntax tree, in links, without parsing.
    fn descend(&mut self, tokens: TokenStream, outer: usize) -> Result<()> {
        let mut depth = outer;
        // A comma ends an expression, but not what a `<` or a closure's `|` opened.
        let mut open = 0;
        // The depth of the last `if`.
        let mut chain = None;
        let mut previous = Previous::Operator;
        for token in tokens {
            let follows_operand = matches!(previous, Previous::Operand | Previous::Braces);
            previous = match &token {
                TokenTree::Group(group) => {
                    self.has_fragments |= group.delimiter() == Delimiter::None;
                    let inner = depth + LINKS_PER_LEVEL;
                    check(inner, || group.span_open())?;
                    self.descend(group.stream(), inner)?;
                    if group.delimiter() == Delimiter::Brace {
                        Previous::Braces
                    } else {
                        // `#[..]` is no link, and a long doc comment is a run of them.
                        depth += usize::from(follows_operand);
                        Previous::Operand
                    }
                }
                TokenTree::Ident(ident) => {
                    let word = ident.to_string();
                    self.mentions_cfg |= word == "cfg" || word == "cfg_attr" || word == "r#cfg";
                    if previous == Previous::Braces && word != "else" && word != "as" {
                        (depth, open) = (outer, 0);
                    }
                    match word.as_str() {
                        // A condition ends where the next link of its chain begins.
                        "else" => depth = chain.map_or(depth, |chain| depth.min(chain)),
                        "if" if !follows_operand => depth += LINKS_PER_LEVEL,
                        _ => {}
                    }
                    depth += match word.as_str() {
                        "else" | "as" => 1,
                        "return" | "break" | "match" | "while" | "in" | "yield" | "become" => {
                            LINKS_PER_LEVEL
                        }
                        _ => 0,
                    };
                    if word == "if" {
                        chain = Some(depth);
                    }
                    match word.as_str() {
                        "if" | "mut" | "const" | "move" | "fn" => Previous::Operator,
                        _ => Previous::Operand,
                    }
                }
                TokenTree::Literal(_) => Previous::Operand,
                TokenTree::Punct(punct) => {
                    match (previous, punct.as_char()) {
                        (_, ';') | (Previous::Joined('='), '>') | (Previous::Braces, '#') => {
                            (depth, open) = (outer, 0);
                        }
                        (_, ',') => depth = outer + open,
                        (_, '#' | '\'') | (Previous::Hash, '!') => {}
                        (Previous::Joined('-'), '>') => depth += LINKS_PER_LEVEL,
                        (_, '>') => open = open.saturating_sub(LINKS_PER_LEVEL),
                        (_, '<') => {
                            open += LINKS_PER_LEVEL;
                            depth += 1;
                        }
                        (Previous::Operand, '=' | '@') if punct.spacing() == Spacing::Alone => {
                            depth += LINKS_PER_LEVEL;
                        }
                        (_, '&' | '*' | '-' | '!' | '|') if !follows_operand => depth += 4,
                        _ => depth += 1,
                    }
                    match (punct.as_char(), punct.spacing()) {
                        ('?', _) => Previous::Operand,
                        ('#', _) => Previous::Hash,
                        (first, Spacing::Joint) => Previous::Joined(first),
                        _ => Previous::Operator,
                    }
                }
            };
            check(depth, || token.span())?;
        }
        Ok(())
    }
}

fn check(depth: usize, span: impl FnOnce() -> Span) -> Result<()> {
    if depth <= MAX_LEVELS * LINKS_PER_LEVEL {
        return Ok(());
    }
    let message = format!(
        "this is nested too deeply: the limit is {MAX_LEVELS} levels, where {LINKS_PER_LEVEL} \
         links of a chain such as `else if` count as one\n\
         help: move a part of it into a `let` or another function"
    );
    Err(Error::new(span(), message))
}
