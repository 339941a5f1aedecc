//! What the syntax shows about evaluating an operand at another time, or in another place.

use syn::Expr;
use tco_macro_core::model::{Function, Passing};
use tco_macro_core::syntax::{mentions_word, peel};

/// Methods whose result has whichever type is expected of it.
const INFERRED: [&str; 5] = ["into", "parse", "product", "sum", "try_into"];

pub fn is_literal(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Lit(_))
}

/// Whether it only names a place, so that evaluating it changes nothing.
pub fn is_place(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Path(_) | Expr::Lit(_) => true,
        Expr::Field(access) => is_place(&access.base),
        Expr::Index(access) => is_place(&access.expr) && is_place(&access.index),
        Expr::Unary(outer) => is_place(&outer.expr),
        _ => false,
    }
}

/// Whether it has the same value before a call of `function` as after it, and no effect.
pub fn is_constant(expr: &Expr, function: &Function) -> bool {
    match peel(expr) {
        Expr::Path(_) => {
            !mentions_word(function.sig, "mut")
                && !["mut", "unsafe"].iter().any(|word| mentions_word(function.block, word))
        }
        expr => is_literal(expr),
    }
}

/// Whether it reads a `&mut` parameter that `call` is given, and so may have changed.
pub fn is_changed_by(expr: &Expr, call: &Expr, function: &Function) -> bool {
    let lent = function.params.iter().filter(|param| param.passing == Passing::Mutable);
    let mut names = lent.filter_map(|param| param.name.as_ref()).map(ToString::to_string);
    names.any(|name| mentions_word(expr, &name) && mentions_word(call, &name))
}

/// Whether it may take its type from being a result, as `!` does too. An operator gives it none.
pub fn may_need_a_type(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Call(_) | Expr::Macro(_) | Expr::Loop(_) | Expr::Block(_))
        || INFERRED.iter().any(|name| mentions_word(expr, name))
}
