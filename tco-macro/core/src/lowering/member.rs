//! Puts the loop around one function's body.

use super::checks::{Checks, Trap};
use super::frame::{Frame, Planner, Storage, stays_in_signature};
use super::jump::Jump;
use super::layout::Layout;
use super::tokens::{label, local};
use super::{Lowering, Source, relend};
use crate::analysis::Role;
use crate::model::{Function, Home, Impl, ImplKind, is_lint};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, FnArg};

/// A function, as one member of a loop.
pub(super) struct Member<'a> {
    pub lowering: &'a Lowering<'a>,
    pub index: usize,
    pub function: &'a Function<'a>,
    pub planner: &'a Planner<'a>,
    pub frame: &'a Frame,
    pub trap: &'a Trap,
    /// `None` if it is the only member.
    pub layout: Option<&'a Layout>,
}

impl<'a> Member<'a> {
    pub fn new(
        lowering: &'a Lowering<'a>,
        planner: &'a Planner<'a>,
        frame: &'a Frame,
        trap: &'a Trap,
        layout: Option<&'a Layout>,
    ) -> Self {
        let Planner { index, function, .. } = *planner;
        Member { lowering, index, function, planner, frame, trap, layout }
    }

    pub fn lower(&self, source: Source) -> TokenStream {
        let mut checks = Checks::new(self);
        self.rename_self(&mut checks);
        self.trap.redirect(self.planner.body, &mut checks.edits);
        for call in self.lowering.analysis.calls(self.index, Role::LookAlike) {
            checks.look_alike(call);
        }
        for &(call, tail) in &self.planner.jumps {
            let jump = Jump { member: self, call, tail, checked: checks.jump(call, tail) };
            checks.edits.change(tail.node, move |expr| *expr = Expr::Verbatim(jump.replace(expr)));
        }
        let (edits, checks) = checks.finish();
        let block = edits.apply(source);

        let support = &self.lowering.support;
        let (entry, in_frame, finale) = (checks.entry, checks.in_frame, checks.finale);
        let (once, each_round) = self.bindings();
        let result = self.result(&block, &finale);
        let mut round = quote!(#each_round #in_frame #result);
        if self.frame.relends {
            let is_outside = |index: &usize| {
                self.frame.storage[*index] == Storage::InPlace
                    || *index == 0 && self.pinned_self().is_some()
            };
            let kept: Vec<_> = (0..self.function.params.len())
                .filter(is_outside)
                .map(|index| self.variable(index))
                .collect();
            round = relend::around(support, round, &kept);
        }
        if self.planner.jumps.iter().any(|(call, _)| call.callee == self.index) {
            let again = label("again");
            round = quote!(#again: loop { #round });
        }
        quote!(#entry #once #round)
    }

    pub fn may_be_a_traits(&self) -> bool {
        let home = &self.lowering.group.home;
        matches!(home, Home::Impl(Impl { kind: ImplKind::Trait(_) | ImplKind::Unseen, .. }))
    }

    /// Runs the body, and returns unless it jumps.
    ///
    /// As a branch, the body ends its temporaries before the parameters in every edition. The other
    /// branch keeps the exit from being unreachable after a body that never finishes.
    fn result(&self, body: &syn::Block, finale: &TokenStream) -> TokenStream {
        let support = &self.lowering.support;
        if self.function.never_returns() {
            quote!(let _: #support::Diverges = if true #body else { #finale loop {} };)
        } else if self.function.sig.constness.is_some() {
            // A `const fn` may not drop its parameters even on a path that is never taken.
            let never = quote!(if false && loop {} { #support::any() } else { loop {} });
            self.leave_with(quote!(if true #body else { #finale #never }))
        } else {
            self.leave_with(quote!(if true #body else { #finale #support::any() }))
        }
    }

    /// Not `return`: the compiler drops the elements of a partly moved array in an order that
    /// depends on which exits share their cleanup, and a body's end shares it with no `return`.
    fn leave_with(&self, result: TokenStream) -> TokenStream {
        let exit = match self.layout {
            Some(_) => label("dispatch"),
            None if self.planner.jumps.is_empty() => return result,
            None => label("again"),
        };
        quote!(break #exit #result;)
    }

    fn rename_self(&self, checks: &mut Checks) {
        for &node in self.planner.body.self_mentions.iter().filter(|_| self.frame.renames_self) {
            checks.edits.change(node, |expr| {
                if let Expr::Path(path) = expr {
                    let name = &mut path.path.segments[0].ident;
                    *name = renamed_self(name);
                }
            });
        }
    }

    /// `self`, if the body still calls it that.
    fn pinned_self(&self) -> Option<Ident> {
        self.function.receiver().filter(|_| !self.frame.renames_self).map(|_| self.variable(0))
    }

    /// The variable that holds all of a parameter during a round.
    pub fn variable(&self, index: usize) -> Ident {
        match &self.function.params[index].name {
            Some(name) if index == 0 && self.frame.renames_self => renamed_self(name),
            Some(name) => name.clone(),
            None => local(format_args!("whole{index}")),
        }
    }

    /// The variable that a jump from this function to itself assigns to.
    pub fn target(&self, index: usize) -> Ident {
        match self.frame.storage[index] {
            Storage::Slot => local(format_args!("slot{index}")),
            _ => self.variable(index),
        }
    }

    /// The statements that bind the parameters: before the first round, and in each.
    fn bindings(&self) -> (TokenStream, TokenStream) {
        let (mut once, mut each_round) = (TokenStream::new(), TokenStream::new());
        for (index, input) in self.function.sig.inputs.iter().enumerate() {
            let (variable, target) = (self.variable(index), self.target(index));
            let source = match self.layout {
                Some(layout) if layout.hoisted(self.index, index).is_some() => continue,
                Some(_) => Layout::arrival(self.index, index),
                None => super::signature::argument_name(self.function, index),
            };
            let is_pinned = index == 0 && self.pinned_self().is_some();
            let pattern = self.pattern(input, &variable);
            let lints = lints(input);
            match self.frame.storage[index] {
                Storage::Untouched if self.layout.is_none() => {}
                Storage::Untouched => once.extend(quote!(#lints let #pattern = #source;)),
                Storage::InPlace
                    if is_pinned
                        || self.layout.is_none()
                            && stays_in_signature(self.function.params[index].kind) => {}
                Storage::InPlace => {
                    let mutability = self.mutability(index);
                    once.extend(quote!(#lints let #mutability #variable = #source;));
                }
                Storage::Slot => {
                    once.extend(quote!(let mut #target = #source;));
                    each_round.extend(match &self.function.params[index].name {
                        _ if is_pinned => quote!(#variable = #target;),
                        Some(_) => quote!(#lints let #pattern = #target;),
                        // Matched in a variable, what the pattern leaves is dropped at the end.
                        None => {
                            quote!(let mut #variable = #target; #lints let #pattern = #variable;)
                        }
                    });
                }
            }
        }
        (once, each_round)
    }

    /// The compiler names a variable in its errors only if all of its binding is the user's.
    /// Then it also warns of a needless `mut`, so there has to be an assignment.
    fn mutability(&self, index: usize) -> syn::Token![mut] {
        let mut own = self.planner.jumps.iter().filter(|(call, _)| call.callee == self.index);
        let is_assigned =
            self.frame.relends || own.any(|(_, tail)| !self.planner.passes_on(index, tail, index));
        syn::Token![mut](if is_assigned {
            self.function.params[index].span
        } else {
            Span::call_site()
        })
    }

    fn pattern(&self, input: &FnArg, variable: &Ident) -> TokenStream {
        match input {
            FnArg::Typed(typed) => typed.pat.to_token_stream(),
            FnArg::Receiver(receiver) => {
                let mutability = receiver.mutability;
                quote!(#mutability #variable)
            }
        }
    }
}

fn renamed_self(receiver: &Ident) -> Ident {
    Ident::new("self_", Span::mixed_site().located_at(receiver.span()))
}

fn lints(input: &FnArg) -> TokenStream {
    let attrs = match input {
        FnArg::Typed(typed) => &typed.attrs,
        FnArg::Receiver(receiver) => &receiver.attrs,
    };
    attrs.iter().filter(|attr| is_lint(attr)).map(ToTokens::to_token_stream).collect()
}
