//! Signatures: what the members of a cycle must agree on, the one that they then share, and
//! how each function's own binds its arguments.

use super::frame::{Frame, Storage, stays_in_signature};
use super::tokens::local;
use crate::analysis::{Analysis, Body};
use crate::diagnostic::{Diagnostic, Difference, Fault, name_cycle};
use crate::model::{Function, Group, is_lint, is_tailrec, may_be_macro};
use crate::options::Destructors;
use crate::syntax::{last_ident, map_words, mentions_word, text_of, text_without_lifetimes};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, GenericParam, Lifetime, Pat, ReceiverKind, ReturnType, Type};

/// The variable that a function's signature binds an argument to, once it is rewritten.
pub(super) fn argument_name(function: &Function, index: usize) -> Ident {
    function.params[index].name.clone().unwrap_or_else(|| local(format_args!("given{index}")))
}

/// Makes `mut` the variables that a jump assigns to, and takes patterns and `mut` from those
/// that the body binds anew.
pub(super) fn rebind(function: &mut Function, frame: &Frame) {
    let receiver_type = function.receiver_type();
    for (index, storage) in
        frame.storage.iter().enumerate().filter(|(_, storage)| **storage != Storage::Untouched)
    {
        let (name, kind) = (argument_name(function, index), function.params[index].kind);
        match &mut function.sig.inputs[index] {
            FnArg::Receiver(receiver) if frame.renames_self => receiver.mutability = None,
            FnArg::Receiver(receiver) => {
                receiver.mutability.get_or_insert_default();
                if let (ReceiverKind::Reference(..), Some(ty)) = (&receiver.kind, &receiver_type) {
                    receiver.kind = ReceiverKind::Typed(Default::default(), Box::new(ty.clone()));
                }
            }
            FnArg::Typed(typed) if *storage == Storage::InPlace && stays_in_signature(kind) => {
                if let Pat::Ident(binding) = &mut *typed.pat {
                    binding.mutability.get_or_insert_default();
                }
            }
            FnArg::Typed(typed) => {
                typed.attrs.retain(|attr| !is_lint(attr));
                *typed.pat = Pat::Verbatim(name.into_token_stream());
            }
        }
    }
}

/// Why functions that the analysis has passed cannot be lowered after all.
pub fn refusals(group: &Group, analysis: &Analysis) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for members in &analysis.loops {
        let head = &group.functions[members[0]];
        let keeps_self = shares_receiver(group, analysis, members);
        let cycle =
            || name_cycle(members.iter().map(|member| group.functions[*member].name.clone()));
        let refusal = members.iter().find_map(|&member| {
            let function = &group.functions[member];
            let span = function.sig.ident.span();
            let is_macro = |attr: &&syn::Attribute| {
                may_be_macro(attr) && !(members.len() == 1 && is_tailrec(attr))
            };
            let (difference, span) = if function.sig.variadic.is_some() {
                return Some(Fault::Variadic.at(span));
            } else if let Some(attr) =
                function.attrs.iter().find(is_macro).filter(|_| !group.is_lone())
            {
                let name = last_ident(attr.path());
                (Difference::AttributeMacro(name.to_string()), name.span())
            } else if members.len() == 1 {
                return None;
            } else if let Some(name) = &function.redefined_macro {
                (Difference::RedefinedMacro(name.to_string()), name.span())
            } else if let Some(span) = analysis.bodies[member]
                .self_in_macro
                .filter(|_| !keeps_self && function.receiver().is_some())
            {
                (Difference::SelfInMacro, span)
            } else {
                (difference(head, function, &analysis.bodies[member])?, span)
            };
            Some(Fault::CannotShareLoop { cycle: cycle(), difference }.at(span))
        });
        found.extend(refusal);
    }
    found
}

fn difference(head: &Function, other: &Function, body: &Body) -> Option<Difference> {
    let attribute = |function: &Function, name| {
        function
            .attrs
            .iter()
            .filter(|attr| attr.path().is_ident(name))
            .map(|attr| text_of(&attr.meta))
            .collect::<Vec<_>>()
    };
    let qualifiers = [
        ("const", head.sig.constness.is_some() != other.sig.constness.is_some()),
        ("async", head.sig.asyncness.is_some() != other.sig.asyncness.is_some()),
        ("extern", text_of(&head.sig.abi) != text_of(&other.sig.abi)),
        ("unsafe", head.is_unsafe() != other.is_unsafe()),
        ("#[track_caller]", attribute(head, "track_caller") != attribute(other, "track_caller")),
        (
            "#[target_feature]",
            attribute(head, "target_feature") != attribute(other, "target_feature"),
        ),
    ];
    let opaque = |function: &Function| {
        (0..function.params.len()).filter(|index| function.is_opaque(*index)).count()
    };
    // Its generics are renamed to the head's, which must not mean something else in it.
    let is_taken = |name: &Ident| {
        other.generics().all(|own| own != name)
            && (mentions_word(other.sig, &name.to_string())
                || mentions_word(other.block, &name.to_string()))
    };
    let is_quoted = |name: &Ident| {
        let is_renamed = head.generics().all(|shared| shared != name);
        let mut quoted = body.macros.values().filter(|input| input.is_quoted);
        is_renamed
            && (mentions_word(other.block, "stringify")
                || quoted.any(|input| mentions_word(input, &name.to_string())))
    };
    if let Some((qualifier, _)) = qualifiers.into_iter().find(|(_, differs)| *differs) {
        Some(Difference::Qualifier(qualifier))
    } else if other.returns_impl_trait() {
        Some(Difference::ImplTraitResult)
    } else if head.generics().count() != other.generics().count()
        || opaque(head) != opaque(other)
        || head.generics().any(is_taken)
        || other.generics().any(is_quoted)
    {
        Some(Difference::Generics)
    } else {
        None
    }
}

/// Whether `self` can be a parameter of the function that the members share.
pub(super) fn shares_receiver(group: &Group, analysis: &Analysis, members: &[usize]) -> bool {
    let head = &group.functions[members[0]];
    let receiver =
        |function: &Function| function.receiver_type().map(|ty| text_without_lifetimes(&ty));
    head.receiver().is_some()
        && (head.params[0].kind.is_plain() || analysis.destructors == Destructors::Reject)
        && members.iter().all(|member| receiver(&group.functions[*member]) == receiver(head))
}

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
    /// `head` is the first member and its translation, unless this is the first.
    pub fn new(function: &Function, head: Option<(&Function, &Translated)>) -> Self {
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
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
}
