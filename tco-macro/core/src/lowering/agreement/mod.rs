//! What the members of a loop have to agree on.

mod generics;

use crate::analysis::Analysis;
use crate::diagnostic::{Diagnostic, Difference, Fault, name_cycle};
use crate::model::{Function, Group, is_tailrec, may_be_macro};
use crate::options::Destructors;
use crate::syntax::{last_ident, mentions_word, same_hygiene, text_of, text_without_lifetimes};
use proc_macro2::{Ident, Span};

/// Why functions that the analysis has passed cannot be lowered after all.
pub fn refusals(group: &Group, analysis: &Analysis) -> Vec<Diagnostic> {
    let first_refusal = |members: &Vec<usize>| {
        members.iter().find_map(|&member| {
            let sig = &group.functions[member].sig;
            if sig.variadic.is_some() {
                return Some(Fault::Variadic.at(sig.ident.span()));
            }
            let (difference, span) = difference(group, analysis, members, member)?;
            let names = members.iter().map(|member| group.functions[*member].name.clone());
            Some(Fault::CannotShareLoop { cycle: name_cycle(names), difference }.at(span))
        })
    };
    analysis.loops.iter().filter_map(first_refusal).collect()
}

/// What keeps one of the `members` out of their loop, and where that shows.
fn difference(
    group: &Group,
    analysis: &Analysis,
    members: &[usize],
    member: usize,
) -> Option<(Difference, Span)> {
    let (head, function) = (&group.functions[members[0]], &group.functions[member]);
    let (body, is_alone) = (&analysis.bodies[member], members.len() == 1);
    let is_macro = |attr: &&syn::Attribute| may_be_macro(attr) && !(is_alone && is_tailrec(attr));
    if let Some(attr) = function.attrs.iter().find(is_macro).filter(|_| !group.is_lone()) {
        let name = last_ident(attr.path());
        return Some((Difference::AttributeMacro(name.to_string()), name.span()));
    }
    if is_alone {
        return None;
    }
    let is_used = |name: &&Ident| mentions_word(function.block, &name.to_string());
    if let Some(name) = function.later_macros.iter().find(is_used) {
        return Some((Difference::RedefinedMacro(name.to_string()), name.span()));
    }
    let loses_self = || function.receiver().is_some() && !shares_receiver(group, analysis, members);
    if let Some(span) = body.self_in_macro.filter(|_| loses_self()) {
        return Some((Difference::SelfInMacro, span));
    }
    let difference = match other_qualifier(head, function) {
        Some(qualifier) => Difference::Qualifier(qualifier),
        None if function.returns_impl_trait() => Difference::ImplTraitResult,
        None => generics::difference(head, function, body)?,
    };
    Some((difference, function.sig.ident.span()))
}

fn other_qualifier(head: &Function, other: &Function) -> Option<&'static str> {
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
    qualifiers.into_iter().find_map(|(qualifier, differs)| differs.then_some(qualifier))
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
