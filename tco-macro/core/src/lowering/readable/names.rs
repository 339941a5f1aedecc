//! New names, which have to differ from those in sight: printed text has no hygiene.

use crate::model::{Function, Home};
use crate::syntax::{any_token, name_of};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;
use syn::{FnArg, Signature, parse_quote};

pub struct Names<'a> {
    /// The words of the functions that are rewritten.
    words: HashSet<String>,
    file: &'a str,
}

impl<'a> Names<'a> {
    pub fn of(functions: &[Function], file: &'a str) -> Self {
        let mut words = HashSet::new();
        for Function { sig, block, .. } in functions {
            any_token(quote!(#sig #block), &mut |token| {
                if let TokenTree::Ident(word) = token {
                    words.insert(name_of(word));
                }
                false
            });
        }
        Names { words, file }
    }

    pub fn variable(&self, wanted: &str) -> Ident {
        numbered(wanted, |name| self.words.contains(name))
    }

    pub fn item(&self, wanted: &str) -> Ident {
        numbered(wanted, |name| self.file.contains(name))
    }

    /// A variable for all of an argument, also where the parameter is a pattern.
    pub fn argument(&self, function: &Function, index: usize) -> Ident {
        let name = function.params[index].name.clone();
        name.unwrap_or_else(|| self.variable(&format!("arg{index}")))
    }

    /// `function`, with a body that only calls `callee`, which is declared beside it.
    ///
    /// `callee` is a method if `arguments` starts with `self`.
    pub fn forwarding(
        &self,
        function: &Function,
        home: &Home,
        callee: &Ident,
        generics: &[&Ident],
        arguments: &[TokenStream],
    ) -> TokenStream {
        let (owner, arguments) = match (arguments, home) {
            ([first, rest @ ..], _) if first.to_string() == "self" => (quote!(self.), rest),
            (_, Home::Impl(_)) => (quote!(Self::), arguments),
            _ => (quote!(), arguments),
        };
        let turbofish = (!generics.is_empty()).then(|| quote!(::<#(#generics),*>));
        let awaited = function.sig.asyncness.map(|_| quote!(.await));
        let mut call = quote!(#owner #callee #turbofish(#(#arguments),*) #awaited);
        if function.is_unsafe() {
            call = quote!(unsafe { #call });
        }
        let sig = self.without_patterns(function);
        quote!(#sig { #call })
    }

    fn without_patterns(&self, function: &Function) -> Signature {
        let mut sig = function.sig.clone();
        for (index, input) in sig.inputs.iter_mut().enumerate() {
            let name = self.argument(function, index);
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => *typed.pat = parse_quote!(#name),
            }
        }
        sig
    }
}

/// A variant for each function.
pub(super) fn variants<'f>(functions: impl Iterator<Item = &'f Function<'f>>) -> Vec<Ident> {
    let mut taken = HashSet::from(["Self".to_owned()]);
    let variant = |function: &Function| {
        let name = numbered(&camel_case(&function.name), |name| taken.contains(name));
        taken.insert(name.to_string());
        name
    };
    functions.map(variant).collect()
}

/// `name`, or the first of `name2`, `name3`, .. that is free.
fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}{number}");
    }
    Ident::new(&candidate, Span::call_site())
}

fn camel_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = name.split('_').map(capitalise).collect();
    if name.starts_with(char::is_alphabetic) { name } else { format!("To{name}") }
}
