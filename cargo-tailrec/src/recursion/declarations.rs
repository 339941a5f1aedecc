//! The types that a file spells out for its fields, aliases and results, by name.

use super::scope::Scope;
use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{
    Fields, Ident, ImplItem, ItemEnum, ItemImpl, ItemStruct, ItemType, Member, ReturnType, Type,
};
use tco_macro_core::syntax::{last_ident, name_of};

#[derive(Default)]
pub struct Declarations<'a> {
    pub fields: HashMap<Member, Vec<Field<'a>>>,
    /// A type that implements `Deref` counts as an alias of its target.
    pub aliases: HashMap<&'a Ident, &'a Type>,
    pub functions: HashMap<&'a Ident, Vec<Function<'a>>>,
}

pub struct Field<'a> {
    /// The struct or enum.
    pub owner: String,
    /// The struct or variant.
    pub constructor: &'a Ident,
    pub ty: &'a Type,
}

pub struct Function<'a> {
    pub owner: Option<String>,
    pub is_in_trait_impl: bool,
    pub result: Option<&'a Type>,
}

impl<'a> Declarations<'a> {
    pub fn of(file: &'a syn::File, scopes: &[Scope<'a>]) -> Self {
        let mut found = Declarations::default();
        found.visit_file(file);
        for Scope { place, functions, .. } in scopes {
            for sig in functions.iter().map(|function| function.sig) {
                found.functions.entry(&sig.ident).or_default().push(Function {
                    owner: place.owner(),
                    is_in_trait_impl: place.is_trait_impl(),
                    result: match &sig.output {
                        ReturnType::Type(_, ty) => Some(ty),
                        ReturnType::Default => None,
                    },
                });
            }
        }
        found
    }

    pub fn functions_named(&self, name: &Ident) -> &[Function<'a>] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    fn add_fields(&mut self, owner: &Ident, constructor: &'a Ident, fields: &'a Fields) {
        for (member, field) in fields.members().zip(fields) {
            let field = Field { owner: name_of(owner), constructor, ty: &field.ty };
            self.fields.entry(member).or_default().push(field);
        }
    }
}

impl<'a> Visit<'a> for Declarations<'a> {
    fn visit_item_struct(&mut self, declared: &'a ItemStruct) {
        self.add_fields(&declared.ident, &declared.ident, &declared.fields);
    }

    fn visit_item_enum(&mut self, declared: &'a ItemEnum) {
        for variant in &declared.variants {
            self.add_fields(&declared.ident, &variant.ident, &variant.fields);
        }
    }

    fn visit_item_type(&mut self, alias: &'a ItemType) {
        self.aliases.insert(&alias.ident, &alias.ty);
    }

    fn visit_item_impl(&mut self, block: &'a ItemImpl) {
        let is_deref = block.trait_.as_ref().is_some_and(|(path, _)| last_ident(path) == "Deref");
        for item in block.items.iter().filter(|_| is_deref) {
            if let (Type::Path(pointer), ImplItem::Type(target)) = (&*block.self_ty, item) {
                self.aliases.insert(last_ident(&pointer.path), &target.ty);
            }
        }
        visit::visit_item_impl(self, block);
    }

    // A type is rarely declared inside an expression, and they are most of a file.
    fn visit_expr(&mut self, _: &'a syn::Expr) {}
}
