//! Replaces one tail call: evaluate the arguments, store them, and go on at the callee.
//!
//! The call itself stays, on a path that is never taken unless it reaches another function.
//! It keeps the types, the borrows and the user's warnings as they were.

use super::arguments::{Argument, Way};
use super::checks::{CheckedJump, Gate, namesake_probes, own_handles, reference_to};
use super::member::Member;
use super::tokens::{dead, local};
use crate::analysis::{Call, Certainty, Tail};
use crate::model::{Function, Passing};
use crate::syntax::{is_value, peel_mut};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

pub(super) struct Jump<'a> {
    pub member: &'a Member<'a>,
    pub call: &'a Call,
    pub tail: &'a Tail,
    pub checked: CheckedJump,
}

impl Jump<'_> {
    pub fn callee(&self) -> &Function<'_> {
        &self.member.lowering.group.functions[self.call.callee]
    }

    /// `site` is the call, or the `.await` around it.
    pub fn replace(self, site: &mut Expr) -> TokenStream {
        let original = (self.call.certainty == Certainty::ByType).then(|| site.to_token_stream());
        let call = call_in(site);
        let (function, method) = match &*call {
            Expr::MethodCall(syn::ExprMethodCall { method, turbofish, .. }) => {
                (quote!(Self::#method #turbofish), Some(quote!(#method #turbofish)))
            }
            Expr::Call(call) => (call.func.to_token_stream(), None),
            _ => Default::default(),
        };
        let mut arguments = Vec::new();
        for (position, operand) in operands(call).into_iter().enumerate() {
            let way = self.way(position);
            let expr = match &way {
                Way::Stays => operand.clone(),
                Way::Direct(variable) | Way::Temporary(variable) => {
                    std::mem::replace(operand, Expr::Verbatim(quote!(#variable)))
                }
            };
            arguments.push(Argument { expr, way });
        }
        match method.zip(original) {
            Some((method, original)) => {
                self.through_lookup(&function, &method, arguments, original)
            }
            None => self.through_path(&function, &arguments, site),
        }
    }

    /// A call by a path, or on `self`.
    fn through_path(
        &self,
        function: &TokenStream,
        arguments: &[Argument],
        call: &Expr,
    ) -> TokenStream {
        let support = &self.member.lowering.support;
        let CheckedJump { before, after, gate, .. } = &self.checked;
        let declarations = self.declarations(arguments);
        let values = arguments.iter().map(Argument::value);
        let tie = self.needs_inference(arguments).then(|| self.name_callee(function, values));
        let fallback = match (call, gate) {
            (Expr::Await(awaited), Gate::Always) => {
                let future = &awaited.base;
                quote!(#support::output(#future))
            }
            _ => call.to_token_stream(),
        };
        let choice = gate.choose(support, self.store_and_go(arguments), fallback);
        let evaluated = self.evaluate(arguments, quote!(#after #choice));
        quote!({ #before #declarations #tie #evaluated })
    }

    /// A method call on another receiver. If lookup finds another method, only the call as it
    /// was written can adjust the receiver for it, so the jump has a copy of the arguments.
    fn through_lookup(
        &self,
        function: &TokenStream,
        method: &TokenStream,
        mut arguments: Vec<Argument>,
        original: TokenStream,
    ) -> TokenStream {
        let support = &self.member.lowering.support;
        let CheckedJump { before, lookup, after, gate, .. } = &self.checked;
        let (route, found, take) = (local("route"), local("receiver"), local("take"));
        let receiver = reference_to(support, &arguments[0].expr);
        let (adjusted, chosen) = self.adjust(&arguments[0]);
        let taking = chosen.as_ref().map(|_| quote!(let #take = #support::Take::NEW;));
        arguments[0].expr = Expr::Verbatim(adjusted);

        let declarations = self.declarations(&arguments);
        let values: Vec<_> = arguments.iter().map(Argument::value).collect();
        let rest = &values[1..];
        let probes = namesake_probes(support, self.call, self.callee(), rest);
        let tie = self.as_tail(quote!((*#found).#method(#(#rest),*)));
        let copy = own_handles(support, &receiver);
        let looked_up = dead(quote!(#copy let #found = #receiver; #lookup #probes #chosen #tie));
        let own = self.callee().erased_receiver_type();
        let routed = rest.iter().map(|value| quote!(#route.pass(#value)));
        let routed = std::iter::once(quote!(#support::any::<#own>())).chain(routed);
        let named = self.checked.names_callee.then(|| self.name_callee(function, routed));
        let jump = self.store_and_go(&arguments);
        let evaluated = self.evaluate(&arguments, quote!(#named #after #jump));
        let (choice, copy) =
            (gate.choose(support, evaluated, quote!()), own_handles(support, &original));
        quote!({ #before #taking #declarations #looked_up #choice #copy #original })
    }

    /// Borrows or takes a receiver as the call would, up to a deref coercion, and routes it.
    /// If that needs a `Take`, also returns the dead code that chooses it.
    fn adjust(&self, argument: &Argument) -> (TokenStream, Option<TokenStream>) {
        let (support, route, take) = (&self.member.lowering.support, local("route"), local("take"));
        let (receiver, passed, found) = (&argument.expr, argument.value(), local("receiver"));
        let variable = self.tail.arguments[0].variable;
        let own = variable.and_then(|id| self.member.function.params.get(id.0));
        let (found, no_place) = (quote!(#found), quote!(&()));
        let lend = |place: &TokenStream| {
            Some(quote!(#support::lender(#route, #place, &#passed).choose(&#take);))
        };
        // A `const fn` cannot call a trait's method to tell a reference from its target.
        let is_const = self.member.function.sig.constness.is_some();
        let shared = |reference, place| match is_const {
            true => (quote!(#route.pass(#reference)), None),
            false => (quote!(#take.from(#reference)), lend(place)),
        };
        match self.callee().params[0].passing {
            _ if self.tail.repins_self => {
                let (tapped, own) = (dead(quote!(let _ = #receiver;)), self.member.variable(0));
                (quote!(#route.pass({ #tapped #own })), None)
            }
            // Under a `&`, a `&mut` would be lent only for as long as it is itself kept.
            Passing::Shared if own.is_some_and(|own| own.passing == Passing::Mutable) => {
                shared(quote!(&*#receiver), &no_place)
            }
            Passing::Shared if is_value(receiver) && !is_const => shared(
                quote!({ use #support::Share as _; (#receiver).__tailrec_share() }),
                &no_place,
            ),
            Passing::Shared => shared(quote!(&(#receiver)), &found),
            Passing::Mutable if !is_const => {
                let routed = quote!((#receiver).__tailrec_reborrow(#take));
                (quote!({ use #support::Reborrow as _; #routed }), lend(&no_place))
            }
            Passing::Mutable if variable.is_some() || is_value(receiver) => {
                (quote!(#route.pass(&mut *(#receiver))), None)
            }
            Passing::Mutable => (quote!(#route.pass(&mut (#receiver))), None),
            Passing::RawPointer | Passing::Value => {
                let types = quote!(#support::type_of(#found), #support::type_of(&#passed));
                let chosen = quote!(#support::same(&#take, &#support::pair(#types).take()););
                (quote!(#route.pass(#take.from(#receiver))), Some(chosen))
            }
        }
    }

    /// A variable for the callee, and a dead call that gives it and the arguments their types.
    fn name_callee(
        &self,
        function: &TokenStream,
        values: impl Iterator<Item = TokenStream>,
    ) -> TokenStream {
        let callee = local("callee");
        let call = self.as_tail(quote!(#callee(#(#values),*)));
        let tie = dead(quote!(#callee = #function; #call));
        quote!(let #callee; #tie)
    }

    /// Uses the result of a call as the function's own.
    fn as_tail(&self, call: TokenStream) -> TokenStream {
        let support = &self.member.lowering.support;
        let result = if self.callee().sig.asyncness.is_some() {
            quote!(#support::output(#call))
        } else {
            call
        };
        if self.member.function.returns_nothing() {
            quote!(let _ = #result;)
        } else {
            quote!(return #result;)
        }
    }
}

/// The call at a site, inside any `Box::pin(..).await`.
pub fn call_in(site: &mut Expr) -> &mut Expr {
    let Expr::Await(awaited) = site else { return site };
    let is_boxed =
        !std::ptr::eq(crate::analysis::unboxed(&awaited.base), crate::syntax::peel(&awaited.base));
    match (peel_mut(&mut awaited.base), is_boxed) {
        (Expr::Call(boxing), true) => peel_mut(&mut boxing.args[0]),
        (future, _) => future,
    }
}

/// The receiver, if there is one, and the arguments.
pub fn operands(call: &mut Expr) -> Vec<&mut Expr> {
    match call {
        Expr::Call(call) => call.args.iter_mut().collect(),
        Expr::MethodCall(call) => {
            std::iter::once(&mut *call.receiver).chain(&mut call.args).collect()
        }
        _ => Vec::new(),
    }
}
