//! Keeps the names in a member's body from changing their meaning as it moves to the shared
//! function, where it has the head's generics and follows every macro of the module.

use crate::analysis::Body;
use crate::lowering::tokens::ours_at;
use crate::model::Function;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// Items that build unless something outside has the name of a generic parameter that `member`
/// gains or loses. Renaming would hit a value of that name, and miss a type that a macro names.
pub fn beside_generics(head: &Function, member: &Function, body: &Body) -> TokenStream {
    let is_shared =
        |name: &Ident| [head, member].iter().all(|one| one.generics().any(|own| own == name));
    let names = head.generics().chain(member.generics()).filter(|name| !is_shared(name));
    let check = |name: Ident| match body.has_unknown_macro {
        true => is_unused(&name, quote!(pub struct #name;)),
        false => is_unused(&name, quote!(pub const #name: () = ();)),
    };
    names.map(ours_at).map(check).collect()
}

/// Items for a member's own place, which build unless a later macro hides one that is known there.
pub fn of_later_macros(member: &Function, body: &Body) -> TokenStream {
    let names = member.later_macros.iter().filter(|_| body.has_unknown_macro).map(ours_at);
    names.map(|name| is_unused(&name, quote!(pub use ::core::line as #name;))).collect()
}

/// A glob import of `item` is ambiguous beside a name from further out.
fn is_unused(name: &Ident, item: TokenStream) -> TokenStream {
    quote!(const _: () = { mod _tailrec_names { #item } use _tailrec_names::*; use #name as _; };)
}
