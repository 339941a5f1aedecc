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
        let call_on =
            |receiver: TokenStream| quote_spanned!(span=> #receiver.#name(#(#arguments),*));
        let demand = |results: TokenStream| {
            quote_spanned! {span=>
                let _tailrec_first = #results;
                #support::no_namesake(_tailrec_first);
            }
        };
        let stand_in = |receiver: TokenStream, bound: TokenStream| {
            let signature = quote!(fn #name(#receiver, #(#units),*) -> #support::Unclaimed);
            quote! {
                trait AnotherMethodComesFirstSoWriteTheSelfCallAsAPath { #signature; }
                impl<T: #bound> AnotherMethodComesFirstSoWriteTheSelfCallAsAPath for T {
                    #signature { #support::Unclaimed }
                }
            }
        };
        let pointers = (0..3).map(syn::Index::from).map(|index| {
            let step = quote!(_tailrec_trail.pointers.#index);
            let calls = [quote!((*#step.by_mut())), quote!(#step.by_ref()), quote!(#step.by_mut())]
                .map(call_on);
            quote!((#(#calls),*))
        });
        let mut probes = demand(quote!((#(#pointers),*)));
        let passing = callee.params[0].passing;
        if passing == Passing::Mutable {
            probes.extend(demand(call_on(quote!(_tailrec_trail.borrowed.by_ref()))));
        }
        // A stand-in that lookup tries last lets the real method win, and the error be ours.
        // Where our own method would come before that, the stand-in has to be tried first.
        let last = stand_in(quote!(&mut self), quote!(?::core::marker::Sized));
        let by_value = passing.is_reference().then(|| {
            let first = stand_in(quote!(self), quote!());
            let probe = demand(call_on(quote!(_tailrec_trail.borrowed.ty().sized().value())));
            quote!({ #first #probe })
        });
        quote_spanned! {span=>
            #support::within_reach(_tailrec_trail.reach);
            { #last #probes }
            #by_value
        }
    }
}
