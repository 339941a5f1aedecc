//! Sorts the functions of a file into the sets that one attribute could cover.

use super::annotation::{Annotation, Target};
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{
    Attribute, Block, ImplItem, ImplItemFn, Item, ItemImpl, ItemMod, ItemTrait, Path, Signature,
    Stmt, TraitItem, Type, Visibility,
};
use tco_macro_core::model::{Group, Home, Impl, ImplKind};
use tco_macro_core::syntax::{last_ident, name_of, peel_type};

/// Functions that are declared side by side. `#[cfg]` can give one name several bodies.
pub struct Scope<'a> {
    pub place: Place<'a>,
    /// The `#[tailrec]` around them, if there is one.
    pub annotation: Option<Annotation>,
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
    let mut collector = Collector { scopes: Vec::new(), module_annotation: None };
    collector.add(Place::Module, None, file.items.iter().filter_map(Declared::free));
    collector.visit_file(file);
    collector.scopes
}

impl<'a> Place<'a> {
    pub fn home(self) -> Home {
        match self {
            Place::Module => Home::Module,
            Place::Body => Home::Free,
            Place::Impl(block) => {
                let trait_ = self.implemented_trait().map(|path| quote!(#path for));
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

    pub fn implemented_trait(self) -> Option<&'a Path> {
        let Place::Impl(block) = self else { return None };
        block.trait_.as_ref().map(|(path, _)| path)
    }

    pub fn is_trait_impl(self) -> bool {
        self.implemented_trait().is_some()
    }
}

pub fn type_name(ty: &Type) -> String {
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

    /// Its source, from the `fn` on.
    pub fn text(self, file: &str) -> &str {
        let (first, last) = (self.sig.fn_token.span, self.block.brace_token.span.close());
        &file[first.byte_range().start..last.byte_range().end]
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
    module_annotation: Option<Annotation>,
}

impl<'a> Collector<'a> {
    fn add(
        &mut self,
        place: Place<'a>,
        annotation: Option<Annotation>,
        functions: impl Iterator<Item = Declared<'a>>,
    ) {
        let functions: Vec<_> = functions.collect();
        if !functions.is_empty() {
            self.scopes.push(Scope { place, annotation, functions });
        }
    }

    fn within(&mut self, module_annotation: Option<Annotation>, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.module_annotation, module_annotation);
        visit(self);
        self.module_annotation = outer;
    }
}

impl<'a> Visit<'a> for Collector<'a> {
    fn visit_item_mod(&mut self, module: &'a ItemMod) {
        let own = Annotation::among(&module.attrs, Target::Block);
        let items = module.content.iter().flat_map(|(_, items)| items);
        self.add(Place::Module, own.clone(), items.filter_map(Declared::free));
        self.within(own, |collector| visit::visit_item_mod(collector, module));
    }

    fn visit_item_impl(&mut self, block: &'a ItemImpl) {
        let own = Annotation::among(&block.attrs, Target::Block);
        let annotation = own.or_else(|| self.module_annotation.clone());
        self.add(Place::Impl(block), annotation, block.items.iter().filter_map(Declared::method));
        visit::visit_item_impl(self, block);
    }

    fn visit_item_trait(&mut self, declared: &'a ItemTrait) {
        let functions = declared.items.iter().filter_map(Declared::provided);
        self.add(Place::Trait(declared), None, functions);
        visit::visit_item_trait(self, declared);
    }

    fn visit_block(&mut self, block: &'a Block) {
        let functions = block.stmts.iter().filter_map(|stmt| match stmt {
            Stmt::Item(item) => Declared::free(item),
            _ => None,
        });
        self.add(Place::Body, None, functions);
        self.within(None, |collector| visit::visit_block(collector, block));
    }
}
