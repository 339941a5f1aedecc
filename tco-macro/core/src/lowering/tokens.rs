//! Generated names, and the few shapes of code that every part of lowering writes.

use crate::syntax::name_of;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use std::fmt::Display;
use syn::Lifetime;

/// A span that errors show at the user's token, but that lints know to be ours.
pub fn at(user: Span) -> Span {
    Span::call_site().located_at(user)
}

/// The prefix keeps it apart from the user's names; hygiene would not cover constants.
pub fn local(name: impl Display) -> Ident {
    Ident::new(&format!("_tailrec_{name}"), Span::call_site())
}

pub fn label(name: impl Display) -> Lifetime {
    Lifetime { apostrophe: Span::call_site(), ident: local(name) }
}

/// Code that is type-checked, but neither borrow-checked nor compiled, and trips no lint.
pub fn dead(code: TokenStream) -> TokenStream {
    if code.is_empty() { code } else { quote!(if false && loop {} { #code }) }
}

/// The same name, with a span that keeps lints away. Only its own span gives `$crate` a meaning.
pub fn ours(name: &Ident) -> Ident {
    let mut name = name.clone();
    if name != "$crate" {
        name.set_span(Span::call_site());
    }
    name
}

/// The same name, shown at its place in errors.
pub fn ours_at(name: &Ident) -> Ident {
    respanned(name, at(name.span()))
}

/// It is made raw where it can be, since the edition of `span` may have it for a keyword.
pub fn respanned(name: &Ident, span: Span) -> Ident {
    match name_of(name).as_str() {
        "self" | "Self" | "super" | "crate" | "$crate" | "_" => name.clone(),
        text => Ident::new_raw(text, span),
    }
}
