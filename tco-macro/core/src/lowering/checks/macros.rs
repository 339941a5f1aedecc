//! Makes sure that a macro leaves nothing in the frame, by using it where it could not.

use super::Checks;
use crate::diagnostic::Fault;
use crate::lowering::tokens::dead;
use crate::syntax::NodeId;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

impl<'a> Checks<'a> {
    /// As an expression, a macro cannot declare anything.
    pub(super) fn confine(&mut self, stmt: NodeId, name: &Ident) {
        // Only this lint can carry our advice beside the compiler's own error.
        let advice = Fault::statement_macro_advice(name);
        let lint = quote!(#[deny(semicolon_in_expressions_from_macros, reason = #advice)]);
        self.edits.confined.insert(stmt, lint);
    }

    /// Lets the borrow checker show that the `let` extends no temporary of the macro. It cannot do
    /// that for one behind a raw pointer.
    pub(super) fn confine_initialiser(&mut self, mac: NodeId, stmt: NodeId, span: Span) {
        let (handle, confine) = (self.new_handle(), self.confinement(stmt));
        let tap = self.tap(&handle, mac);
        self.edits.wrap_macro(mac, move |mac| confine(tap(&quote!((#mac)))));
        let rejection =
            self.reject_if(quote!(#handle.is_raw_pointer()), &Fault::PointerFromMacro, span);
        self.placed.finale.extend(dead(rejection));
    }

    /// A wrapper for a value in the `let`, whose borrows then have to outlast that statement.
    pub(super) fn confinement(
        &mut self,
        stmt: NodeId,
    ) -> impl Fn(TokenStream) -> TokenStream + use<'a> {
        let (support, borrows) = (self.support, self.new_label().ident);
        let declaration = quote!(let mut #borrows = ::core::marker::PhantomData;);
        self.edits.before.entry(stmt).or_default().extend(declaration);
        let kept = quote!(if false { #support::borrows_of((#borrows,)); });
        self.edits.after.entry(stmt).or_default().extend(kept);
        move |value| quote!(#support::confine(#value, &mut #borrows))
    }
}
