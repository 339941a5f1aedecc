//! Turns a body into one round of a loop, which ends in a `continue` or a `return`.

use super::results::{may_end_without_value, return_results};
use super::{Writer, tidy};
use crate::analysis::{Call, Kind, Origin, Remains, Tail, ValueId};
use crate::lowering::edits::Edits;
use crate::lowering::frame::Planner;
use crate::lowering::{Source, jump, relend};
use crate::model::{Function, Passing};
use crate::syntax::{erase_lifetimes, mentions_punct, peel};
use proc_macro2::{Ident, TokenStream};
use syn::{
    Attribute, Block, Expr, ExprAwait, ExprCall, ExprMethodCall, ReturnType, Stmt, parse_quote,
};

/// The statements that put the arguments of a jump where the next round finds them.
type Store<'a> = &'a dyn Fn(&Call, &Tail, Vec<Expr>) -> TokenStream;

impl Writer<'_> {
    /// `this` is the name that `self` goes by, if not its own.
    pub(super) fn round(
        &self,
        member: &Planner,
        source: Source,
        this: Option<&Ident>,
        store: Store,
    ) -> Vec<Stmt> {
        let mut edits = Edits::default();
        if let Some(this) = this {
            for &node in &member.body.self_mentions {
                edits.change(node, move |expr| *expr = parse_quote!(#this));
            }
        }
        let (label, needs_cast) = (&self.label, self.needs_cast(member));
        for &(call, tail) in &member.jumps {
            edits.change(tail.node, move |site| {
                let callee = &self.group.functions[call.callee];
                let attrs = take_attrs(site);
                let mut values = arguments(jump::call_in(site), tail, callee);
                for (index, value) in values.iter_mut().enumerate().filter(|_| needs_cast) {
                    let variable = tail.arguments[index].variable;
                    if variable.is_none_or(|id| id.0 >= member.function.params.len()) {
                        cast(value, callee, index);
                    }
                }
                let store = store(call, tail, values);
                *site = parse_quote!(#(#attrs)* { #store continue #label; });
            });
        }
        let mut block = edits.apply(source);
        leave_at_the_end(&mut block, member);
        tidy::round(&mut block);
        block.stmts
    }
}

/// Makes the end of a body leave the loop.
fn leave_at_the_end(block: &mut Block, member: &Planner) {
    let function = member.function;
    let may_be_unit = may_return_an_alias_of_unit(function) && may_end_without_value(block);
    if may_be_unit && !function.returns_nothing() || edition_orders_its_drops(member) {
        *block = parse_quote!({ return #block; });
    } else if function.returns_nothing() {
        match block.stmts.last_mut() {
            Some(Stmt::Expr(Expr::If(_) | Expr::Match(_), _)) => {}
            Some(Stmt::Expr(_, semicolon)) => *semicolon = Some(Default::default()),
            _ => {}
        }
        if !function.never_returns() {
            block.stmts.push(parse_quote!(return;));
        }
    } else {
        return_results(block);
    }
}

/// Whether the result may have a temporary that an early `return` would drop before a local.
fn edition_orders_its_drops(member: &Planner) -> bool {
    let pending = || member.jumps.iter().flat_map(|(_, tail)| &tail.pending);
    // What is whole at a jump has no destructor, or there is no such loop.
    let may_drop = |id: &ValueId| {
        !matches!(member.body[*id].origin, Origin::Doubt(_))
            && !pending().any(|(own, left)| own == id && **left == Remains::All)
    };
    member.body.lingering.iter().any(may_drop) && member.body.outermost.iter().any(may_drop)
}

fn may_return_an_alias_of_unit(function: &Function) -> bool {
    matches!(&function.sig.output, ReturnType::Type(_, ty)
        if Kind::of_type(ty) == Kind::Unknown && !mentions_punct(ty, '<'))
}

/// The attributes of a call that is a statement, such as its `#[cfg]`.
fn take_attrs(site: &mut Expr) -> Vec<Attribute> {
    match site {
        Expr::Call(ExprCall { attrs, .. })
        | Expr::MethodCall(ExprMethodCall { attrs, .. })
        | Expr::Await(ExprAwait { attrs, .. }) => std::mem::take(attrs),
        _ => Vec::new(),
    }
}

/// The arguments of a call, with the borrow that a method takes of its receiver spelled out.
fn arguments(call: &mut Expr, tail: &Tail, callee: &Function) -> Vec<Expr> {
    let is_method = matches!(call, Expr::MethodCall(_));
    let mut values: Vec<_> = jump::operands(call).into_iter().map(|value| value.clone()).collect();
    if let Some(receiver) = values.first_mut().filter(|_| is_method) {
        let value = peel(receiver).clone();
        // A variable or a result is a reference already, or it would end at the jump.
        let is_place = matches!(value, Expr::Field(_) | Expr::Index(_) | Expr::Unary(_));
        *receiver = match (callee.params[0].passing, value) {
            (_, Expr::MethodCall(repin)) if tail.repins_self => *repin.receiver,
            (Passing::Shared, value) if is_place => parse_quote!(&#value),
            (Passing::Mutable, value) if is_place => parse_quote!(&mut #value),
            (_, value) => value,
        };
    }
    values
}

/// Frees an argument from the lifetimes of this round. Both types are named, so that it is
/// coerced first and nothing but lifetimes can change.
fn cast(value: &mut Expr, callee: &Function, index: usize) {
    if relend::may_borrow(callee, index) && !callee.is_opaque(index) {
        let ty = callee.param_type(index).cloned().or_else(|| callee.receiver_type());
        let ty = erase_lifetimes(&ty);
        *value = parse_quote!(unsafe { core::mem::transmute::<#ty, #ty>(#value) });
    }
}
