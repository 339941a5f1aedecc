//! Names the very function that a jump would run, to compare with what a call reaches.

use super::Checks;
use crate::analysis::{Call, ValueId};
use crate::lowering::signature::argument_name;
use crate::lowering::tokens::{at, local};
use crate::model::ImplKind;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ReturnType;

impl Checks<'_> {
    /// `name` with the caller's generic arguments.
    fn instantiate(&self, name: &Ident, call: &Call) -> TokenStream {
        let mut name = name.clone();
        name.set_span(at(call.extent.first));
        let generics = self.member.function.generics_for(self.callee(call));
        let fits = generics.len() == self.callee(call).generics().count();
        if generics.is_empty() || !fits { quote!(#name) } else { quote!(#name::<#(#generics),*>) }
    }

    /// What the name leads to in an `impl`: an inherent method before a trait's.
    pub(super) fn by_name(&self, call: &Call) -> TokenStream {
        let instance = self.instantiate(&self.callee(call).sig.ident, call);
        quote!(Self::#instance)
    }

    /// An expression for the instance of the callee that a jump would run.
    pub(super) fn exact(&mut self, call: &Call) -> TokenStream {
        let (function, callee) = (self.member.function, self.callee(call));
        let name = self.member.trap.alias(call.callee).unwrap_or(&callee.sig.ident);
        let instance = self.instantiate(name, call);
        let path = match self.impl_kind() {
            Some(ImplKind::Trait(own)) => quote!(<Self as #own>::#instance),
            Some(_) => self.by_name(call),
            None => instance,
        };
        let is_unseen = matches!(self.impl_kind(), Some(ImplKind::Unseen));
        if !is_unseen && !(0..callee.params.len()).any(|index| callee.is_opaque(index)) {
            return path;
        }
        let opaque = function.opaque();
        let opaque: Vec<_> = opaque.map(|index| self.handle(ValueId(index))).collect();
        let support = self.support;
        let settled = self.settle(
            call,
            quote!(#support::any()),
            opaque.iter().map(|handle| quote!(#handle.value())),
        );
        quote!({ let _tailrec_exact = #path; #settled _tailrec_exact })
    }

    /// The same at a jump, where the test at entry may have named it already.
    pub(super) fn exact_at_jump(&mut self, call: &Call) -> TokenStream {
        if self.is_gated { quote!(_tailrec_exact) } else { self.exact(call) }
    }

    /// A dead call of `_tailrec_exact` that tells inference what a path cannot: the types behind
    /// `impl Trait`, and the generic arguments of a trait that the attribute cannot see.
    fn settle(
        &self,
        call: &Call,
        receiver: TokenStream,
        mut opaque: impl Iterator<Item = TokenStream>,
    ) -> TokenStream {
        let (support, callee) = (self.support, self.callee(call));
        let is_own = call.callee == self.member.index;
        let argument = |index| match callee.param_type(index) {
            _ if index == 0 && callee.receiver().is_some() => receiver.clone(),
            _ if callee.is_opaque(index) => {
                opaque.next().unwrap_or_else(|| quote!(#support::any()))
            }
            Some(ty) if is_own => quote!(#support::any::<#ty>()),
            _ => quote!(#support::any()),
        };
        let arguments = (0..callee.params.len()).map(argument);
        let called = quote!(_tailrec_exact(#(#arguments),*));
        let is_named = is_own
            && !callee.returns_impl_trait()
            && !callee.never_returns()
            && callee.sig.asyncness.is_none();
        match &callee.sig.output {
            ReturnType::Type(_, result) if is_named => quote!(let _: #result = #called;),
            _ => quote!(let _ = #called;),
        }
    }

    /// A method cannot see whether it is a trait's, behind an inherent method of its name.
    /// Only the names of types tell, and they are not constants yet.
    pub(super) fn test_at_entry(&mut self, call: &Call) {
        let (support, function) = (self.support, self.member.function);
        let (is_own, by_name) = (local("is_own"), self.by_name(call));
        let opaque = function.opaque();
        let opaque = opaque.map(|index| argument_name(function, index)).map(|name| quote!(#name));
        let receiver = function.erased_receiver_type();
        let receiver =
            quote_spanned!(at(call.extent.first)=> #support::same_receiver::<#receiver, _>());
        let settled = self.dead_and_unsafe(self.settle(call, receiver, opaque));
        self.placed.entry.extend(quote! {
            let _tailrec_exact = #by_name;
            #settled
            let #is_own = #support::reaches_itself(_tailrec_exact, || ());
        });
    }
}
