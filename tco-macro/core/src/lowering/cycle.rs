//! Joins the members of a cycle in one hidden function, which each of them then calls.
//!
//! Each body follows a labelled block that holds all the bodies before it, so a jump forwards is
//! a `break`. An entry and a jump backwards go through a `match` on a state. Parameters that all
//! members have alike are *hoisted*: they stay in one variable throughout.

use super::additions::{Additions, Shared, divided, helper_trait};
use super::agreement::shares_receiver;
use super::checks::{Trap, namesakes};
use super::frame::{Frame, Planner, Storage, stays_in_signature};
use super::layout::{Layout, NEST, Seat};
use super::member::Member;
use super::signature::argument_name;
use super::state::StateGenerics;
use super::tokens::{label, local, ours};
use super::translation::{Translated, shared_bounds, shared_generics};
use super::{Lowering, Rewritten, Source, relend};
use crate::model::{Function, Home, Impl, ImplKind, is_lint};
use crate::syntax::{mentions_word, same_hygiene};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Attribute;

struct Cycle<'a> {
    lowering: &'a Lowering<'a>,
    members: &'a [usize],
    planners: Vec<Planner<'a>>,
    translated: Vec<Translated>,
    relends: Vec<bool>,
}

impl Lowering<'_> {
    pub(super) fn cycle(
        &self,
        members: &[usize],
        sources: Vec<Source>,
        additions: &mut Additions,
    ) -> Vec<Rewritten> {
        let planners: Vec<_> =
            members.iter().map(|member| Planner::new(self.group, self.analysis, *member)).collect();
        let others = planners[1..].iter().map(|planner| planner.function);
        let translated = Translated::all(planners[0].function, others);
        for Planner { function, body, .. } in &planners {
            additions.items.extend(namesakes::beside_generics(
                planners[0].function,
                function,
                body,
            ));
        }
        let keeps_self = shares_receiver(self.group, self.analysis, members);
        let relends = planners
            .iter()
            .map(|planner| relend::is_needed(self.group, planner, keeps_self))
            .collect();
        let cycle = Cycle { lowering: self, members, planners, translated, relends };
        let layout = cycle.layout(keeps_self);
        let (definition, state_type) = cycle.state(&layout);
        additions.items.extend(definition);
        additions.shared.push(cycle.shared(&layout, &state_type, sources));
        additions.changes_signatures = true;
        members.iter().map(|member| cycle.entry(&layout, *member)).collect()
    }
}

