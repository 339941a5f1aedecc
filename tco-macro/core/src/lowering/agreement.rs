//! What the members of a loop have to agree on.

use crate::analysis::{Analysis, Body};
use crate::diagnostic::{Diagnostic, Difference, Fault, name_cycle};
use crate::model::{Function, Group, is_tailrec, may_be_macro};
use crate::options::Destructors;
use crate::syntax::{
    is_beside_fragment, last_ident, mentions_word, peel_type, text_of, text_without_lifetimes,
};
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Type, TypeParamBound, WherePredicate};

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
            } else if let Some(name) = &function.redefined_macro {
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
        other.generics().all(|own| own != name)
            && (mentions_word(other.sig, &name.to_string())
                || mentions_word(other.block, &name.to_string()))
    };
    // A new name would show in what a macro quotes, and unsettle a fragment in its input.
    let is_fixed = |name: &Ident| {
        let word = name.to_string();
        let mut quoted = body.macros.values().filter(|input| input.is_quoted);
        let has_macro = body.has_unknown_macro || !body.macros.is_empty();
        head.generics().all(|shared| shared != name)
            && (mentions_word(other.block, "stringify")
                || quoted.any(|input| mentions_word(input, &word))
                || has_macro && is_beside_fragment(other.block.to_token_stream(), &word))
    };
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
    } else if bounds(head, head) != bounds(other, head) {
        Some(Difference::Bounds)
    } else {
        None
    }
}

/// The traits that bound each generic parameter, which is named by its place among the `head`'s.
/// They decide which methods a body reaches, even where one function's imply the other's.
fn bounds(function: &Function, head: &Function) -> HashSet<(Option<usize>, String)> {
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
    let named = |place, bound: &TypeParamBound| match bound {
        TypeParamBound::Trait(bound) => Some((place, last_ident(&bound.path).to_string())),
        _ => None,
    };
    let all = declared.chain(stated).chain(opaque);
    all.flat_map(|(place, bounds)| bounds.iter().filter_map(move |bound| named(place, bound)))
        .filter(|(_, name)| !IMPLIED.contains(&name.as_str()))
        .collect()
}

/// Traits that have no methods, or that are in the prelude and often implied by another bound.
const IMPLIED: [&str; 8] =
    ["Sized", "Send", "Sync", "Copy", "Clone", "Eq", "PartialEq", "PartialOrd"];

/// Whether `self` can be a parameter of the function that the members share.
pub(super) fn shares_receiver(group: &Group, analysis: &Analysis, members: &[usize]) -> bool {
    let head = &group.functions[members[0]];
    let receiver =
        |function: &Function| function.receiver_type().map(|ty| text_without_lifetimes(&ty));
    head.receiver().is_some()
        && (head.params[0].kind.is_plain() || analysis.destructors == Destructors::Reject)
        && members.iter().all(|member| receiver(&group.functions[*member]) == receiver(head))
}
