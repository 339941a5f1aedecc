//! Prints items so that they can be pasted.

use crate::terminal::printable;
use proc_macro2::TokenTree;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, ImplItemFn, Item, ItemImpl, Macro, Path, TypePath, parse_quote};
use tco_macro_core::syntax::last_ident;

pub fn print(mut item: Item) -> String {
    EndThreadLocals.visit_item_mut(&mut item);
    let mut file: syn::File = parse_quote!();
    file.items.push(item);
    printable(&prettyplease::unparse(&file))
}

/// A method is printed without the block around it.
pub fn as_item(ImplItemFn { attrs, vis, modifiers, sig, block }: ImplItemFn) -> Item {
    Item::Fn(syn::ItemFn { attrs, vis, modifiers, sig, block: Box::new(block) })
}

/// Outside the impl of a trait, its `Self::Item` has to be `<Self as Trait>::Item`.
pub fn qualify_associated_types(method: &mut ImplItemFn, block: &ItemImpl, own_trait: &Path) {
    Qualify { block, own_trait }.visit_impl_item_fn_mut(method);
}

struct Qualify<'a> {
    block: &'a ItemImpl,
    own_trait: &'a Path,
}

impl VisitMut for Qualify<'_> {
    fn visit_type_path_mut(&mut self, ty: &mut TypePath) {
        visit_mut::visit_type_path_mut(self, ty);
        let [root, name] = Vec::from_iter(&ty.path.segments)[..] else { return };
        let declares =
            |item: &ImplItem| matches!(item, ImplItem::Type(it) if it.ident == name.ident);
        if root.ident == "Self" && self.block.items.iter().any(declares) {
            let own_trait = self.own_trait;
            *ty = parse_quote!(<Self as #own_trait>::#name);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// prettyplease 0.3 leaves out the last `static` of a `thread_local!` unless a `;` ends it.
struct EndThreadLocals;

impl VisitMut for EndThreadLocals {
    fn visit_macro_mut(&mut self, mac: &mut Macro) {
        let is_open = |last| !matches!(last, TokenTree::Punct(end) if end.as_char() == ';');
        if last_ident(&mac.path) == "thread_local"
            && mac.tokens.clone().into_iter().last().is_some_and(is_open)
        {
            mac.tokens.extend(quote!(;));
        }
    }
}