impl Cycle<'_> {
    fn head(&self) -> &Function<'_> {
        self.planners[0].function
    }

    fn name(&self) -> Ident {
        format_ident!("_tailrec_{}", self.head().name)
    }

    fn layout(&self, keeps_self: bool) -> Layout {
        let mut positions = vec![Vec::new(); self.members.len()];
        if keeps_self {
            positions.iter_mut().for_each(|hoisted| hoisted.push(0));
        }
        let first = usize::from(self.head().receiver().is_some());
        for index in first..self.head().params.len() {
            let alike: Option<Vec<_>> =
                (0..self.members.len()).map(|rank| self.counterpart(index, rank)).collect();
            positions
                .iter_mut()
                .zip(alike.unwrap_or_default())
                .for_each(|(hoisted, position)| hoisted.push(position));
        }
        let seats = positions.into_iter().enumerate().map(|(rank, hoisted)| Seat { rank, hoisted });
        Layout {
            state: format_ident!("_TailrecState{}", self.members[0]),
            seats: self.members.iter().copied().zip(seats).collect(),
        }
    }

    /// The parameter of a member that can share one variable with parameter `index` of the head.
    fn counterpart(&self, index: usize, rank: usize) -> Option<usize> {
        let (wanted, planner) = (self.head().params[index].name.as_ref()?, &self.planners[rank]);
        let is_named = |param: &crate::model::Param| {
            param.name.as_ref().is_some_and(|name| name == wanted && same_hygiene(name, wanted))
        };
        let position = planner.function.params.iter().position(is_named)?;
        let tails: Vec<_> = planner.jumps.iter().map(|(_, tail)| *tail).collect();
        let is_alike = self.translated[rank].types[position].to_string()
            == self.translated[0].types[index].to_string();
        let is_plain = planner.function.params[position].kind.is_plain()
            && !planner.function.is_opaque(position);
        (is_alike && is_plain && planner.can_be_assigned(position, &tails)).then_some(position)
    }

    /// The state's definition and its type.
    fn state(&self, layout: &Layout) -> (TokenStream, TokenStream) {
        let mut generics = StateGenerics::default();
        let variant = |(rank, member): (usize, &usize)| {
            let (function, name) = (self.planners[rank].function, Layout::variant_name(*member));
            let carried = layout.carried(*member, function.params.len());
            let fields = generics.fields(function, &self.translated[rank], carried);
            quote!(#name(#(#fields),*))
        };
        let variants: Vec<_> = self.members.iter().enumerate().map(variant).collect();
        let (state, StateGenerics { parameters, arguments, .. }) = (&layout.state, generics);
        (quote!(enum #state<#(#parameters),*> { #(#variants),* }), quote!(#state<#(#arguments),*>))
    }

    fn frame(&self, layout: &Layout, rank: usize) -> Frame {
        let (member, planner, relends) =
            (self.members[rank], &self.planners[rank], self.relends[rank]);
        let mut storage = planner.storage(relends);
        layout.seats[&member]
            .hoisted
            .iter()
            .for_each(|position| storage[*position] = Storage::InPlace);
        let renames_self =
            planner.function.receiver().is_some() && layout.hoisted(member, 0).is_none();
        Frame { storage, renames_self, relends }
    }

    /// A run of members, each after a block that holds those before it and the `match` that
    /// leads to one of them.
    fn nest(&self, layout: &Layout, trap: &Trap, sources: Vec<(usize, Source)>) -> TokenStream {
        let (state, elsewhere) = (local("state"), label("elsewhere"));
        let arrivals = |rank: usize| {
            let (member, count) = (self.members[rank], self.planners[rank].function.params.len());
            layout.carried(member, count).map(move |position| Layout::arrival(member, position))
        };
        let start = |rank: usize| label(format_args!("to{}", self.members[rank]));
        let arm = |(rank, _): &(usize, Source)| {
            let (variant, start) = (layout.variant(self.members[*rank]), start(*rank));
            let values = (0..).map(|index| local(format_args!("value{index}")));
            let (arrivals, values): (Vec<_>, Vec<_>) = arrivals(*rank).zip(values).unzip();
            quote!(#variant(#(#values),*) => { #(#arrivals = #values;)* break #start; })
        };
        let is_whole = sources.len() == self.members.len();
        let (arms, others) =
            (sources.iter().map(arm), (!is_whole).then(|| quote!(_ => break #elsewhere,)));
        let mut code = quote!(match #state { #(#arms)* #others });

        for (rank, source) in sources {
            let frame = self.frame(layout, rank);
            let member =
                Member::new(self.lowering, &self.planners[rank], &frame, trap, Some(layout));
            let body = self.translated[rank].rename(member.lower(source));
            let lints = member
                .function
                .attrs
                .iter()
                .filter(|attr| is_lint(attr))
                .map(|attr| divided(attr).meta);
            let (arrivals, start) = (arrivals(rank), start(rank));
            code = quote!(#(let #arrivals;)* #start: { #code } #(#[#lints])* { #body });
        }
        if is_whole { code } else { quote!(#elsewhere: { #code }) }
    }

    fn shared(&self, layout: &Layout, state_type: &TokenStream, sources: Vec<Source>) -> Shared {
        let head = self.head();
        let (state, dispatch) = (local("state"), label("dispatch"));
        let trap = Trap::new(self.lowering, self.members);
        let mut sources = sources.into_iter().enumerate().peekable();
        let mut code = TokenStream::new();
        while sources.peek().is_some() {
            code.extend(self.nest(layout, &trap, sources.by_ref().take(NEST).collect()));
        }

        let hoisted = &layout.seats[&self.members[0]].hoisted;
        let names: Vec<_> = hoisted.iter().map(|position| argument_name(head, *position)).collect();
        let types: Vec<_> =
            hoisted.iter().map(|position| &self.translated[0].types[*position]).collect();
        let is_moved = |position: &&usize| {
            !stays_in_signature(head.params[**position].kind)
                && (**position > 0 || head.receiver().is_none())
        };
        let moved = hoisted.iter().filter(is_moved).map(|position| argument_name(head, *position));
        let body = trap.around(
            quote!(#(let mut #moved = #moved;)* let mut #state = #state; #dispatch: loop { #code }),
        );

        let syn::Signature { constness, asyncness, safety, .. } = &*head.sig;
        let (name, shared, output, bounds) = (
            self.name(),
            shared_generics(head, &self.translated),
            &self.translated[0].output,
            shared_bounds(head, &self.translated),
        );
        let signature = |mutability: TokenStream, names: &[Ident]| {
            let inputs = quote!(#(#mutability #names: #types,)* #state: #state_type);
            quote!(#constness #asyncness #safety fn #name #shared (#inputs) #output #bounds)
        };
        // The state is one argument more than the user wrote.
        let lint = (names.len() >= 7).then(|| quote!(#[allow(clippy::too_many_arguments)]));
        let attrs = shared_attrs(&self.planners);
        let declaration = signature(quote!(), &names.iter().map(ours).collect::<Vec<_>>());
        Shared {
            attrs: quote!(#attrs #lint),
            signature: signature(quote!(mut), &names),
            declaration: quote!(#lint #declaration),
            body,
        }
    }

    /// A member's own body: a call of the shared function.
    fn entry(&self, layout: &Layout, member: usize) -> Rewritten {
        let function = &self.lowering.group.functions[member];
        let name = |position: usize| argument_name(function, position);
        let hoisted = layout.seats[&member].hoisted.iter().copied().map(name);
        let carried = layout.carried(member, function.params.len()).map(name);
        let owner = match &self.lowering.group.home {
            Home::Impl(Impl { kind: ImplKind::Trait(_), generics, .. }) => {
                let helper = helper_trait();
                quote!(<Self as #helper #generics>::)
            }
            Home::Impl(_) => quote!(Self::),
            _ => quote!(),
        };
        let (shared, generics, variant) =
            (self.name(), function.generics_for(self.head()), layout.variant(member));
        let mut body =
            quote!(#owner #shared::<#(#generics),*>(#(#hoisted,)* #variant(#(#carried),*)));
        if function.is_unsafe() {
            body = quote!((unsafe { #body }));
        }
        body.extend(function.sig.asyncness.map(|_| quote!(.await)));
        let checks = namesakes::of_later_macros(function, &self.lowering.analysis.bodies[member]);
        Rewritten {
            function: member,
            body: quote!(#checks #body),
            frame: Frame {
                storage: vec![Storage::Slot; function.params.len()],
                renames_self: true,
                relends: false,
            },
        }
    }
}

/// The attributes of the members that have to be on the function where their bodies go.
pub(super) fn shared_attrs(members: &[Planner]) -> TokenStream {
    let is_common = |attr: &&Attribute| {
        ["track_caller", "target_feature"].iter().any(|name| attr.path().is_ident(name))
    };
    let common = members[0].function.attrs.iter().filter(is_common);
    let is_inline =
        |attr: &Attribute| attr.path().is_ident("inline") && !mentions_word(&attr.meta, "never");
    let mut all = members.iter().flat_map(|member| member.function.attrs.iter());
    let inline = all.any(is_inline).then(|| quote!(#[inline]));
    quote!(#(#common)* #inline)
}
