//! Whether method lookup on a receiver arrives at the function, with no namesake on the way.

use crate::analysis::Call;
use crate::lowering::tokens::at;
use crate::model::{Function, Passing};
use crate::syntax::{bare_ident, is_capitalised, peel};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, ExprField, ExprIndex, Index, UnOp};

/// What method lookup of `callee` finds, on what `reference` points to.
pub(super) fn lookup(
    support: &TokenStream,
    call: &Call,
    callee: &Function,
    reference: &Ident,
) -> TokenStream {
    let (own, span) = (callee.erased_receiver_type(), call.extent.first);
    let start = quote!(#support::lookup::<#own, _, _, _>(#reference, 0));
    quote_spanned!(at(span)=> (#start).arrival())
}

/// A reference to a receiver, for dead code. Even there, `&` of a packed field is an error.
pub fn reference_to(support: &TokenStream, receiver: &Expr) -> TokenStream {
    fn is_place(expr: &Expr) -> bool {
        match peel(expr) {
            Expr::Field(ExprField { base, .. }) | Expr::Index(ExprIndex { expr: base, .. }) => {
                is_place(base)
            }
            Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
            _ => bare_ident(expr).is_some_and(|name| !is_capitalised(name)),
        }
    }
    match peel(receiver) {
        Expr::Field(_) if is_place(receiver) => quote!(#support::referent(&raw const (#receiver))),
        _ => quote!(&(#receiver)),
    }
}

/// Calls a stand-in for the method on each receiver in `_tailrec_trail`, a `WithinReach::Trail`.
/// A real method there either wins, or makes the call ambiguous.
pub fn namesake_probes(
    support: &TokenStream,
    call: &Call,
    callee: &Function,
    arguments: &[TokenStream],
) -> TokenStream {
    let span = at(call.extent.first);
    let name = Ident::new_raw(&callee.name, span);
    let types: Vec<_> = (0..arguments.len()).map(|index| format_ident!("A{index}")).collect();
    let stand_in = |supertrait, receiver, bound| {
        quote! {
            trait AnotherMethodComesFirstSoWriteTheSelfCallAsAPath #supertrait {
                fn #name<#(#types),*>(#receiver, #(_: #types),*) -> #support::Unclaimed { loop {} }
            }
            impl<T #bound> AnotherMethodComesFirstSoWriteTheSelfCallAsAPath for T {}
        }
    };
    let probe = quote_spanned!(span=> .#name(#(#arguments),*));
    let passing = callee.params[0].passing;

    // A stand-in that lookup tries last lets the real method win, and the error be ours. One probe
    // would cover a pointer, but on a `&mut` this stand-in is found first.
    let last = stand_in(quote!(), quote!(&mut self), quote!(: ?::core::marker::Sized));
    let field = |index| Index { index, span };
    let (shared, exclusive) = ([0, 2, 4].map(field), [1, 3, 5].map(field));
    let borrowed =
        (passing == Passing::Mutable).then(|| quote_spanned!(span=> _tailrec_trail.7 #probe));
    let mut results = quote_spanned! {span=> {
        #last
        (#(
            (*_tailrec_trail.#exclusive) #probe,
            _tailrec_trail.#shared #probe,
            _tailrec_trail.#exclusive #probe,
        )* #borrowed)
    }};
    // Where our own method would come before that, the stand-in has to be tried first.
    if passing.is_reference() {
        let first = stand_in(quote!(: ::core::marker::Sized), quote!(self), quote!());
        results = quote_spanned!(span=> (#results, { #first _tailrec_trail.6 #probe }));
    }
    quote_spanned! {span=>
        let _tailrec_first = #results;
        #support::no_namesake(_tailrec_first);
    }
}
