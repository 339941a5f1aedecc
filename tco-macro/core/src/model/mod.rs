//! The functions under one attribute, as the later stages see them.

mod attributes;
mod function;

pub(crate) use attributes::{is_lint, is_tailrec, may_be_macro};
pub(crate) use function::whole_binding;
pub use function::{Function, Param, Passing};

use crate::analysis::Spelling;
use crate::syntax::peel_type;
use std::collections::HashMap;
use syn::{GenericParam, Ident, ImplItem, ImplItemFn, Item, ItemImpl, Path, Type};

/// Functions that can call each other by name. A lone function is a group of one.
pub struct Group<'a> {
    pub home: Home,
    pub functions: Vec<Function<'a>>,
    by_name: HashMap<String, usize>,
}

/// Where a group's functions are declared, which decides what a path in them can mean.
#[derive(Clone)]
pub enum Home {
    /// One function with nothing to say what is around it, until its calls are read.
    Unknown,
    /// One free function, in a module or in another function's body.
    Free,
    Module,
    Impl(Impl),
}

#[derive(Clone)]
pub struct Impl {
    pub kind: ImplKind,
    /// The `Self` type's name, where that alone names the type.
    pub self_name: Option<Ident>,
    /// `None` if the attribute is on a method, which cannot see its `impl`.
    pub is_generic: Option<bool>,
    /// The block's generic parameters, as arguments.
    pub generics: proc_macro2::TokenStream,
}

#[derive(Clone)]
pub enum ImplKind {
    Inherent,
    Trait(Path),
    /// An inherent impl, a trait impl or a trait.
    Unseen,
}

impl Home {
    /// Whether a name that is spelled so can mean one of the functions here.
    pub(crate) fn allows(&self, spelling: Spelling) -> bool {
        let is_free = matches!(spelling, Spelling::Bare | Spelling::InModule);
        match self {
            Home::Unknown => true,
            Home::Free | Home::Module => is_free,
            Home::Impl(_) => !is_free,
        }
    }
}

impl Impl {
    pub(crate) fn around(function: &Function) -> Self {
        let inherent = function.is_public || function.sig.constness.is_some();
        Impl {
            kind: if inherent { ImplKind::Inherent } else { ImplKind::Unseen },
            self_name: None,
            is_generic: None,
            generics: Default::default(),
        }
    }
}

impl<'a> Group<'a> {
    pub fn new(home: Home, functions: Vec<Function<'a>>) -> Self {
        let names = functions.iter().map(|function| function.name.clone());
        Group { by_name: names.zip(0..).collect(), home, functions }
    }

    pub fn of_function(function: &'a mut ImplItemFn) -> Self {
        let function = Function::of_method(function);
        let home = match function.receiver() {
            Some(_) => Home::Impl(Impl::around(&function)),
            None => Home::Unknown,
        };
        Group::new(home, vec![function])
    }

    pub fn of_module(items: &'a mut [Item]) -> Self {
        let (mut functions, mut later_macros) = (Vec::new(), Vec::new());
        for item in items.iter_mut().rev() {
            match item {
                Item::Fn(function) => functions.push(Function {
                    later_macros: later_macros.clone(),
                    ..Function::of_free(function)
                }),
                _ => macros_in(item, &mut later_macros),
            }
        }
        functions.reverse();
        Group::new(Home::Module, functions)
    }

    pub fn of_impl(block: &'a mut ItemImpl) -> Self {
        let home = Home::Impl(Impl {
            kind: match &block.trait_ {
                Some((path, _)) => ImplKind::Trait(path.clone()),
                None => ImplKind::Inherent,
            },
            self_name: match peel_type(&block.self_ty) {
                Type::Path(ty) if ty.qself.is_none() => ty.path.get_ident().cloned(),
                _ => None,
            },
            is_generic: Some(block.generics.params.iter().any(is_type_or_const)),
            generics: quote::ToTokens::to_token_stream(&block.generics.split_for_impl().1),
        });
        let methods = block.items.iter_mut().filter_map(|item| match item {
            ImplItem::Fn(method) => Some(Function::of_method(method)),
            _ => None,
        });
        Group::new(home, methods.collect())
    }

    /// Whether the attribute is on the one function, rather than on a block.
    pub fn is_lone(&self) -> bool {
        matches!(self.home, Home::Unknown | Home::Free | Home::Impl(Impl { is_generic: None, .. }))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }
}

/// The macros that an item defines for those after it.
fn macros_in(item: &Item, found: &mut Vec<Ident>) {
    match item {
        Item::Macro(definition) => found.extend(definition.ident.clone()),
        Item::Mod(module) if module.attrs.iter().any(|attr| attr.path().is_ident("macro_use")) => {
            for item in module.content.iter().flat_map(|(_, items)| items) {
                macros_in(item, found);
            }
        }
        _ => {}
    }
}

fn is_type_or_const(param: &GenericParam) -> bool {
    !matches!(param, GenericParam::Lifetime(_))
}
