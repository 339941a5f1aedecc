//! The expressions that give a body its value.

use crate::analysis::macros::Known;
use crate::syntax::mentions_word;
use syn::{BinOp, Block, Expr, ExprBinary, ExprReturn, Stmt, parse_quote};

/// Visits each expression that can give a block its value, inside any branches.
pub fn for_each_result(block: &mut Block, visit: &mut dyn FnMut(&mut Expr)) {
    let Some(last) = block.stmts.last_mut() else { return };
    if let Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token: None }) = last {
        *last = Stmt::Expr(parse_quote!(#(#attrs)* #mac), None);
    }
    if let Stmt::Expr(expr, None) = last {
        for_each_branch(expr, visit);
    }
}

/// As [`for_each_result`], for an expression. Those that plainly never finish are left out.
pub fn for_each_branch(expr: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    match expr {
        Expr::If(branch) => {
            for_each_result(&mut branch.then_branch, visit);
            if let Some((_, otherwise)) = &mut branch.else_branch {
                for_each_branch(otherwise, visit);
            }
        }
        Expr::Match(choice) => {
            choice.arms.iter_mut().for_each(|arm| for_each_branch(&mut arm.body, visit));
        }
        Expr::Block(inner) if inner.label.is_none() => for_each_result(&mut inner.block, visit),
        Expr::Unsafe(inner) => for_each_result(&mut inner.block, visit),
        Expr::Paren(inner) => {
            *expr = (*inner.expr).clone();
            for_each_branch(expr, visit);
        }
        _ if never_finishes(expr) => {}
        _ => visit(expr),
    }
}

/// Puts a `return` before each result of a block.
pub fn return_results(block: &mut Block) {
    for_each_result(block, &mut return_result);
}

fn return_result(result: &mut Expr) {
    // A jump after `&&` or `||` reads better as a branch.
    if let Expr::Binary(ExprBinary {
        left, op: op @ (BinOp::And(_) | BinOp::Or(_)), right, ..
    }) = result
    {
        if mentions_word(right, "continue") {
            *result = match op {
                BinOp::And(_) => parse_quote!(if (#left) { #right } else { false }),
                _ => parse_quote!(if (#left) { true } else { #right }),
            };
            return for_each_branch(result, &mut return_result);
        }
    }
    let expr = Some(Box::new(std::mem::replace(result, Expr::PLACEHOLDER)));
    *result =
        Expr::Return(ExprReturn { attrs: Vec::new(), return_token: Default::default(), expr });
}

/// Whether some path may get to the end of a block with no expression there to return.
pub(super) fn may_end_without_value(block: &Block) -> bool {
    match block.stmts.last() {
        Some(Stmt::Expr(expr, None)) => has_branch_without_value(expr),
        Some(Stmt::Expr(expr, Some(_))) => !never_finishes(expr),
        Some(Stmt::Macro(last)) => last.semi_token.is_some() && !is_panic(&last.mac),
        _ => true,
    }
}

fn has_branch_without_value(expr: &Expr) -> bool {
    match expr {
        Expr::If(branch) => {
            may_end_without_value(&branch.then_branch)
                || branch.else_branch.as_ref().is_none_or(|(_, it)| has_branch_without_value(it))
        }
        Expr::Match(choice) => choice.arms.iter().any(|arm| has_branch_without_value(&arm.body)),
        Expr::Block(inner) => may_end_without_value(&inner.block),
        Expr::Unsafe(inner) => may_end_without_value(&inner.block),
        Expr::Paren(inner) => has_branch_without_value(&inner.expr),
        _ => false,
    }
}

fn never_finishes(expr: &Expr) -> bool {
    match expr {
        Expr::Return(_) | Expr::Continue(_) => true,
        Expr::Loop(endless) => !mentions_word(&endless.body, "break"),
        Expr::Macro(call) => is_panic(&call.mac),
        _ => false,
    }
}

fn is_panic(mac: &syn::Macro) -> bool {
    Known::of(mac) == Some(Known::Panic)
}
