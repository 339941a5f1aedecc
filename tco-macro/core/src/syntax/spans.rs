//! Where a node is in the source.

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Expr, Stmt};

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
