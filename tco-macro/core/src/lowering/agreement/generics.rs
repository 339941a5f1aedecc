//! Whether the head's generic parameters can stand for another member's.

use crate::analysis::Body;
use crate::analysis::macros::captured_by;
use crate::diagnostic::Difference;
use crate::lowering::translation::Translated;
use crate::model::Function;
use crate::syntax::{
    any_token, is_beside_fragment, last_ident, mentions_word, peel_type, text_without_lifetimes,
};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::{Path, Type, TypeParamBound, WherePredicate};

pub(super) fn difference(head: &Function, other: &Function, body: &Body) -> Option<Difference> {
    let counts = |function: &Function| (function.generics().count(), function.opaque().count());
    if counts(head) != counts(other) || !can_be_renamed(head, other, body) {
        return Some(Difference::Generics);
    }
    let (of_head, of_other) = (bounds(head, head), bounds(other, head));
    let is_alike = spell_opaque_alike(head, other)
        && !has_bound_of_its_own(&of_head, &of_other)
        && !has_bound_of_its_own(&of_other, &of_head);
    (!is_alike).then_some(Difference::Bounds)
}

fn can_be_renamed(head: &Function, other: &Function, body: &Body) -> bool {
    // The head's names must not mean something else in the member.
    let is_taken = |name: &Ident| {
        let word = name.to_string();
        other.generics().all(|own| own != name)
            && (mentions_word(other.sig, &word)
                || mentions_word(other.block, &word)
                || is_in_a_string(other, &word))
    };
    // A new name would show in what a macro quotes, and unsettle a fragment in its input.
    let is_fixed = |name: &Ident| {
        let word = name.to_string();
        let mut quoted = body.macros.values().filter(|input| input.is_quoted);
        let has_macro = body.has_unknown_macro || !body.macros.is_empty();
        head.generics().all(|shared| shared != name)
            && (mentions_word(other.block, "stringify")
                || is_in_a_string(other, &word)
                || quoted.any(|input| mentions_word(input, &word))
                || has_macro && is_beside_fragment(other.block.to_token_stream(), &word))
    };
    !head.generics().any(is_taken) && !other.generics().any(is_fixed)
}

/// Only then does the shared function take an `impl Trait` of both for one type.
fn spell_opaque_alike(head: &Function, other: &Function) -> bool {
    if head.opaque().next().is_none() {
        return true;
    }
    let translated = Translated::all(head, [other].into_iter());
    let opaque = |function: &Function, own: &Translated| {
        function.opaque().map(|index| text_without_lifetimes(&own.types[index])).collect::<Vec<_>>()
    };
    let of_head = opaque(head, &translated[0]);
    opaque(other, &translated[1]).iter().all(|ty| of_head.contains(ty))
}

/// Whether a format string may capture `word`.
fn is_in_a_string(function: &Function, word: &str) -> bool {
    let mut captures = |token: &TokenTree| match token {
        TokenTree::Literal(literal) => captured_by(literal).iter().any(|name| name == word),
        _ => false,
    };
    any_token(function.block.to_token_stream(), &mut captures)
}

/// Whether a bound of one function gives its body a method that the other's would not reach, even
/// though the other's bounds imply it. That takes a trait which is not in scope.
fn has_bound_of_its_own(one: &[Bound], other: &[Bound]) -> bool {
    const STANDARD: [&str; 8] = ["std", "core", "alloc", "io", "fmt", "ops", "cmp", "iter"];
    let is_plain = |path: &Path| {
        path.segments.len() == 1
            || STANDARD.iter().any(|root| path.segments[0].ident == root)
                && !mentions_word(path, "borrow")
    };
    one.iter().any(|(place, path)| {
        let is_same = |(own, bound): &Bound| own == place && last_ident(bound) == last_ident(path);
        !is_plain(path) && !other.iter().any(is_same)
    })
}

/// A trait, and the place among the head's of the generic parameter that it bounds.
type Bound<'a> = (Option<usize>, &'a Path);

fn bounds<'a>(function: &'a Function, head: &Function) -> Vec<Bound<'a>> {
    let (generics, own) = (&function.sig.generics, function.generics_for(head));
    let place = |name: &Ident| own.iter().position(|own| *own == name);
    let declared = generics.type_params().map(|param| (place(&param.ident), &param.bounds));
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let stated = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(bounded) => {
            let name = match peel_type(&bounded.bounded_ty) {
                Type::Path(ty) => ty.path.get_ident(),
                _ => None,
            };
            Some((name.and_then(place), &bounded.bounds))
        }
        _ => None,
    });
    let opaque = function.opaque().filter_map(|index| {
        let mut ty = peel_type(function.param_type(index)?);
        while let Type::Reference(reference) = ty {
            ty = peel_type(&reference.elem);
        }
        let Type::ImplTrait(opaque) = ty else { return None };
        Some((None, &opaque.bounds))
    });
    let mut found = Vec::new();
    for (place, bounds) in declared.chain(stated).chain(opaque) {
        for bound in bounds {
            if let TypeParamBound::Trait(bound) = bound {
                found.push((place, &bound.path));
            }
        }
    }
    found
}
