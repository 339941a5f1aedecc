//! Finds the cycles of a module that run through more than one block, which no loop can join.
//!
//! Only calls whose callee the syntax shows count: by a path, or on `self`, a unit struct or a
//! parameter whose type is one of the module's.

use super::graph::components;
use crate::diagnostic::{Diagnostic, Fault, Obstacle};
use crate::model::whole_binding;
use crate::syntax::{Around, last_ident, name_of, peel_type};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::{Block, FnArg, ImplItem, Item, Signature, Type};

struct Declared<'a> {
    /// The index of its `impl` among the items; `None` for a free function.
    block: Option<usize>,
    owner: Option<&'a Ident>,
    sig: &'a Signature,
    body: &'a Block,
}

pub fn crossings(items: &[Item]) -> Vec<Diagnostic> {
    let functions = declared(items);
    if functions.iter().all(|function| function.block.is_none()) {
        return Vec::new();
    }
    let key = |owner: Option<&Ident>, name| (owner.map(name_of), name_of(name));
    let keys = functions.iter().map(|function| key(function.owner, &function.sig.ident));
    let by_name: HashMap<_, usize> = keys.zip(0..).collect();

    let mut edges = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        function.calls(function.body.to_token_stream(), &mut |owner, name| {
            let callee = by_name.get(&(owner.map(name_of), name_of(name)));
            edges.extend(callee.map(|callee| (caller, *callee, name.clone())));
        });
    }
    let component = components(functions.len(), edges.iter().map(|(from, to, _)| (*from, *to)));
    edges.retain(|(from, to, _)| {
        component[*from] == component[*to] && functions[*from].block != functions[*to].block
    });
    let refuse = |(.., name): (_, _, Ident)| {
        Fault::Call { callee: name_of(&name), cycle: None, obstacle: Obstacle::OtherBlock }
            .at(name.span())
    };
    edges.into_iter().map(refuse).collect()
}

fn declared(items: &[Item]) -> Vec<Declared<'_>> {
    let mut functions = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Fn(free) => functions.push(Declared {
                block: None,
                owner: None,
                sig: &free.sig,
                body: &free.block,
            }),
            // A trait's method may share its name with an inherent one, and delegate to it.
            Item::Impl(block) if block.trait_.is_none() => {
                let Some(owner) = type_name(&block.self_ty) else { continue };
                for item in &block.items {
                    if let ImplItem::Fn(method) = item {
                        functions.push(Declared {
                            block: Some(index),
                            owner: Some(owner),
                            sig: &method.sig,
                            body: &method.block,
                        });
                    }
                }
            }
            _ => {}
        }
    }
    functions
}

fn type_name(ty: &Type) -> Option<&Ident> {
    match peel_type(ty) {
        Type::Reference(reference) => type_name(&reference.elem),
        Type::Path(path) => Some(last_ident(&path.path)),
        _ => None,
    }
}

impl Declared<'_> {
    /// Reports the type, if any, and the name of each function that is called.
    fn calls(&self, tokens: TokenStream, report: &mut impl FnMut(Option<&Ident>, &Ident)) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let around = Around { tokens: &tokens, at };
            match token {
                TokenTree::Group(_) if around.is_on_stack() => {}
                TokenTree::Group(inner) => self.calls(inner.stream(), report),
                TokenTree::Ident(name) if around.has_arguments() => {
                    let offset = match (around.is_punct(-1, '.'), around.follows_path()) {
                        (true, _) if around.is_punct(-3, '.') => continue,
                        (true, _) => -2,
                        (_, true) => -3,
                        _ => {
                            report(None, name);
                            continue;
                        }
                    };
                    if let Some(TokenTree::Ident(before)) = around.get(offset) {
                        report(Some(self.type_of(before)), name);
                    }
                }
                _ => {}
            }
        }
    }

    /// The type that a name stands for or has.
    fn type_of<'a>(&'a self, name: &'a Ident) -> &'a Ident {
        let of_parameter = |input: &'a FnArg| match input {
            FnArg::Typed(typed) if whole_binding(&typed.pat)?.ident == *name => {
                type_name(&typed.ty)
            }
            _ => None,
        };
        let own = self.owner.filter(|_| name == "self" || name == "Self");
        own.or_else(|| self.sig.inputs.iter().find_map(of_parameter)).unwrap_or(name)
    }
}
