//! Sorts the functions of a file into the sets that one attribute could cover.

use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{
    Attribute, Block, ImplItem, ImplItemFn, Item, ItemImpl, ItemMod, ItemTrait, Signature, Stmt,
    TraitItem, Type, Visibility,
};
use tco_macro_core::model::{Group, Home, Impl, ImplKind};
use tco_macro_core::options::{Destructors, Options};
use tco_macro_core::syntax::{last_ident, name_of, peel_type};

/// Functions with different names that are declared side by side.
pub struct Scope<'a> {
    pub place: Place<'a>,
    /// The option of the `#[tailrec]` around them, if there is one.
    pub attribute: Option<Destructors>,
    pub functions: Vec<Declared<'a>>,
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Module,
    /// The body of another function.
    Body,
    Impl(&'a ItemImpl),
    Trait(&'a ItemTrait),
}

/// A function with a body, whichever kind of item it is.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub attrs: &'a [Attribute],
    vis: &'a Visibility,
    pub sig: &'a Signature,
    pub block: &'a Block,
}

pub fn scopes(file: &syn::File) -> Vec<Scope<'_>> {
    let mut collector = Collector { scopes: Vec::new(), module_attribute: None };
    collector.add(Place::Module, None, file.items.iter().filter_map(Declared::free));
    collector.visit_file(file);
    collector.scopes
}

/// The option of a `#[tailrec]` among `attrs`, if there is one.
pub fn attribute(attrs: &[Attribute]) -> Option<Destructors> {
    let attr = attrs.iter().find(|attr| last_ident(attr.path()) == "tailrec")?;
    Some(attr.parse_args::<Options>().unwrap_or_default().destructors)
}

impl Place<'_> {
    pub fn home(self) -> Home {
        match self {
            Place::Module => Home::Module,
            Place::Body => Home::Free,
            Place::Impl(block) => {
                let trait_ = block.trait_.as_ref().map(|(path, _)| quote!(#path for));
                let (generics, ty) = (&block.generics, &block.self_ty);
                Group::of_impl(&mut syn::parse_quote!(impl #generics #trait_ #ty {})).home
            }
            Place::Trait(_) => Home::Impl(Impl {
                kind: ImplKind::Unseen,
                self_name: None,
                is_generic: None,
                generics: Default::default(),
            }),
        }
    }

    /// The type or trait that the functions belong to.
    pub fn owner(self) -> Option<String> {
        match self {
            Place::Module | Place::Body => None,
            Place::Impl(block) => Some(type_name(&block.self_ty)),
            Place::Trait(declared) => Some(name_of(&declared.ident)),
        }
    }

    /// `name`, or `Type::name`.
    pub fn name_of(self, sig: &Signature) -> String {
        let name = name_of(&sig.ident);
        self.owner().map_or_else(|| name.clone(), |owner| format!("{owner}::{name}"))
    }

    pub fn is_trait_impl(self) -> bool {
        matches!(self, Place::Impl(block) if block.trait_.is_some())
    }
}

fn type_name(ty: &Type) -> String {
    match peel_type(ty) {
        Type::Path(ty) => name_of(last_ident(&ty.path)),
        Type::Reference(ty) => type_name(&ty.elem),
        ty => ty.to_token_stream().to_string(),
    }
}

impl<'a> Declared<'a> {
    fn free(item: &'a Item) -> Option<Self> {
        let Item::Fn(function) = item else { return None };
        let syn::ItemFn { attrs, vis, sig, block, .. } = function;
        Some(Declared { attrs, vis, sig, block })
    }

    fn method(item: &'a ImplItem) -> Option<Self> {
        let ImplItem::Fn(ImplItemFn { attrs, vis, sig, block, .. }) = item else { return None };
        Some(Declared { attrs, vis, sig, block })
    }

    fn provided(item: &'a TraitItem) -> Option<Self> {
        let TraitItem::Fn(syn::TraitItemFn { attrs, sig, default, .. }) = item else { return None };
        Some(Declared { attrs, vis: &Visibility::Inherited, sig, block: default.as_ref()? })
    }

    /// A copy that the analysis can borrow, and a rewrite can change.
    pub fn to_item(self) -> ImplItemFn {
        ImplItemFn {
            attrs: self.attrs.to_vec(),
            vis: self.vis.clone(),
            modifiers: Default::default(),
            sig: self.sig.clone(),
            block: self.block.clone(),
        }
    }
}

struct Collector<'a> {
    scopes: Vec<Scope<'a>>,
    /// A module's attribute also covers the `impl` blocks in it.
    module_attribute: Option<Destructors>,
}

impl<'a> Collector<'a> {
    /// `#[cfg]` can give one name several bodies. The second of each go in a second scope.
    fn add(
        &mut self,
        place: Place<'a>,
        attribute: Option<Destructors>,
        functions: impl Iterator<Item = Declared<'a>>,
    ) {
        let mut next_scope = HashMap::new();
        let first = self.scopes.len();
        for function in functions {
            let index = next_scope.entry(&function.sig.ident).or_insert(first);
            if *index == self.scopes.len() {
                self.scopes.push(Scope { place, attribute, functions: Vec::new() });
            }
            self.scopes[*index].functions.push(function);
            *index += 1;
        }
    }
}

impl<'a> Visit<'a> for Collector<'a> {
    fn visit_item_mod(&mut self, module: &'a ItemMod) {
        let own = attribute(&module.attrs);
        let items = module.content.iter().flat_map(|(_, items)| items);
        self.add(Place::Module, own, items.filter_map(Declared::free));
        let outer = std::mem::replace(&mut self.module_attribute, own);
        visit::visit_item_mod(self, module);
        self.module_attribute = outer;
    }

    fn visit_item_impl(&mut self, block: &'a ItemImpl) {
        let attribute = attribute(&block.attrs).or(self.module_attribute);
        self.add(Place::Impl(block), attribute, block.items.iter().filter_map(Declared::method));
        visit::visit_item_impl(self, block);
    }

    fn visit_item_trait(&mut self, declared: &'a ItemTrait) {
        self.add(
            Place::Trait(declared),
            None,
            declared.items.iter().filter_map(Declared::provided),
        );
        visit::visit_item_trait(self, declared);
    }

    fn visit_block(&mut self, block: &'a Block) {
        let functions = block.stmts.iter().filter_map(|stmt| match stmt {
            Stmt::Item(item) => Declared::free(item),
            _ => None,
        });
        self.add(Place::Body, None, functions);
        let outer = self.module_attribute.take();
        visit::visit_block(self, block);
        self.module_attribute = outer;
    }
}
