//! Functions that jump to each other: a state says which runs next, and with what.

use super::variables::{Assignment, leaves_a_rest, pattern};
use super::{Readable, Writer, names, tidy};
use crate::analysis::{Analysis, Call, Tail, ValueId};
use crate::lowering::Source;
use crate::lowering::agreement::shares_receiver;
use crate::lowering::cycle::shared_attrs;
use crate::lowering::state::StateGenerics;
use crate::lowering::translation::{Translated, shared_bounds, shared_generics};
use crate::model::Function;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Signature};

/// Where a member finds its `self`, if it has one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    /// In the state, like any other argument.
    Carried,
    /// As the `self` of the shared function.
    Shared,
}

struct Cycle<'a> {
    writer: &'a Writer<'a>,
    receiver: Receiver,
    translated: Vec<Translated>,
    /// The variable that holds the state, its type, and a variant for each member.
    state: Ident,
    state_type: Ident,
    variants: Vec<Ident>,
    shared: Ident,
}

impl Writer<'_> {
    /// Adds the state and the shared function to `readable`, and returns the members' entries.
    pub(super) fn cycle(
        &self,
        sources: Vec<Source>,
        analysis: &Analysis,
        readable: &mut Readable,
    ) -> syn::Result<Vec<TokenStream>> {
        let functions = || self.planners.iter().map(|planner| planner.function);
        let shares_self = shares_receiver(self.group, analysis, self.members)
            && (self.macro_needs_self() || !self.changes_receiver());
        let (head, variants) = (self.planners[0].function, names::variants(functions()));
        let cycle = Cycle {
            writer: self,
            receiver: if shares_self { Receiver::Shared } else { Receiver::Carried },
            translated: Translated::all(head, functions().skip(1)),
            state: self.names.variable("state"),
            state_type: self.names.item(&format!("{}State", variants[0])),
            shared: self.names.item(&format!("run_{}", head.name)),
            variants,
        };
        let (definition, state_type) = cycle.state();
        readable.states.push(syn::parse2(definition)?);
        let mut shared: syn::ImplItemFn = syn::parse2(cycle.shared(&state_type, sources))?;
        tidy::signature(&mut shared.sig);
        readable.shared.push(shared);
        Ok((0..self.members.len()).map(|rank| cycle.entry(rank)).collect())
    }

    fn changes_receiver(&self) -> bool {
        let mut jumps = self.planners.iter().flat_map(|planner| &planner.jumps);
        !jumps.all(|(_, tail)| passes_self(tail))
    }
}

