//! Rewrites each result of a body in terms of the accumulator.

use super::operand::{is_changed_by, is_constant, is_literal, is_place, may_need_a_type};
use super::operation::{Operation, Primitive};
use proc_macro2::LineColumn;
use std::collections::HashSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprReturn, Ident, Stmt, Type, parse_quote, parse_quote_spanned};
use tco_macro_core::lowering::readable::{Names, call_in, for_each_branch, for_each_result};
use tco_macro_core::model::{Function, Home, Passing};
use tco_macro_core::syntax::{mentions_word, peel, peel_mut, text_of};

pub struct Rewriter<'a> {
    function: &'a Function<'a>,
    home: &'a Home,
    result: &'a Type,
    helper: &'a Ident,
    acc: Ident,
    /// Variables for a running total and a base case that cannot be written where they are used.
    partial: Ident,
    base: Ident,
    /// The ends of the recursive calls that have yet to be rewritten.
    calls: HashSet<LineColumn>,
}

pub struct Outcome {
    pub operation: Operation,
    /// Whether something that ran after a call, and could notice, now runs before it.
    pub moves_work: bool,
}

/// A result, as the operands around the one that recurses.
struct Chain<'e> {
    before: Vec<&'e Expr>,
    /// A recursive call, or branches with such a call among their results.
    recursing: &'e Expr,
    after: Vec<&'e Expr>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        function: &'a Function,
        home: &'a Home,
        result: &'a Type,
        names: &Names,
        helper: &'a Ident,
    ) -> Self {
        let [acc, partial, base] = ["acc", "partial", "base"].map(|name| names.variable(name));
        Rewriter { function, home, result, helper, acc, partial, base, calls: HashSet::new() }
    }

    /// `None` unless each of `calls` is a result, or the only call among one operation's operands.
    pub fn rewrite(mut self, block: &mut Block, calls: HashSet<LineColumn>) -> Option<Outcome> {
        self.calls = calls;
        let mut waiting = None;
        for_each_exit(block, &mut |result| {
            let own = Operation::of(result).map(|(operation, _)| operation);
            let waits =
                |own: &Operation| !self.is_call(result) && self.chain(result, *own).is_some();
            waiting = waiting.or_else(|| own.filter(waits));
        });
        let mut outcome = Outcome { operation: waiting?, moves_work: false };
        let acc = &self.acc;
        let acc: Expr = parse_quote!(#acc);
        for_each_exit(block, &mut |result| *result = self.result(result, &acc, &mut outcome));
        Splice([&self.partial, &self.base]).visit_block_mut(block);
        self.calls.is_empty().then_some(outcome)
    }

    /// `result`, combined with what has been gathered `so_far`.
    fn result(&mut self, result: &Expr, so_far: &Expr, outcome: &mut Outcome) -> Expr {
        let operation = outcome.operation;
        let Some(Chain { before, recursing, after }) = self.chain(result, operation) else {
            return self.base_case(result, so_far, operation);
        };
        if after.iter().any(|operand| is_changed_by(operand, recursing, self.function)) {
            return result.clone();
        }
        outcome.moves_work |= !after.iter().all(|operand| is_constant(operand, self.function));
        let operands = [&before[..], &after].concat();
        let total = match (operation, &before[..]) {
            // A receiver may be a reference, which the method would not take as its argument.
            (Operation::Method("wrapping_add" | "wrapping_mul"), [receiver, ..]) => {
                let first = operation.apply((*receiver).clone(), so_far);
                operands[1..].iter().fold(first, |total, next| operation.apply(total, next))
            }
            _ => operands.iter().fold(so_far.clone(), |total, next| operation.apply(total, next)),
        };
        if operands.into_iter().all(is_literal) || self.evaluates_total_first(recursing) {
            return self.pass_down(recursing, &total, outcome);
        }
        let partial = self.partial.clone();
        let rest = self.pass_down(recursing, &parse_quote!(#partial), outcome);
        sequence(parse_quote!(let #partial = #total;), rest)
    }

    fn base_case(&self, result: &Expr, so_far: &Expr, operation: Operation) -> Expr {
        let identity = Primitive::of(self.result).and_then(|ty| operation.identity(&ty));
        if identity.is_some_and(|identity| text_of(&identity) == text_of(result)) {
            return so_far.clone();
        }
        if matches!(operation, Operation::Method(_)) || !may_need_a_type(result) {
            return operation.apply(so_far.clone(), result);
        }
        let (base, ty) = (&self.base, self.result);
        let total = operation.apply(so_far.clone(), &parse_quote!(#base));
        sequence(parse_quote!(let #base: #ty = #result;), total)
    }

    /// Whether nothing in `recursing` has an effect, or takes a value away, before its accumulator.
    fn evaluates_total_first(&self, recursing: &Expr) -> bool {
        let mut site = peel(recursing).clone();
        let receiver = match call_in(&mut site) {
            _ if !self.is_call(recursing) => return false,
            _ if self.function.receiver().is_none() => return true,
            Expr::MethodCall(call) => Some(&*call.receiver),
            Expr::Call(call) => call.args.first(),
            _ => None,
        };
        self.function.params[0].passing == Passing::Shared && receiver.is_some_and(is_place)
    }

    /// Gives `total` to the call, or to the result of each branch.
    fn pass_down(&mut self, recursing: &Expr, total: &Expr, outcome: &mut Outcome) -> Expr {
        let mut site = peel(recursing).clone();
        if !end_of(recursing).is_some_and(|end| self.calls.remove(&end)) {
            for_each_branch(&mut site, &mut |result| *result = self.result(result, total, outcome));
            return site;
        }
        match call_in(&mut site) {
            Expr::MethodCall(call) => {
                self.rename(&mut call.method);
                call.args.insert(0, total.clone());
            }
            Expr::Call(call) => {
                self.redirect(peel_mut(&mut call.func));
                call.args.insert(usize::from(self.function.receiver().is_some()), total.clone());
            }
            _ => {}
        }
        site
    }

    /// The helper is in no trait, so a path through one would not lead to it.
    fn redirect(&self, callee: &mut Expr) {
        let Expr::Path(syn::ExprPath { path, .. }) = callee else { return };
        let Some(last) = path.segments.last_mut() else { return };
        self.rename(&mut last.ident);
        if matches!(self.home, Home::Impl(_)) {
            *callee = parse_quote_spanned!(last.ident.span()=> Self::#last);
        }
    }

    /// The span stays, for the line in a remark.
    fn rename(&self, callee: &mut Ident) {
        *callee = Ident::new(&self.helper.to_string(), callee.span());
    }

    fn is_call(&self, expr: &Expr) -> bool {
        end_of(expr).is_some_and(|end| self.calls.contains(&end))
    }

    fn chain<'e>(&self, expr: &'e Expr, operation: Operation) -> Option<Chain<'e>> {
        if self.is_call(expr) || self.branches_to_call(expr, operation) {
            return Some(Chain { before: Vec::new(), recursing: expr, after: Vec::new() });
        }
        let (_, [left, right]) = Operation::of(expr).filter(|(own, _)| *own == operation)?;
        if let Some(mut chain) = self.chain(left, operation) {
            chain.after.push(right);
            return Some(chain);
        }
        let mut chain = self.chain(right, operation)?;
        chain.before.insert(0, left);
        Some(chain)
    }

    fn branches_to_call(&self, expr: &Expr, operation: Operation) -> bool {
        let mut found = false;
        if matches!(peel(expr), Expr::If(_) | Expr::Match(_) | Expr::Unsafe(_)) {
            for_each_branch(&mut expr.clone(), &mut |result| {
                found = found || self.chain(result, operation).is_some();
            });
        }
        found
    }
}

fn end_of(call: &Expr) -> Option<LineColumn> {
    match peel(call) {
        Expr::Call(call) => Some(call.paren_token.span.close().end()),
        Expr::MethodCall(call) => Some(call.paren_token.span.close().end()),
        awaited @ Expr::Await(_) => end_of(call_in(&mut awaited.clone())),
        _ => None,
    }
}

/// `{ first; value }`, as a tree: printed and parsed again, `value` might end early.
fn sequence(first: Stmt, value: Expr) -> Expr {
    let mut block: syn::ExprBlock = parse_quote!({});
    block.block.stmts = vec![first, Stmt::Expr(value, None)];
    Expr::Block(block)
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
        if let Expr::Return(ExprReturn { expr: Some(value), .. }) = expr {
            for_each_branch(value, self.0);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// Takes the braces from a [`sequence`] that declares one of these names and ends its block.
struct Splice<'a>([&'a Ident; 2]);

impl VisitMut for Splice<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let value = match block.stmts.last_mut() {
            Some(Stmt::Expr(Expr::Return(ExprReturn { attrs, expr: Some(value), .. }), _))
                if attrs.is_empty() =>
            {
                &mut **value
            }
            Some(Stmt::Expr(value, None)) => value,
            _ => return,
        };
        if let Expr::Block(inner) = value
            && let [Stmt::Local(first), Stmt::Expr(rest, None)] = &inner.block.stmts[..]
            && self.0.iter().any(|name| mentions_word(&first.pat, &name.to_string()))
        {
            let first = Stmt::Local(first.clone());
            *value = rest.clone();
            block.stmts.insert(block.stmts.len() - 1, first);
        }
    }
}
