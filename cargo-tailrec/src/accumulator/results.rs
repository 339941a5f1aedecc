//! Rewrites each result of a body in terms of the accumulator.

use super::operation::{Operation, Primitive};
use proc_macro2::LineColumn;
use std::collections::HashSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, parse_quote};
use tco_macro_core::lowering::readable::{for_each_branch, for_each_result};
use tco_macro_core::syntax::{last_ident, peel, text_of};

pub struct Rewriter<'a> {
    /// The ends of the recursive calls that have yet to be rewritten.
    calls: HashSet<LineColumn>,
    helper: &'a Ident,
    acc: &'a Ident,
    primitive: Option<&'a Primitive<'a>>,
}

pub struct Outcome {
    pub operation: Operation,
    /// Whether something that ran after a call, and could notice, now runs before it.
    pub moves_work: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        calls: HashSet<LineColumn>,
        helper: &'a Ident,
        acc: &'a Ident,
        primitive: Option<&'a Primitive<'a>>,
    ) -> Self {
        Rewriter { calls, helper, acc, primitive }
    }

    /// `None` unless every call is a result, or the only call among the operands of one operation.
    pub fn rewrite(mut self, block: &mut Block, has_receiver: bool) -> Option<Outcome> {
        let mut found = None;
        for_each_exit(block, &mut |result| {
            let own = Operation::of(result).map(|(operation, _)| operation);
            found = found.or(own.filter(|own| {
                self.operands(result, *own).is_some_and(|operands| operands.len() > 1)
            }));
        });
        let mut outcome = Outcome { operation: found?, moves_work: false };
        for_each_exit(block, &mut |result| {
            *result = self.result(result, has_receiver, &mut outcome)
        });
        self.calls.is_empty().then_some(outcome)
    }

    fn result(&mut self, result: &Expr, has_receiver: bool, outcome: &mut Outcome) -> Expr {
        let (acc, operation) = (self.acc, outcome.operation);
        let mut total: Expr = parse_quote!(#acc);
        let Some(operands) = self.operands(result, operation) else {
            let identity = self.primitive.and_then(|ty| operation.identity(ty));
            return match identity {
                Some(identity) if text_of(&identity) == text_of(result) => total,
                _ if never_returns(result) => result.clone(),
                _ => operation.apply(total, result),
            };
        };
        let mut call = None;
        for operand in operands {
            if call.is_none() && end_of(operand).is_some_and(|end| self.calls.remove(&end)) {
                call = Some(peel(operand).clone());
            } else {
                outcome.moves_work |= call.is_some() && !matches!(peel(operand), Expr::Lit(_));
                total = operation.apply(total, operand);
            }
        }
        let mut call = call.expect("one of the operands is a call");
        match &mut call {
            Expr::MethodCall(call) => {
                call.method = self.helper.clone();
                call.args.insert(0, total);
            }
            Expr::Call(call) => {
                if let Expr::Path(function) = &mut *call.func {
                    let last = function.path.segments.len() - 1;
                    function.path.segments[last].ident = self.helper.clone();
                }
                call.args.insert(usize::from(has_receiver), total);
            }
            _ => {}
        }
        call
    }

    /// The operands of `operation` around a recursive call, that call included, in their order.
    fn operands<'e>(&self, expr: &'e Expr, operation: Operation) -> Option<Vec<&'e Expr>> {
        if end_of(expr).is_some_and(|end| self.calls.contains(&end)) {
            return Some(vec![expr]);
        }
        let (_, [left, right]) = Operation::of(expr).filter(|(own, _)| *own == operation)?;
        match self.operands(left, operation) {
            Some(inner) => Some([inner, vec![right]].concat()),
            None => Some([vec![left], self.operands(right, operation)?].concat()),
        }
    }
}

fn end_of(call: &Expr) -> Option<LineColumn> {
    match peel(call) {
        Expr::Call(call) => Some(call.paren_token.span.close().end()),
        Expr::MethodCall(call) => Some(call.paren_token.span.close().end()),
        _ => None,
    }
}

/// Whether it calls a standard function whose result is `!`, which no operator takes.
fn never_returns(expr: &Expr) -> bool {
    let Expr::Call(call) = expr else { return false };
    let Expr::Path(function) = &*call.func else { return false };
    ["exit", "abort", "unreachable_unchecked"].iter().any(|name| last_ident(&function.path) == name)
}

/// Visits each expression whose value the function returns.
fn for_each_exit(block: &mut Block, visit: &mut dyn FnMut(&mut Expr)) {
    Returns(visit).visit_block_mut(block);
    for_each_result(block, visit);
}

struct Returns<'v>(&'v mut dyn FnMut(&mut Expr));

impl VisitMut for Returns<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
        if let Expr::Return(syn::ExprReturn { expr: Some(value), .. }) = expr {
            for_each_branch(value, self.0);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
