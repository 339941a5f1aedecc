//! Questions about tokens, for input that is not parsed or need not be.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;

pub fn text_of(node: &impl ToTokens) -> String {
    node.to_token_stream().to_string()
}

/// Whether any token, at any depth, passes `test`.
pub fn any_token(tokens: TokenStream, test: &mut impl FnMut(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => any_token(group.stream(), test),
        _ => test(&token),
    })
}

pub fn mentions_word(node: &impl ToTokens, word: &str) -> bool {
    let mut is_word = |token: &TokenTree| matches!(token, TokenTree::Ident(ident) if ident == word);
    any_token(node.to_token_stream(), &mut is_word)
}

pub fn mentions_punct(node: &impl ToTokens, wanted: char) -> bool {
    let mut is_wanted =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted);
    any_token(node.to_token_stream(), &mut is_wanted)
}

/// Rewrites each lifetime's name among `tokens`.
pub fn map_lifetimes(tokens: TokenStream, rename: &impl Fn(Ident) -> Ident) -> TokenStream {
    map_words(tokens, &|word, previous| if previous == Some('\'') { rename(word) } else { word })
}

/// Rewrites each identifier, at any depth, given the punctuation just before it.
pub fn map_words(
    tokens: TokenStream,
    rename: &impl Fn(Ident, Option<char>) -> Ident,
) -> TokenStream {
    renamed(tokens.clone(), rename).unwrap_or(tokens)
}

/// `None` if nothing changes: rebuilt, a macro's input would lose its invisible delimiters.
fn renamed(
    tokens: TokenStream,
    rename: &impl Fn(Ident, Option<char>) -> Ident,
) -> Option<TokenStream> {
    let (mut previous, mut is_changed) = (None, false);
    let map = |token: TokenTree| {
        let before = previous.take();
        let replacement = match &token {
            TokenTree::Ident(word) => {
                Some(rename(word.clone(), before)).filter(|new| new != word).map(TokenTree::Ident)
            }
            TokenTree::Group(group) => renamed(group.stream(), rename).map(|inner| {
                let mut mapped = proc_macro2::Group::new(group.delimiter(), inner);
                mapped.set_span(group.span());
                TokenTree::Group(mapped)
            }),
            TokenTree::Punct(punct) => {
                // A lone `:` is told from the end of a `::`, which is reported as a `.` is.
                // The end of a `..` is not.
                previous = match (before, punct.as_char()) {
                    (Some(':'), ':') => Some('.'),
                    (Some('.'), '.') => None,
                    (_, own) => Some(own),
                };
                None
            }
            TokenTree::Literal(_) => None,
        };
        is_changed |= replacement.is_some();
        replacement.unwrap_or(token)
    };
    let mapped = tokens.into_iter().map(map).collect();
    is_changed.then_some(mapped)
}

/// Whether a group holds both `word`, at any depth, and a `macro_rules!` fragment of its own.
pub fn is_beside_fragment(tokens: TokenStream, word: &str) -> bool {
    let is_fragment = |token: TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::None,
        _ => false,
    };
    let is_further_in = |token: TokenTree| match token {
        TokenTree::Group(group) => is_beside_fragment(group.stream(), word),
        _ => false,
    };
    tokens.clone().into_iter().any(is_fragment) && mentions_word(&tokens, word)
        || tokens.into_iter().any(is_further_in)
}

pub fn erase_lifetimes(node: &impl ToTokens) -> TokenStream {
    let tokens = node.to_token_stream();
    // Under a `for<'a>` the names matter.
    if mentions_word(&tokens, "for") {
        tokens
    } else {
        map_lifetimes(tokens, &|name| Ident::new("_", name.span()))
    }
}

pub fn text_without_lifetimes(node: &impl ToTokens) -> String {
    erase_lifetimes(node).to_string().replace("'_", "").replace(' ', "")
}

/// The tokens on both sides of one.
pub struct Around<'t> {
    pub tokens: &'t [TokenTree],
    pub at: usize,
}

impl Around<'_> {
    pub fn get(&self, offset: isize) -> Option<&TokenTree> {
        self.tokens.get(self.at.checked_add_signed(offset)?)
    }

    pub fn is_punct(&self, offset: isize, wanted: char) -> bool {
        matches!(self.get(offset), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
    }

    pub fn is_word(&self, offset: isize, wanted: &str) -> bool {
        matches!(self.get(offset), Some(TokenTree::Ident(word)) if word == wanted)
    }

    pub fn has_arguments(&self) -> bool {
        let Some(TokenTree::Group(list)) = self.get(1) else { return false };
        list.delimiter() == Delimiter::Parenthesis
    }

    pub fn follows_path(&self) -> bool {
        self.is_punct(-1, ':') && self.is_punct(-2, ':')
    }

    /// Whether the token is the input of `on_stack!`.
    pub fn is_on_stack(&self) -> bool {
        self.is_punct(-1, '!') && self.is_word(-2, "on_stack")
    }
}
