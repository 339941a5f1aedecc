//! Which function of the group a name may mean, and how sure that is.

use super::*;
use crate::model::{Home, Impl, ImplKind};
use crate::syntax::{bare_ident, is_capitalised, name_of, peel_type, text_of};
use proc_macro2::Ident;
use syn::{ExprMethodCall, ExprPath, Type};

#[derive(Clone, Copy)]
pub struct Callee {
    pub index: usize,
    pub spelling: Spelling,
    pub certainty: Certainty,
}

impl Walker<'_> {
    pub(super) fn callee_of_path(
        &self,
        path: &ExprPath,
        first_argument: Option<&Expr>,
    ) -> Option<Callee> {
        let name = last_ident(&path.path);
        let index = self.group.find(&name_of(name))?;
        let segments = &path.path.segments;
        let is_self_type =
            |ty: &Type| matches!(peel_type(ty), Type::Path(ty) if ty.path.is_ident("Self"));
        let is_standard = ["std", "core", "alloc"].iter().any(|root| segments[0].ident == root);
        // In an `impl`, the types tell a module from a type in lower case.
        let may_be_own_type = |owner: &Ident| {
            matches!(self.group.home, Home::Impl(_))
                && !is_standard
                && !["self", "super", "crate"].iter().any(|module| owner == module)
        };
        let (spelling, is_sure) =
            match (&path.qself, segments.len().checked_sub(2).map(|at| &segments[at].ident)) {
                (None, None) if self.names.resolve_strictly(name) != Meaning::Outside => {
                    return None;
                }
                (None, None) => (Spelling::Bare, !self.names.has(Unseen::Glob)),
                (Some(qself), None) if is_self_type(&qself.ty) => (Spelling::OnSelfType, true),
                (Some(qself), Some(_)) if is_self_type(&qself.ty) => {
                    (Spelling::OnTrait, self.is_own_trait(path))
                }
                (Some(_), _) => (Spelling::OnType, false),
                (None, Some(owner))
                    if segments.len() == 2
                        && segments[0].arguments.is_none()
                        && self.is_own_type(owner) =>
                {
                    (Spelling::OnSelfType, true)
                }
                (None, Some(owner)) if is_type_name(owner) || may_be_own_type(owner) => {
                    let is_on_self = first_argument
                        .and_then(bare_ident)
                        .is_some_and(|argument| argument == "self");
                    (if is_on_self { Spelling::OnTrait } else { Spelling::OnType }, false)
                }
                (None, Some(_)) if is_standard => {
                    return None;
                }
                (None, Some(owner)) => {
                    (Spelling::InModule, owner == "self" && matches!(self.group.home, Home::Module))
                }
            };
        let certainty = if is_sure { Certainty::Sure } else { Certainty::ByType };
        self.group.home.allows(spelling).then_some(Callee { index, spelling, certainty })
    }

    fn is_own_type(&self, name: &Ident) -> bool {
        let is_named = |block: &Impl| {
            block.self_name.as_ref() == Some(name) && self.names.resolve(name) == Meaning::Outside
        };
        name == "Self" || matches!(&self.group.home, Home::Impl(block) if is_named(block))
    }

    fn is_own_trait(&self, path: &ExprPath) -> bool {
        let Home::Impl(Impl { kind: ImplKind::Trait(own), .. }) = &self.group.home else {
            return false;
        };
        let named = path.path.segments.iter().take(path.path.segments.len() - 1);
        named.map(text_of).eq(own.segments.iter().map(text_of))
    }

    pub(super) fn callee_of_method(&self, call: &ExprMethodCall) -> Option<Callee> {
        let index = self.group.find(&name_of(&call.method))?;
        let callee = &self.group.functions[index];
        if callee.receiver().is_none() || callee.params.len() != call.args.len() + 1 {
            return None;
        }
        // Lookup tries the type of `self` first, so with equal receivers it goes no further.
        let is_on_self = bare_ident(&call.receiver).is_some_and(|receiver| receiver == "self");
        let is_sure = is_on_self && self.function.has_receiver_of(callee);
        let certainty = if is_sure { Certainty::Sure } else { Certainty::ByType };
        Some(Callee { index, spelling: Spelling::Method, certainty })
    }
}

pub(super) fn is_type_name(name: &Ident) -> bool {
    is_capitalised(name) || name == "str" || Kind::of_name(name).is_scalar()
}
