//! Code that builds only if a macro with a standard name is the standard one, or is as harmless.

use crate::analysis::macros::Known;
use crate::lowering::tokens::{at, ours_at, respanned};
use crate::syntax::last_ident;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Macro;

pub(super) fn is_standard(support: &TokenStream, known: Known, mac: &Macro) -> TokenStream {
    let (path, poll) = (&mac.path, quote!(::core::task::Poll));
    match known {
        // A constant can neither run a destructor nor see the frame.
        Known::Constant if last_ident(path) == "thread_local" => quote!(const { #mac; };),
        Known::Constant => quote!(const { let _ = #mac; };),
        // Crates have their own copies of these two.
        Known::Matches => {
            on_sample(quote!((_tailrec_input: u8) -> bool), |input| quote!(#path!(#input, 0)))
        }
        Known::Ready => on_sample(
            quote!((_tailrec_input: #poll<u8>) -> #poll<u8>),
            |input| quote!(#poll::Ready(#path!(#input))),
        ),
        Known::OnStack => is_in_module(mac, quote!(#support::standard)),
        Known::Print | Known::Dbg => is_from(mac, quote!(std), quote!()),
        Known::Format | Known::Vec => is_from(mac, quote!(alloc), quote!()),
        Known::Pin => is_from(mac, quote!(core), quote!(pin::)),
        Known::AddrOf => is_from(mac, quote!(core), quote!(ptr::)),
        _ => is_from(mac, quote!(core), quote!()),
    }
}

/// In a `const fn` of its own, a macro can run no destructor and leave no loop. It has to evaluate
/// its input too, or a variable stays without a value.
fn on_sample(
    signature: TokenStream,
    invoke: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let invocation = invoke(quote!({
        _tailrec_evaluated = ();
        _tailrec_input
    }));
    quote! {
        const fn _tailrec_sample #signature {
            let _tailrec_evaluated;
            let _tailrec_result = #invocation;
            let _tailrec_used = _tailrec_evaluated;
            _tailrec_result
        }
    }
}

fn is_from(mac: &Macro, krate: TokenStream, module: TokenStream) -> TokenStream {
    let (name, alias) = (ours_at(last_ident(&mac.path)), alias(mac));
    let is_same = is_in_module(mac, quote!(_tailrec_standard));
    // The enum hides a module of the same name, such as `vec`.
    quote! {
        mod _tailrec_standard {
            mod any { extern crate #krate as origin; pub use origin::#module #name as #alias; }
            pub(super) use any::*;
            enum #alias {}
        }
        #is_same
    }
}

/// A macro from a glob import is ambiguous beside one from further out, unless they are the same.
fn is_in_module(mac: &Macro, module: TokenStream) -> TokenStream {
    // With the user's own span, an import would find a variable of that name.
    let apart = |name: &Ident| respanned(name, Span::mixed_site().located_at(name.span()));
    let (mut path, alias) = (mac.path.clone(), alias(mac));
    path.segments.last_mut().into_iter().for_each(|last| last.ident = apart(&last.ident));
    quote! {
        use #path as #alias;
        { use #module::*; use #alias as _; }
    }
}

/// The compiler says that this name is ambiguous, so the name carries the advice.
fn alias(mac: &Macro) -> Ident {
    let span = at(last_ident(&mac.path).span());
    Ident::new("tailrec_needs_the_standard_macro_or_a_path_to_yours", span)
}
