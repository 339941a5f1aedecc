//! What the members of a loop have to agree on.

use super::translation::Translated;
use crate::analysis::macros::captured_by;
use crate::analysis::{Analysis, Body};
use crate::diagnostic::{Diagnostic, Difference, Fault, name_cycle};
use crate::model::{Function, Group, is_tailrec, may_be_macro};
use crate::options::Destructors;
use crate::syntax::{
    any_token, is_beside_fragment, last_ident, mentions_word, peel_type, same_hygiene, text_of,
    text_without_lifetimes,
};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::{Path, Type, TypeParamBound, WherePredicate};

/// Why functions that the analysis has passed cannot be lowered after all.
pub fn refusals(group: &Group, analysis: &Analysis) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for members in &analysis.loops {
        let head = &group.functions[members[0]];
        let keeps_self = || shares_receiver(group, analysis, members);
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
            } else if let Some(name) = function
                .later_macros
                .iter()
                .find(|name| mentions_word(function.block, &name.to_string()))
            {
                (Difference::RedefinedMacro(name.to_string()), name.span())
            } else if let Some(span) = analysis.bodies[member]
                .self_in_macro
                .filter(|_| !keeps_self() && function.receiver().is_some())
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
    let (of_head, of_other) = (bounds(head, head), bounds(other, head));
    if let Some((qualifier, _)) = qualifiers.into_iter().find(|(_, differs)| *differs) {
        Some(Difference::Qualifier(qualifier))
    } else if other.returns_impl_trait() {
        Some(Difference::ImplTraitResult)
    } else if head.generics().count() != other.generics().count()
        || opaque(head) != opaque(other)
        || head.generics().any(is_taken)
        || other.generics().any(is_fixed)
    {
        Some(Difference::Generics)
    } else if opaque(head) > 0 && !spell_opaque_alike(head, other)
        || has_bound_of_its_own(&of_head, &of_other)
        || has_bound_of_its_own(&of_other, &of_head)
    {
        Some(Difference::Bounds)
    } else {
        None
    }
}

/// Only then does the shared function take an `impl Trait` of both for one type.
fn spell_opaque_alike(head: &Function, other: &Function) -> bool {
    let translated = Translated::all(head, [other].into_iter());
    let opaque = |function: &Function, own: &Translated| {
        let positions = (0..function.params.len()).filter(|index| function.is_opaque(*index));
        positions.map(|index| text_without_lifetimes(&own.types[index])).collect::<Vec<_>>()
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
    let opaque = (0..function.params.len()).filter_map(|index| {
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

/// Whether `self` can be a parameter of the function that the members share.
pub(super) fn shares_receiver(group: &Group, analysis: &Analysis, members: &[usize]) -> bool {
    let head = &group.functions[members[0]];
    let receiver =
        |function: &Function| function.receiver_type().map(|ty| text_without_lifetimes(&ty));
    let is_alike = |member: &Function| {
        receiver(member) == receiver(head)
            && member.params[0]
                .name
                .iter()
                .zip(&head.params[0].name)
                .all(|(own, shared)| same_hygiene(own, shared))
    };
    head.receiver().is_some()
        && (head.params[0].kind.is_plain() || analysis.destructors == Destructors::Reject)
        && members.iter().all(|member| is_alike(&group.functions[*member]))
}
