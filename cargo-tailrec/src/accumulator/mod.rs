//! Rewrites `n * fact(n - 1)` and its kin so that the work comes before the call.

mod operation;
mod results;

use crate::recursion::{Recursion, end_of};
use operation::Primitive;
use quote::quote;
use results::Rewriter;
use syn::{Expr, FnArg, Ident, ImplItemFn, ReturnType, Type, Visibility, parse_quote};
use tco_macro_core::analysis::{Analysis, Position};
use tco_macro_core::lowering::readable::Names;
use tco_macro_core::model::{Function, Group, Home};

/// A function split in two: a helper with one more parameter, and an entry that starts it off.
pub struct Accumulated<'a> {
    pub helper: Recursion<'a>,
    pub operation: &'static str,
    /// `None` unless the result is a primitive: nothing says what another type's operators do.
    pub start: Option<Start>,
}

pub struct Start {
    pub entry: ImplItemFn,
    /// The accumulator's first value.
    pub identity: Expr,
    /// What has to hold for the results to stay the same.
    pub assumptions: Vec<&'static str>,
}

impl<'a> Accumulated<'a> {
    /// `None` unless the rewrite leaves every recursive call a tail call.
    pub fn new(recursion: &Recursion<'a>, group: &Group, analysis: &Analysis) -> Option<Self> {
        let ([original], [function]) = (&recursion.functions[..], &group.functions[..]) else {
            return None;
        };
        let ReturnType::Type(_, result) = &original.sig.output else { return None };
        let body = &analysis.bodies[0];
        let calls = body.calls.iter().filter(|call| {
            !matches!(call.position, Position::OnStack) && !recursion.is_namesake(call)
        });
        let names = Names::of([quote!(#original)]);
        let (name, acc) = (names.fresh(&format!("{}_acc", function.name)), names.fresh("acc"));

        let mut helper = original.clone();
        let primitive = Primitive::of(result);
        let rewriter = Rewriter::new(calls.map(end_of).collect(), &name, &acc, primitive.as_ref());
        let outcome = rewriter.rewrite(&mut helper.block, function.receiver().is_some())?;
        declare(&mut helper, &name, &acc, result);

        let mut helper = recursion.with_function(helper);
        let (helper_group, helper_analysis) = helper.analyse();
        if !helper_analysis.diagnostics(&helper_group).is_empty() {
            return None;
        }
        let start = primitive.and_then(|primitive| {
            let identity = outcome.operation.identity(&primitive)?;
            let assumptions = [
                outcome.operation.caveat(&primitive),
                outcome.moves_work.then_some(
                    "the operand after the call can just as well be evaluated before it",
                ),
                body.has_unknown_macro.then_some("no macro in the body hides a `return`"),
            ];
            let mut entry = original.clone();
            entry.sig = names.forwarding(function);
            entry.block = first_call(function, &group.home, &names, &name, &identity);
            Some(Start {
                entry,
                identity,
                assumptions: assumptions.into_iter().flatten().collect(),
            })
        });
        Some(Accumulated { helper, operation: outcome.operation.name(), start })
    }
}

impl Start {
    /// Makes the helper's loop a function in its own right, with the accumulator as a local.
    pub fn absorb(&self, looped: &mut syn::ItemFn) {
        let mut inputs = Vec::from_iter(std::mem::take(&mut looped.sig.inputs));
        let at = usize::from(matches!(inputs[0], FnArg::Receiver(_)));
        let (acc, identity) = (inputs.remove(at), &self.identity);
        looped.block.stmts.insert(0, parse_quote!(let #acc = #identity;));
        looped.sig.inputs.extend(inputs);
        looped.sig.ident = self.entry.sig.ident.clone();
        looped.vis = self.entry.vis.clone();
    }
}

/// The accumulator comes first, so that its operand is evaluated before an argument can move.
fn declare(helper: &mut ImplItemFn, name: &Ident, acc: &Ident, ty: &Type) {
    let at = usize::from(helper.sig.receiver().is_some());
    helper.sig.inputs.insert(at, parse_quote!(#acc: #ty));
    helper.sig.ident = name.clone();
    helper.vis = Visibility::Inherited;
}

fn first_call(
    function: &Function,
    home: &Home,
    names: &Names,
    helper: &Ident,
    identity: &Expr,
) -> syn::Block {
    let owner = match (function.receiver(), home) {
        (Some(_), _) => quote!(self.),
        (None, Home::Impl(_)) => quote!(Self::),
        (None, _) => quote!(),
    };
    let first = usize::from(function.receiver().is_some());
    let arguments = (first..function.params.len()).map(|index| names.argument(function, index));
    let generics = function.generics();
    let turbofish = function.generics().next().map(|_| quote!(::<#(#generics),*>));
    let call = quote!(#owner #helper #turbofish(#identity, #(#arguments),*));
    if function.is_unsafe() { parse_quote!({ unsafe { #call } }) } else { parse_quote!({ #call }) }
}
