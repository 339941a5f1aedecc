//! The one `unsafe` that an expansion can contain: a lifetime cast for `&mut` walks.
//!
//! `match &mut self.left { Some(n) => n.insert(v), None => self.left = .. }` borrow-checks as
//! recursion, where the borrow of `self.left` lasts for one call. In a loop it has to last for
//! all later rounds, and the borrow checker then holds it against the `None` arm as well.
//!
//! The cast changes lifetimes alone, and two proofs by the borrow checker make it sound:
//!
//! 1. **The next round may use the arguments.** Beside each jump stands the call that it
//!    replaces, on a path that is checked and never taken. So the arguments are valid for the
//!    whole of the next round, and its result is valid as ours.
//! 2. **They outlive this round.** On another such path the arguments' borrows are carried out
//!    of the block that holds every local, and are used after each parameter outside that block
//!    has been overwritten. So they borrow nothing that the jump ends.
//!
//! After the jump nothing of this round runs but destructors, which the second proof covers.

use super::frame::Planner;
use super::tokens::{label, local};
use crate::analysis::{Argument, Body, ValueId};
use crate::model::{Function, Group, Passing};
use crate::syntax::{mentions_punct, mentions_word};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// Whether a jump moves a `&mut` on, and passes a borrow that one branch alone may have made.
/// Or whether it gives another parameter's lifetime to a `self` that cannot be declared anew.
pub(super) fn is_needed(group: &Group, caller: &Planner, keeps_self: bool) -> bool {
    let is_parameter = |id: ValueId| id.0 < caller.function.params.len();
    caller.jumps.iter().any(|(call, tail)| {
        let callee = &group.functions[call.callee];
        let any = |test: &dyn Fn(usize, &Argument) -> bool| {
            tail.arguments.iter().enumerate().any(|(index, argument)| test(index, argument))
        };
        let walks = any(&|index, argument| {
            !argument.variable.is_some_and(is_parameter) && is_exclusive(callee, index, caller.body)
        }) && any(&|index, argument| argument.is_indirect && may_borrow(callee, index));
        let has_lent_self =
            keeps_self && callee.receiver().is_some() && callee.params[0].passing.is_reference();
        walks
            || has_lent_self
                && tail.arguments[0].root.is_some_and(|id| id.0 > 0 && is_parameter(id))
    })
}

fn is_exclusive(function: &Function, index: usize, caller: &Body) -> bool {
    let ty = function.param_type(index);
    let holds_one = || ty.is_some_and(|ty| mentions_word(ty, "mut") && mentions_punct(ty, '&'));
    // What a `Cursor<'_>` or a `Self` holds does not show, but a walk borrows mutably somewhere.
    let may_hide_one = || caller.has_mutable_borrow && ty.is_none_or(|ty| mentions_punct(ty, '\''));
    match function.params[index].passing {
        Passing::Mutable => true,
        Passing::Value => {
            !function.params[index].kind.is_scalar() && (holds_one() || may_hide_one())
        }
        Passing::Shared | Passing::RawPointer => false,
    }
}

pub(super) fn may_borrow(function: &Function, index: usize) -> bool {
    function.param_type(index).is_none_or(|ty| mentions_punct(ty, '&') || mentions_punct(ty, '\''))
}

pub(super) fn cast(argument: &Ident) -> TokenStream {
    quote!(unsafe { ::core::mem::transmute(#argument) })
}

/// The start of the second proof, at a jump.
pub(super) fn prove<'a>(
    support: &TokenStream,
    arguments: impl Iterator<Item = &'a Ident>,
) -> TokenStream {
    let proof = label("proof");
    quote!(if false { break #proof #support::borrows_of((#(#arguments,)*)); })
}

/// The end of the second proof, around a round. `kept` are the parameters outside the round.
pub(super) fn around(support: &TokenStream, round: TokenStream, kept: &[Ident]) -> TokenStream {
    let (proof, borrows) = (label("proof"), local("borrows"));
    // Clippy would object to a block that is nothing but the exit.
    quote! {
        let #borrows = #proof: { if false && loop {} {} #round };
        #(#kept = #support::any();)*
        #support::borrows_of((#borrows, #(#kept),*));
        loop {}
    }
}
