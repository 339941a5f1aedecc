//! Puts the hidden functions of cycles where the members can call them, and nothing else can.

use super::tokens::ours;
use crate::model::is_lint;
use crate::syntax::text_without_lifetimes;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, ImplItem, ItemImpl, Meta};

/// What goes beside the functions of a group.
#[derive(Default)]
pub struct Additions {
    pub items: TokenStream,
    pub(super) shared: Vec<Shared>,
    pub changes_signatures: bool,
}

/// The hidden function of a cycle.
pub(super) struct Shared {
    pub attrs: TokenStream,
    pub signature: TokenStream,
    /// The signature without `mut`, which a trait cannot declare.
    pub declaration: TokenStream,
    pub body: TokenStream,
}

/// A lint attribute for one of the two places that a member's code goes to. The lint that an
/// `expect` waits for comes in one of them only.
pub(super) fn divided(attr: &Attribute) -> Attribute {
    let mut attr = attr.clone();
    if let Meta::List(list) = &mut attr.meta {
        if list.path.is_ident("expect") {
            list.path = Ident::new("allow", Span::call_site()).into();
        }
    }
    attr
}

pub(super) fn helper_trait() -> Ident {
    Ident::new("_TailrecCycles", Span::call_site())
}

impl ToTokens for Shared {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Shared { attrs, signature, body, .. } = self;
        tokens.extend(quote!(#attrs #signature { #body }));
    }
}

impl Additions {
    /// The additions to a module.
    pub fn into_items(self) -> TokenStream {
        let Additions { items, shared, .. } = self;
        quote!(#items #(#shared)*)
    }

    /// An `impl` block with its additions, in a constant that keeps their names to itself.
    pub fn attach_to(self, block: &mut ItemImpl) -> TokenStream {
        let Additions { items, shared, .. } = self;
        if shared.is_empty() {
            return block.to_token_stream();
        }
        let Some((own, _)) = &block.trait_ else {
            block.items.push(ImplItem::Verbatim(quote!(#(#shared)*)));
            return quote!(const _: () = { #items #block };);
        };
        // A trait impl can have no methods but the trait's, so the shared ones get a trait too.
        let (helper, self_ty) = (helper_trait(), &block.self_ty);
        let (generics, arguments, bounds) = block.generics.split_for_impl();
        let needs_size = |shared: &Shared| {
            let text = text_without_lifetimes(&shared.declaration);
            ["&Self", "&mutSelf", "Self::"]
                .iter()
                .fold(text, |text, sizeless| text.replace(sizeless, ""))
                .contains("Self")
        };
        let sized = shared.iter().any(needs_size).then(|| quote!(+ ::core::marker::Sized));
        let declarations = shared.iter().map(|shared| &shared.declaration);
        let (leading, segments) =
            (own.leading_colon, own.segments.iter().map(|segment| ours(&segment.ident)));
        // `Self` is no trait, as the compiler will say of the block.
        let import =
            (own.segments[0].ident != "Self").then(|| quote!(use #leading #(#segments)::* as _;));
        let lints = block.attrs.iter().filter(|attr| is_lint(attr)).map(|attr| divided(attr).meta);
        quote! {
            const _: () = {
                #import
                #items
                trait #helper #generics: #own #sized #bounds { #(#declarations;)* }
                #(#[#lints])*
                impl #generics #helper #arguments for #self_ty #bounds { #(#shared)* }
                #block
            };
        }
    }
}
