//! Puts each member's generics and lifetimes in the terms of the function that they share.

use crate::model::Function;
use crate::syntax::map_words;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Lifetime, ReturnType, Type};

/// A member's signature in the terms of the shared function.
pub(super) struct Translated {
    pub types: Vec<TokenStream>,
    pub output: TokenStream,
    /// The lifetimes that it declares, each with its bounds.
    pub lifetimes: Vec<(String, TokenStream)>,
    /// What its `where` clause says of lifetimes.
    outlives: TokenStream,
    /// The lifetimes in its result, in order.
    result_lifetimes: Vec<Ident>,
    renames: HashMap<String, Ident>,
}

impl Translated {
    /// Translates the members of a cycle into the terms of `head`, which comes first.
    pub fn all<'a>(head: &Function, others: impl Iterator<Item = &'a Function<'a>>) -> Vec<Self> {
        let mut all = vec![Translated::new(head, None)];
        for function in others {
            all.push(Translated::new(function, Some((head, &all[0]))));
        }
        all
    }

    /// `head` is the first member and its translation, unless this is the first.
    fn new(function: &Function, head: Option<(&Function, &Translated)>) -> Self {
        let declared =
            |index| function.param_type(index).cloned().or_else(|| function.receiver_type());
        let mut types: Vec<_> = (0..function.params.len()).filter_map(declared).collect();
        let mut output = function.sig.output.clone();
        let mut lifetimes: Vec<_> = function
            .sig
            .generics
            .lifetimes()
            .map(|param| (param.lifetime.ident.clone(), param.to_token_stream()))
            .collect();
        let mut result_lifetimes = Vec::new();
        if let ReturnType::Type(_, result) = &mut output {
            let fresh = Lifetime::new("'tailrec", Span::call_site());
            let lenders = if function.receiver().is_some()
                && Lifetimes::of(&mut types[0], None).count() > 0
            {
                1
            } else {
                types.len()
            };
            if Lifetimes::of(result, None).elided > 0 {
                let named = types[..lenders]
                    .iter_mut()
                    .flat_map(|ty| Lifetimes::of(ty, Some(&fresh)).named)
                    .next();
                let lender =
                    named.map_or(fresh.clone(), |ident| Lifetime { ident, ..fresh.clone() });
                Lifetimes::of(result, Some(&lender));
                lifetimes.push((fresh.ident.clone(), fresh.to_token_stream()));
            }
            result_lifetimes = Lifetimes::of(result, None).named;
        }

        let mut renames = HashMap::new();
        if let Some((head, translated)) = head {
            let is_own =
                |(name, _): &(&Ident, &Ident)| lifetimes.iter().any(|(own, _)| own == *name);
            let paired = result_lifetimes.iter().zip(&translated.result_lifetimes).filter(is_own);
            renames.extend(paired.map(|(own, shared)| (format!("'{own}"), shared.clone())));
            let paired = function.generics_for(head).into_iter().zip(head.generics());
            renames.extend(paired.map(|(own, shared)| (own.to_string(), shared.clone())));
            lifetimes.retain(|(name, _)| !renames.contains_key(&format!("'{name}")));
            // Any other that has the name of one in the shared result has to give it up.
            for (name, _) in
                lifetimes.iter_mut().filter(|(name, _)| translated.result_lifetimes.contains(name))
            {
                let other = quote::format_ident!("{name}_{}", function.name);
                renames.insert(format!("'{}", std::mem::replace(name, other.clone())), other);
            }
        }
        // A label or a `for<'a>` must give way to a lifetime of the head.
        for name in head.iter().flat_map(|(head, _)| head.sig.generics.lifetimes()) {
            let name = &name.lifetime.ident;
            if function.sig.generics.lifetimes().all(|own| own.lifetime.ident != *name) {
                renames
                    .insert(format!("'{name}"), quote::format_ident!("{name}_{}", function.name));
            }
        }
        renames.retain(|own, shared| *shared != own.trim_start_matches('\''));

        let mut translated = Translated {
            types: Vec::new(),
            output: quote!(),
            outlives: quote!(),
            lifetimes: Vec::new(),
            result_lifetimes,
            renames,
        };
        translated.types = types.iter().map(|ty| translated.rename(ty.to_token_stream())).collect();
        translated.lifetimes = lifetimes
            .into_iter()
            .map(|(name, param)| (name.to_string(), translated.rename(param)))
            .collect();
        let predicates =
            function.sig.generics.where_clause.iter().flat_map(|bounds| &bounds.predicates);
        let outlives =
            predicates.filter(|predicate| matches!(predicate, syn::WherePredicate::Lifetime(_)));
        translated.outlives = translated.rename(quote!(#(#outlives,)*));
        translated.output = output.to_token_stream();
        translated
    }

    pub fn rename(&self, tokens: TokenStream) -> TokenStream {
        if self.renames.is_empty() {
            return tokens;
        }
        map_words(tokens, &|word, previous| {
            let shared = match previous {
                Some('\'') => self.renames.get(&format!("'{word}")),
                Some('.') => None,
                _ => self.renames.get(&word.to_string()),
            };
            shared.map_or(word.clone(), |shared| Ident::new(&shared.to_string(), word.span()))
        })
    }
}

/// The generic parameters of the shared function: every member's lifetimes, and the head's others.
pub(super) fn shared_generics(head: &Function, members: &[Translated]) -> TokenStream {
    let mut seen = std::collections::HashSet::new();
    let lifetimes = members
        .iter()
        .flat_map(|member| &member.lifetimes)
        .filter(|(name, _)| seen.insert(name))
        .map(|(_, param)| param);
    let others =
        head.sig.generics.params.iter().filter(|param| !matches!(param, GenericParam::Lifetime(_)));
    quote!(<#(#lifetimes,)* #(#others),*>)
}

/// Members that call each other agree on the bounds of their types, so the head's stand for all.
pub(super) fn shared_bounds(head: &Function, members: &[Translated]) -> TokenStream {
    let own = head.sig.generics.where_clause.iter().flat_map(|bounds| &bounds.predicates);
    let others = members[1..].iter().map(|member| &member.outlives);
    quote!(where #(#own,)* #(#others)*)
}

/// Finds the lifetimes in a type, and can name those that are elided.
struct Lifetimes<'a> {
    fill: Option<&'a Lifetime>,
    named: Vec<Ident>,
    elided: usize,
}

impl<'a> Lifetimes<'a> {
    fn of(ty: &mut Type, fill: Option<&'a Lifetime>) -> Self {
        let mut found = Lifetimes { fill, named: Vec::new(), elided: 0 };
        found.visit_type_mut(ty);
        found
    }

    fn count(&self) -> usize {
        self.named.len() + self.elided
    }
}

impl VisitMut for Lifetimes<'_> {
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        let span = reference.and_token.span;
        reference.lifetime.get_or_insert_with(|| Lifetime::new("'_", span));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        match self.fill {
            Some(fill) if lifetime.ident == "_" => *lifetime = fill.clone(),
            _ if lifetime.ident == "_" => return self.elided += 1,
            _ => {}
        }
        self.named.push(lifetime.ident.clone());
    }

    // These have elision rules of their own.
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}

    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
}
