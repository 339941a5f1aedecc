//! Whether method lookup on a receiver arrives at the function, with no namesake on the way.

use super::Checks;
use crate::analysis::Call;
use crate::lowering::tokens::at;
use crate::model::Passing;
use crate::syntax::erase_lifetimes;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

impl Checks<'_> {
    /// Where method lookup goes from a receiver of type `receiver`.
    pub(super) fn trail(&self, call: &Call, receiver: &impl ToTokens) -> TokenStream {
        let support = self.support;
        let own = self.callee(call).receiver_type().map(|own| erase_lifetimes(&own));
        let own = quote!(#support::Ty::<#own>::NEW);
        quote!(#support::lookup(#receiver, #own, #own.referent()).trail())
    }

    /// Calls a stand-in for the method at each step that lookup takes before it finds ours.
    /// A real method at that step either wins, or makes the call ambiguous.
    pub(super) fn namesake_probes(&self, call: &Call) -> TokenStream {
        let (support, callee) = (self.support, self.callee(call));
        let span = at(call.extent.first);
        let name = Ident::new_raw(&callee.name, span);
        let units = vec![quote!(_: ()); callee.params.len() - 1];
        let arguments: Vec<_> =
            callee.params[1..].iter().map(|_| quote!(#support::any())).collect();
        let probe = |step: TokenStream, way: &str| {
            let way = Ident::new(way, span);
            quote_spanned!(span=>
                let _tailrec_first = _tailrec_trail.#step.#way(#support::Unclaimed).#name(#(#arguments),*);
                #support::no_namesake(_tailrec_first);
            )
        };
        let pointers = (0..3).map(syn::Index::from).flat_map(|index| {
            ["by_value", "by_ref", "by_mut"].map(|way| probe(quote!(pointers.#index), way))
        });
        let passing = callee.params[0].passing;
        let before_mut = (passing == Passing::Mutable).then(|| probe(quote!(borrowed), "by_ref"));
        let before_ref = passing.is_reference().then(|| probe(quote!(borrowed), "by_value"));
        let stand_in = |receiver: TokenStream| {
            quote! {
                trait AnotherMethodComesFirstSoWriteTheSelfCallAsAPath: ::core::marker::Sized {
                    fn #name(#receiver, #(#units),*) -> #support::Unclaimed { #support::any() }
                }
                impl<T> AnotherMethodComesFirstSoWriteTheSelfCallAsAPath for T {}
            }
        };
        // A stand-in that lookup tries last lets the real method win, and the error be ours.
        // Where our own method would come before that, it has to be tried first.
        let (last, first) =
            (stand_in(quote!(&mut self)), before_ref.is_some().then(|| stand_in(quote!(self))));
        let within_reach = quote_spanned!(span=> #support::within_reach(_tailrec_trail.reach););
        quote!(#within_reach { #last #(#pointers)* #before_mut } { #first #before_ref })
    }
}
