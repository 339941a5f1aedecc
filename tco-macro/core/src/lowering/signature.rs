//! How the signature of a rewritten function binds its arguments.

use super::frame::{Frame, Storage, stays_in_signature};
use super::tokens::local;
use crate::model::{Function, is_lint};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{FnArg, Pat, ReceiverKind};

/// The variable that a function's signature binds an argument to, once it is rewritten.
pub(super) fn argument_name(function: &Function, index: usize) -> Ident {
    function.params[index].name.clone().unwrap_or_else(|| local(format_args!("given{index}")))
}

/// Makes `mut` the variables that a jump assigns to, and takes patterns and `mut` from those
/// that the body binds anew.
pub(super) fn rebind(function: &mut Function, frame: &Frame) {
    let receiver_type = function.receiver_type();
    for (index, storage) in
        frame.storage.iter().enumerate().filter(|(_, storage)| **storage != Storage::Untouched)
    {
        let (name, kind) = (argument_name(function, index), function.params[index].kind);
        match &mut function.sig.inputs[index] {
            FnArg::Receiver(receiver) if frame.renames_self => receiver.mutability = None,
            FnArg::Receiver(receiver) => {
                receiver.mutability.get_or_insert_default();
                if let (ReceiverKind::Reference(..), Some(ty)) = (&receiver.kind, &receiver_type) {
                    receiver.kind = ReceiverKind::Typed(Default::default(), Box::new(ty.clone()));
                }
            }
            FnArg::Typed(typed) if *storage == Storage::InPlace && stays_in_signature(kind) => {
                if let Pat::Ident(binding) = &mut *typed.pat {
                    binding.mutability.get_or_insert_default();
                }
            }
            FnArg::Typed(typed) => {
                typed.attrs.retain(|attr| !is_lint(attr));
                *typed.pat = Pat::Verbatim(name.into_token_stream());
            }
        }
    }
}
