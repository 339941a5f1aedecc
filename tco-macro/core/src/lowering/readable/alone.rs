//! A function that jumps only to itself: each jump assigns to the parameters.

use super::Writer;
use super::variables::Assignment;
use crate::analysis::{Call, Tail};
use crate::lowering::frame::Storage;
use crate::lowering::{Source, relend};
use crate::syntax::name_of;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, FnArg, Signature, parse_quote};

/// How the parameters get from a jump to the next round.
struct Bindings {
    sig: Signature,
    once: TokenStream,
    each_round: TokenStream,
    /// For each parameter, the variable that a jump assigns to.
    targets: Vec<Ident>,
}

impl Writer<'_> {
    pub(super) fn alone(&self, source: Source) -> TokenStream {
        let (planner, storage) = (&self.planners[0], self.storage());
        let function = planner.function;
        let moves_self = function.receiver().is_some() && storage[0] != Storage::Untouched;
        let this = (moves_self && !self.macro_needs_self()).then(|| self.names.variable("this"));
        let Bindings { sig, once, each_round, targets } = self.bindings(&storage, this.as_ref());

        let store = |_: &Call, tail: &Tail, values: Vec<Expr>| {
            let changes = |index: &usize| {
                let is_passed_on =
                    planner.passes_on(*index, tail, *index) || *index == 0 && tail.repins_self;
                storage[*index] == Storage::Slot || !is_passed_on
            };
            let assignment = |index: usize| Assignment {
                target: &targets[index],
                value: &values[index],
                ty: function.param_type(index).filter(|_| !function.is_opaque(index)),
                is_read_later: tail.arguments[index].is_read_later,
            };
            self.assign((0..values.len()).filter(changes).map(assignment).collect())
        };
        let body = self.round(planner, source, this.as_ref(), &store);
        let label = self.label.iter();
        quote!(#sig { #once #(#label:)* loop { #each_round #(#body)* } })
    }

    fn storage(&self) -> Vec<Storage> {
        let planner = &self.planners[0];
        let mut storage = planner.storage(false);
        // The attribute drops the argument for a parameter that nothing reads; a person assigns it.
        for &index in &planner.body.unread {
            if planner.jumps.iter().any(|(_, tail)| !planner.passes_on(index, tail, index)) {
                storage[index] = storage[index].max(Storage::InPlace);
            }
        }
        // Nothing can shadow `self`, so it needs a slot only to be dropped in its turn.
        if planner.function.receiver().is_some() && !planner.ends_with_each_round(0) {
            storage[0] = storage[0].min(Storage::InPlace);
        }
        storage
    }

    /// `this` is the name that `self` goes by in the body, if not its own.
    fn bindings(&self, storage: &[Storage], this: Option<&Ident>) -> Bindings {
        let function = self.planners[0].function;
        // Only a local can take a reference with another parameter's lifetime.
        let borrowers = (0..storage.len()).filter(|index| relend::may_borrow(function, *index));
        let needs_locals = borrowers.count() > 1 || this.is_some();

        let mut sig = function.sig.clone();
        let (mut once, mut each_round, mut targets) = (quote!(), quote!(), Vec::new());
        for (index, input) in sig.inputs.iter_mut().enumerate() {
            let argument = self.names.argument(function, index);
            let variable = this.filter(|_| index == 0).unwrap_or(&argument);
            let is_own_self = matches!(input, FnArg::Receiver(_)) && this.is_none();
            let mut target = variable.clone();
            let mutability = match storage[index] {
                Storage::Untouched => {
                    targets.push(target);
                    continue;
                }
                Storage::Slot => {
                    target = self.names.variable(&format!("next_{}", name_of(variable)));
                    once.extend(quote!(let mut #target = #argument;));
                    each_round.extend(match is_own_self {
                        true => quote!(self = #target;),
                        false => self.bind(function, index, variable, &target),
                    });
                    is_own_self.then(Default::default)
                }
                Storage::InPlace
                    if needs_locals && !is_own_self && !function.params[index].kind.is_scalar() =>
                {
                    once.extend(quote!(let mut #variable = #argument;));
                    None
                }
                Storage::InPlace => Some(Default::default()),
            };
            match input {
                FnArg::Receiver(_) if is_own_self => {
                    let ty = function.receiver_type();
                    *input = parse_quote!(mut self: #ty);
                }
                FnArg::Receiver(receiver) => receiver.mutability = mutability,
                FnArg::Typed(typed) => *typed.pat = parse_quote!(#mutability #argument),
            }
            targets.push(target);
        }
        Bindings { sig, once, each_round, targets }
    }
}
