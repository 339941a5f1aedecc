//! `#[cfg]` is not resolved, so all code counts. But alternatives must not count as a sequence.

use super::scope::Declared;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, FnArg, Ident, ImplItemFn, Stmt, Token, parse_quote};
use tco_macro_core::model::Function;
use tco_macro_core::syntax::{last_ident, path_in, text_of};

/// The functions of a scope, with one body for each name.
pub struct Build<'a> {
    pub functions: Vec<Declared<'a>>,
    /// The names whose bodies are in no earlier build.
    new: HashSet<&'a Ident>,
}

/// The first body of each name, then the second of those that have one, and so on.
pub fn builds<'a>(functions: &[Declared<'a>]) -> Vec<Build<'a>> {
    let mut builds = vec![Build { functions: Vec::new(), new: HashSet::new() }];
    let (mut places, mut later) = (HashMap::new(), Vec::new());
    for &function in functions {
        let name = &function.sig.ident;
        let (place, bodies) = places.entry(name).or_insert((builds[0].functions.len(), 0));
        if *bodies == 0 {
            builds[0].functions.push(function);
            builds[0].new.insert(name);
        } else {
            later.push((*bodies, *place, function));
        }
        *bodies += 1;
    }
    for (build, place, function) in later {
        if build == builds.len() {
            builds.push(Build { functions: builds[0].functions.clone(), new: HashSet::new() });
        }
        builds[build].functions[place] = function;
        builds[build].new.insert(&function.sig.ident);
    }
    builds
}

impl Build<'_> {
    pub fn is_first_with(&self, members: &[ImplItemFn]) -> bool {
        members.iter().any(|member| self.new.contains(&member.sig.ident))
    }
}

/// Makes alternative last statements the arms of a `match`, and keeps only the first of
/// alternative parameters or arguments. Returns whether any of those has a condition.
pub fn merge_alternatives(functions: &mut [ImplItemFn]) -> bool {
    let names = functions.iter().map(|function| function.sig.ident.clone()).collect();
    let mut merger = Merger { names, has_conditional_arguments: false };
    for function in functions {
        merger.keep_first(&mut function.sig.inputs, |first, second| match (first, second) {
            (FnArg::Typed(first), FnArg::Typed(second)) => {
                let name = text_of(&first.pat);
                name != "_" && name == text_of(&second.pat)
            }
            _ => false,
        });
        // Only one block can give the function its value, whatever their conditions are.
        if !Function::of_method(function).returns_nothing() {
            let stmts = function.block.stmts.iter().rev();
            let count = stmts.take_while(|it| has_value(it) && condition(it).is_some()).count();
            merge_last(&mut function.block, count);
        }
        merger.visit_block_mut(&mut function.block);
    }
    merger.has_conditional_arguments
}

struct Merger {
    names: Vec<Ident>,
    has_conditional_arguments: bool,
}

impl Merger {
    fn keep_first<T: ToTokens>(
        &mut self,
        list: &mut Punctuated<T, Token![,]>,
        is_same: impl Fn(&T, &T) -> bool,
    ) {
        if list.iter().all(|entry| condition(entry).is_none()) {
            return;
        }
        self.has_conditional_arguments = true;
        for entry in std::mem::take(list) {
            if !list.iter().any(|kept| is_same(kept, &entry))
                && !list.last().is_some_and(|last| are_opposites(last, &entry))
            {
                list.push(entry);
            }
        }
    }
}

impl VisitMut for Merger {
    fn visit_block_mut(&mut self, block: &mut Block) {
        if let [.., first @ Stmt::Expr(..), second @ Stmt::Expr(..)] = &block.stmts[..]
            && are_opposites(first, second)
        {
            merge_last(block, 2);
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let call = match expr {
            Expr::MethodCall(call) => Some((&call.method, &mut call.args)),
            Expr::Call(call) => {
                path_in(&call.func).map(|to| (last_ident(&to.path), &mut call.args))
            }
            _ => None,
        };
        if let Some((_, arguments)) = call.filter(|(name, _)| self.names.contains(name)) {
            self.keep_first(arguments, |_, _| false);
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

fn has_value(stmt: &Stmt) -> bool {
    let Stmt::Expr(Expr::Block(inner), None) = stmt else { return false };
    matches!(inner.block.stmts.last(), Some(Stmt::Expr(_, None) | Stmt::Macro(_)))
}

fn merge_last(block: &mut Block, count: usize) {
    if count < 2 {
        return;
    }
    let arm = |stmt: Stmt| -> syn::Arm {
        let (attrs, code) = split_attrs(&stmt);
        match stmt {
            Stmt::Expr(Expr::Block(_), None) => parse_quote!(#(#attrs)* () => #code,),
            _ => parse_quote!(#(#attrs)* () => { #code }),
        }
    };
    let arms = block.stmts.split_off(block.stmts.len() - count).into_iter().map(arm);
    block.stmts.push(Stmt::Expr(parse_quote!(match () { #(#arms)* }), None));
}

/// Whether one is under `#[cfg(x)]` and the other under `#[cfg(not(x))]`.
fn are_opposites(first: &impl ToTokens, second: &impl ToTokens) -> bool {
    let Some(first) = condition(first) else { return false };
    condition(second).is_some_and(|second| {
        first == format!("not({second})") || second == format!("not({first})")
    })
}

fn condition(node: &impl ToTokens) -> Option<String> {
    let (attrs, _) = split_attrs(node);
    let list = attrs.iter().find(|attr| attr.path().is_ident("cfg"))?.meta.require_list().ok()?;
    Some(list.tokens.to_string().replace(' ', ""))
}

/// syn has no one way to reach a node's attributes, so they are read from its tokens.
fn split_attrs(node: &impl ToTokens) -> (Vec<Attribute>, TokenStream) {
    let split = |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse()?));
    split.parse2(node.to_token_stream()).unwrap_or_default()
}
