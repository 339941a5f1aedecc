//! What the members of a loop have to agree on.

use crate::analysis::{Analysis, Body};
use crate::diagnostic::{Diagnostic, Difference, Fault, name_cycle};
use crate::model::{Function, Group, is_tailrec, may_be_macro};
use crate::options::Destructors;
use crate::syntax::{
    is_beside_fragment, last_ident, mentions_word, text_of, text_without_lifetimes,
};
use proc_macro2::Ident;
use quote::ToTokens;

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
