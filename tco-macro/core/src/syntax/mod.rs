//! Small questions about syntax that every stage asks.

mod spans;
mod tokens;

pub use spans::*;
pub use tokens::*;

use proc_macro2::{Ident, Span};
use syn::{Expr, Path, Stmt, Type};

/// Names a node by its address, which holds while the tree is only edited in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    pub fn of<T>(node: &T) -> Self {
        NodeId(std::ptr::from_ref(node).addr())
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

pub fn path_in(expr: &Expr) -> Option<&syn::ExprPath> {
    match peel(expr) {
        Expr::Path(path) => Some(path),
        _ => None,
    }
}

/// The identifier that an expression consists of, if that is all it is.
pub fn bare_ident(expr: &Expr) -> Option<&Ident> {
    match peel(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

/// A stray `;`.
pub fn is_empty_statement(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Expr(Expr::Verbatim(tokens), _) if tokens.is_empty())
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
        Expr::Call(_)
            | Expr::MethodCall(_)
            | Expr::Try(_)
            | Expr::Await(_)
            | Expr::Verbatim(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Block(_)
            | Expr::Unsafe(_)
            | Expr::Loop(_)
            | Expr::Reference(_)
            | Expr::Cast(_)
    )
}