impl Cycle<'_> {
    fn function(&self, rank: usize) -> &Function<'_> {
        self.writer.planners[rank].function
    }

    /// The positions of the arguments that a member's variant carries.
    fn carried(&self, rank: usize) -> std::ops::Range<usize> {
        usize::from(self.receiver == Receiver::Shared)..self.function(rank).params.len()
    }

    fn variant(&self, rank: usize, fields: &[impl ToTokens]) -> TokenStream {
        let name = &self.variants[rank];
        if fields.is_empty() { quote!(#name) } else { quote!(#name(#(#fields),*)) }
    }

    /// The state's definition and its type.
    fn state(&self) -> (TokenStream, TokenStream) {
        let mut generics = StateGenerics::default();
        let variant = |(rank, translated)| {
            self.variant(
                rank,
                &generics.fields(self.function(rank), translated, self.carried(rank)),
            )
        };
        let variants: Vec<_> = self.translated.iter().enumerate().map(variant).collect();
        let (name, StateGenerics { parameters, arguments, .. }) = (&self.state_type, generics);
        let arguments = (!arguments.is_empty()).then(|| quote!(<#(#arguments),*>));
        (quote!(enum #name<#(#parameters),*> { #(#variants),* }), quote!(#name #arguments))
    }

    fn entry(&self, rank: usize) -> TokenStream {
        let (Writer { names, group, .. }, function) = (self.writer, self.function(rank));
        let carried: Vec<_> = self.carried(rank).map(|at| names.argument(function, at)).collect();
        let (state_type, variant) = (&self.state_type, self.variant(rank, &carried));
        let receiver = (self.receiver == Receiver::Shared).then(|| quote!(self));
        let arguments: Vec<_> =
            receiver.into_iter().chain([quote!(#state_type::#variant)]).collect();
        let generics = function.generics_for(self.function(0));
        names.forwarding(function, &group.home, &self.shared, &generics, &arguments)
    }

    fn shared(&self, state_type: &TokenStream, sources: Vec<Source>) -> TokenStream {
        let Cycle { writer, state, shared, translated, .. } = self;
        let head = self.function(0);
        let receiver = (self.receiver == Receiver::Shared).then(|| {
            let is_mut = writer.changes_receiver()
                || writer.planners.iter().any(|planner| planner.function.params[0].is_mut);
            let (mutability, ty) = (is_mut.then(|| quote!(mut)), &translated[0].types[0]);
            quote!(#mutability self: #ty,)
        });
        let Signature { constness, asyncness, safety, .. } = &*head.sig;
        let (generics, bounds) =
            (shared_generics(head, translated), shared_bounds(head, translated));
        let (attrs, output) = (shared_attrs(&writer.planners), &translated[0].output);
        let arms = sources.into_iter().enumerate().map(|(rank, source)| self.arm(rank, source));
        let label = writer.label.iter();
        quote! {
            #attrs #constness #asyncness #safety
            fn #shared #generics(#receiver #state: #state_type) #output #bounds {
                let mut #state = #state;
                #(#label:)* loop { match #state { #(#arms)* } }
            }
        }
    }

    fn arm(&self, rank: usize, source: Source) -> TokenStream {
        let (writer, function) = (self.writer, self.function(rank));
        let this = writer.names.variable("this");
        let (mut fields, mut bindings) = (Vec::new(), TokenStream::new());
        for index in self.carried(rank) {
            // Once one owner is bound by a `let`, those after it follow, to be dropped before it.
            let follows = !bindings.is_empty() && !function.params[index].kind.is_plain();
            if follows || leaves_a_rest(function, index) {
                let whole = writer.names.argument(function, index);
                bindings.extend(writer.bind(function, index, &whole, &whole));
                fields.push(whole.into_token_stream());
            } else {
                fields.push(pattern(function, index, &this));
            }
        }
        let this = (self.receiver == Receiver::Carried).then_some(&this);
        let store = |call: &Call, tail: &Tail, values: Vec<Expr>| self.store(call, tail, &values);
        let body = writer.round(&writer.planners[rank], source, this, &store);
        let (state_type, variant) = (&self.state_type, self.variant(rank, &fields));
        self.translated[rank].rename(quote!(#state_type::#variant => { #bindings #(#body)* }))
    }

    fn store(&self, call: &Call, tail: &Tail, values: &[Expr]) -> TokenStream {
        let rank = self.writer.members.partition_point(|member| *member < call.callee);
        let (state_type, variant) =
            (&self.state_type, self.variant(rank, &values[self.carried(rank)]));
        let (own, next) =
            (Ident::new("self", Span::call_site()), syn::parse_quote!(#state_type::#variant));
        let mut assignments =
            vec![Assignment { target: &self.state, value: &next, ty: None, is_read_later: false }];
        if self.receiver == Receiver::Shared && !passes_self(tail) {
            let is_read_later = tail.arguments[0].is_read_later;
            let receiver = Assignment { target: &own, value: &values[0], ty: None, is_read_later };
            assignments.insert(0, receiver);
        }
        self.writer.assign(assignments)
    }
}

fn passes_self(tail: &Tail) -> bool {
    tail.repins_self || tail.arguments[0].variable == Some(ValueId(0))
}
