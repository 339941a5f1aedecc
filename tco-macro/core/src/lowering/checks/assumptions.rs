//! Makes the build fail if a name does not mean what the analysis took it to.

use super::Checks;
use super::handles::typed_like;
use super::standard::is_standard;
use crate::analysis::macros::Known;
use crate::analysis::{Assumption, Constructor, Kind, NameScope, Style};
use crate::lowering::tokens::{at, dead, ours_at};
use crate::options::Destructors;
use crate::syntax::{NodeId, is_all_capitals, last_ident};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

impl Checks<'_> {
    pub(super) fn prove_assumptions(&mut self) {
        let member = self.member;
        let checks_destructors = member.planner.destructors == Destructors::Reject;
        for assumption in self.body.assumptions.iter().filter(|_| !member.planner.jumps.is_empty())
        {
            // The shape of the loop relies on these too.
            let is_structural = matches!(
                assumption,
                Assumption::Primitive(..)
                    | Assumption::NotHidden(..)
                    | Assumption::NotImported(..)
                    | Assumption::BoxPin(..)
                    | Assumption::StandardStatement(..)
                    | Assumption::Macro(_, Known::Constant, _)
            );
            if checks_destructors || is_structural {
                self.prove(assumption);
            }
        }
    }

    fn prove(&mut self, assumption: &Assumption) {
        let support = self.support;
        match assumption {
            Assumption::Primitive(scope, name) => {
                let class = match Kind::of_name(name) {
                    Kind::Integer => quote!(integer),
                    Kind::OtherScalar => quote!(other_scalar),
                    _ => quote!(text),
                };
                self.place(*scope, quote!(let _ = #support::#class::<#name>;));
            }
            Assumption::Variable(scope, name) => self.place(*scope, dead(is_no_constant(name))),
            Assumption::NotHidden(scope, name) => self.place(*scope, dead(is_variable(name))),
            // Unlike a call, an import finds a name from a glob or a macro ambiguous beside one
            // further out.
            Assumption::NotImported(scope, name) => {
                let name = ours_at(name);
                self.place(*scope, quote!({ use #name as _; }));
            }
            Assumption::Visible(variable, name) => {
                let proof = is_variable(name);
                self.at_declaration(*variable, quote!({ #proof }))
            }
            Assumption::BoxPin(scope, path) => {
                let proof = quote! {
                    extern crate alloc as _tailrec_alloc;
                    #support::same(&_tailrec_alloc::boxed::Box::<()>::pin, &#path);
                };
                self.place(*scope, dead(proof));
            }
            Assumption::Macro(scope, known, mac) => {
                self.place(*scope, dead(is_standard(support, *known, mac)));
            }
            Assumption::DeclaresNothing(stmt, name) | Assumption::StandardStatement(stmt, name) => {
                self.confine(*stmt, name)
            }
            Assumption::MacroDiverges(mac) => {
                self.edits.bare.insert(*mac);
                self.edits.wrap_macro(*mac, diverges);
            }
            Assumption::CallDiverges(call) => {
                self.edits.bare.insert(*call);
                self.edits.wrap(*call, |call| diverges(quote!(#call)));
            }
            // A labelled block allows no bare exit, and hygiene keeps the macro from the labels.
            Assumption::StaysInLoop(mac) => {
                let exit = self.new_label();
                self.edits.wrap_macro(*mac, move |mac| quote!((#exit: { (#mac) })));
            }
            Assumption::SliceMethod(call, kind) => {
                let sample = if *kind == Kind::Integer { quote!(0_usize) } else { quote!(true) };
                let exit = self.new_label();
                self.edits.wrap(*call, move |call| typed_like(call, sample, &exit));
            }
            Assumption::OptionMethod(call) => self.no_namesake_on_option(*call),
            Assumption::Function { call, stmt } => {
                let (handle, confine) = (self.new_handle(), self.confinement(*stmt));
                // With a tap, a call that never returns leaves nothing unreachable.
                let tap = self.tap(&handle, *call);
                self.edits.wrap(*call, move |call| confine(tap(call)));
            }
        }
    }

    fn place(&mut self, scope: NameScope, proof: TokenStream) {
        match scope {
            Some(stmt) => self.edits.before.entry(stmt).or_default().extend(proof),
            None => self.placed.finale.extend(proof),
        }
    }

    /// Beside a stand-in that also takes `&self`, a namesake makes the call ambiguous.
    fn no_namesake_on_option(&mut self, call: NodeId) {
        let exit = self.new_label();
        self.edits.change(call, move |expr| {
            let Expr::MethodCall(call) = expr else { return };
            let name = ours_at(&call.method);
            let copy = quote!({
                trait WriteTheCallAsAPath { fn #name<R>(&self) -> R { loop {} } }
                impl<T> WriteTheCallAsAPath for ::core::option::Option<T> {}
                #call
            });
            *expr = Expr::Verbatim(typed_like(call, copy, &exit));
        });
    }
}

/// A pattern cannot bind the name of a constant, a static or a variant.
fn is_no_constant(name: &Ident) -> TokenStream {
    let name = ours_at(name);
    quote!(let ref #name = ();)
}

/// A function has no address of this kind.
fn is_variable(name: &Ident) -> TokenStream {
    let is_no_constant = is_no_constant(name);
    quote!(let _tailrec_address = &raw const #name; #is_no_constant)
}

fn diverges(code: TokenStream) -> TokenStream {
    quote!(({ let false = true else { #code; }; loop {} }))
}

/// What looks like a unit variant of type `ty` may be a constant with something in it. A `const`
/// block goes by the value, not the type, and refuses to drop that.
pub(super) fn is_empty(support: &TokenStream, ty: &Ident, variant: &Constructor) -> TokenStream {
    let (path, name) = (&variant.path, last_ident(&variant.path.path));
    let mut value =
        quote_spanned!(at(name.span())=> let mut _tailrec_unit = #path; _tailrec_unit = #path;);
    if variant.style == Style::UnitValue {
        return quote!(#ty.is(const { #value _tailrec_unit }););
    }
    // One letter may well be a variable. Bound again here, it passes if it is `Copy`.
    if path.path.is_ident(name) && is_all_capitals(name) {
        let tie = dead(quote!(#support::same(_tailrec_seen, &_tailrec_unit);));
        value = quote! {
            let _tailrec_seen: &_ = #support::any();
            let #path = *_tailrec_seen else { loop {} };
            #value #tie
        };
    }
    quote!(#support::same(&const { #value _tailrec_unit }, #ty.place());)
}
