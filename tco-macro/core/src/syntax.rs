//! Small questions about syntax that every stage asks.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Path, Type};

/// Names a node by its address, which holds while the tree is only edited in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    pub fn of<T>(node: &T) -> Self {
        NodeId(std::ptr::from_ref(node).addr())
    }
}

/// A run of tokens. On stable Rust one `Span` covers a single token.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub first: Span,
    pub last: Span,
}

impl Extent {
    pub fn of(node: &impl ToTokens) -> Self {
        let mut spans = node.to_token_stream().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);
        Extent { first, last }
    }
}

impl From<Span> for Extent {
    fn from(span: Span) -> Self {
        Extent {
            first: span,
            last: span,
        }
    }
}

/// An identifier's text; `r#walk` and `walk` are one name.
pub fn name_of(ident: &Ident) -> String {
    let text = ident.to_string();
    match text.strip_prefix("r#") {
        Some(plain) => plain.to_owned(),
        None => text,
    }
}

/// Whether two identifiers come from the same macro expansion, or both from none.
///
/// Stable Rust shows a span's syntax context only in its debug text, as `#3 bytes(..)`.
/// Where the text has no such part, all identifiers count as alike.
pub fn same_hygiene(first: &Ident, second: &Ident) -> bool {
    let context = |ident: &Ident| {
        let text = format!("{:?}", ident.span());
        let (context, _) = text.strip_prefix('#')?.split_once(' ')?;
        Some(context.to_owned())
    };
    context(first) == context(second)
}

/// Whether by convention the name is a type, variant or constant rather than a variable.
pub fn is_capitalised(ident: &Ident) -> bool {
    name_of(ident).starts_with(char::is_uppercase)
}

/// Whether by convention the name is a constant or a static.
pub fn is_all_capitals(ident: &Ident) -> bool {
    let name = name_of(ident);
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

pub fn last_ident(path: &Path) -> &Ident {
    &path.segments[path.segments.len() - 1].ident
}

/// Looks through parentheses, and the invisible ones around a macro's `$e:expr`.
pub fn peel(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Paren(paren) => &paren.expr,
            Expr::Group(group) => &group.expr,
            _ => return expr,
        }
    }
}

pub fn peel_type(mut ty: &Type) -> &Type {
    loop {
        ty = match ty {
            Type::Paren(paren) => &paren.elem,
            Type::Group(group) => &group.elem,
            _ => return ty,
        }
    }
}

/// The identifier that an expression consists of, if that is all it is.
pub fn bare_ident(expr: &Expr) -> Option<&Ident> {
    match peel(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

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
