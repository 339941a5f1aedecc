//! Small questions about syntax that every stage asks.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Path, Stmt, Type};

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
        Extent { first: span, last: span }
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

/// The span of an expression's first token, without printing all of it where that can be helped.
pub fn start_of(mut expr: &Expr) -> Span {
    loop {
        expr = match expr {
            Expr::Binary(outer) => &outer.left,
            Expr::MethodCall(outer) => &outer.receiver,
            Expr::Call(outer) => &outer.func,
            Expr::Field(outer) => &outer.base,
            Expr::Index(outer) => &outer.expr,
            Expr::Cast(outer) => &outer.expr,
            Expr::Try(outer) => &outer.expr,
            Expr::Await(outer) => &outer.base,
            Expr::Assign(outer) => &outer.left,
            Expr::Group(outer) => &outer.expr,
            Expr::Path(path) if path.qself.is_none() => return path.path.segments[0].ident.span(),
            Expr::Struct(literal) => return literal.path.segments[0].ident.span(),
            Expr::Macro(invocation) => return invocation.mac.path.segments[0].ident.span(),
            Expr::Unary(unary) => return Extent::of(&unary.op).first,
            Expr::Lit(literal) => return literal.lit.span(),
            Expr::Paren(inner) => return inner.paren_token.span.open(),
            Expr::Tuple(inner) => return inner.paren_token.span.open(),
            Expr::Array(inner) => return inner.bracket_token.span.open(),
            Expr::Block(inner) => return inner.block.brace_token.span.open(),
            Expr::Reference(inner) => return inner.and_token.span,
            Expr::Closure(inner) => return inner.inputs_begin.span,
            Expr::If(inner) => return inner.if_token.span,
            Expr::Let(inner) => return inner.let_token.span,
            Expr::Match(inner) => return inner.match_token.span,
            Expr::Loop(inner) => return inner.loop_token.span,
            Expr::While(inner) => return inner.while_token.span,
            Expr::ForLoop(inner) => return inner.for_token.span,
            Expr::Return(inner) => return inner.return_token.span,
            _ => return Extent::of(expr).first,
        }
    }
}

pub fn start_of_statement(stmt: &Stmt) -> Span {
    match stmt {
        Stmt::Local(local) => local.let_token.span,
        Stmt::Expr(expr, _) => start_of(expr),
        Stmt::Macro(statement) => statement.mac.path.segments[0].ident.span(),
        Stmt::Item(item) => Extent::of(item).first,
    }
}

/// A stray `;`.
pub fn is_empty_statement(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Expr(Expr::Verbatim(tokens), _) if tokens.is_empty())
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
    let mut previous = None;
    let map = |token| {
        let before = previous.take();
        match token {
            TokenTree::Ident(word) => TokenTree::Ident(rename(word, before)),
            TokenTree::Group(group) => {
                let mut mapped =
                    proc_macro2::Group::new(group.delimiter(), map_words(group.stream(), rename));
                mapped.set_span(group.span());
                TokenTree::Group(mapped)
            }
            TokenTree::Punct(ref punct) => {
                // A lone `:` is told from the end of a `::`, which is reported as a `.` is.
                previous = Some(if before == Some(':') && punct.as_char() == ':' {
                    '.'
                } else {
                    punct.as_char()
                });
                token
            }
            TokenTree::Literal(_) => token,
        }
    };
    tokens.into_iter().map(map).collect()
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

/// How a binary operator treats its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Arithmetic,
    Comparison,
    Compound,
    Lazy,
}

pub fn classify(op: &syn::BinOp) -> (&'static str, Span, Class) {
    macro_rules! table {
        ($($class:ident: $($variant:ident $text:literal)*;)*) => {
            match op {
                $($(syn::BinOp::$variant(token) => ($text, token.spans[0], Class::$class),)*)*
                _ => ("operator", Span::call_site(), Class::Compound),
            }
        };
    }
    table! {
        Arithmetic: Add "+" Sub "-" Mul "*" Div "/" Rem "%"
            BitXor "^" BitAnd "&" BitOr "|" Shl "<<" Shr ">>";
        Comparison: Eq "==" Ne "!=" Lt "<" Le "<=" Gt ">" Ge ">=";
        Compound: AddAssign "+=" SubAssign "-=" MulAssign "*=" DivAssign "/=" RemAssign "%="
            BitXorAssign "^=" BitAndAssign "&=" BitOrAssign "|=" ShlAssign "<<=" ShrAssign ">>=";
        Lazy: And "&&" Or "||";
    }
}

pub fn turbofish_of(path: &Path) -> Option<&syn::AngleBracketedGenericArguments> {
    match &path.segments.last()?.arguments {
        syn::PathArguments::AngleBracketed(arguments) => Some(arguments),
        _ => None,
    }
}

pub fn peel_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(paren) => peel_mut(&mut paren.expr),
        Expr::Group(group) => peel_mut(&mut group.expr),
        _ => expr,
    }
}

/// Whether an expression is sure not to be a place. What lowering has wrapped is not one either.
pub fn is_value(expr: &Expr) -> bool {
    matches!(
        peel(expr),
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_) | Expr::Await(_) | Expr::Verbatim(_)
    )
}
