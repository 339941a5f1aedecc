//! Tells likely recursion from a call of something else with the same name.
//!
//! The attribute asks the compiler. Without types this can only guess, so it decides what is worth
//! listing, and never makes a verdict certain.

use super::declarations::Declarations;
use super::receivers::{self, Guess, Receivers};
use super::scope::{Place, type_name};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, QSelf};
use tco_macro_core::analysis::{Body, Call, Certainty, Spelling};
use tco_macro_core::model::Group;
use tco_macro_core::syntax::{last_ident, mentions_word, peel, turbofish_of};

/// Methods that so many standard types have that the name alone is no hint.
const COMMONPLACE: &str = "\
    append as_bytes as_mut as_ptr as_ref as_slice as_str build capacity clear clone cmp contains \
    contains_key count drain end entry eq extend fill filter find finish first flush fmt get \
    get_mut hash index insert into_inner into_iter is_empty iter iter_mut join keys kind last \
    len lock map max min name next parse peek poll pop pop_back pop_front push push_back \
    push_front read remove replace reserve reset retain set sort span split split_off start swap \
    take to_string truncate value values write";

/// Judges the calls of one function.
pub struct Judge<'a> {
    place: Place<'a>,
    group: &'a Group<'a>,
    caller: usize,
    declarations: &'a Declarations<'a>,
    text: &'a str,
    receivers: Receivers<'a>,
    can_skip_a_call: bool,
}

impl<'a> Judge<'a> {
    pub fn new(
        place: Place<'a>,
        group: &'a Group<'a>,
        caller: usize,
        body: &'a Body,
        declarations: &'a Declarations<'a>,
        text: &'a str,
    ) -> Self {
        let function = &group.functions[caller];
        let mut choices = Choices(false);
        choices.visit_block(function.block);
        let owner = place.owner().unwrap_or_default();
        let receivers = receivers::guess(owner, function, body, declarations);
        Judge { place, group, caller, declarations, text, receivers, can_skip_a_call: choices.0 }
    }

    pub fn is_namesake(&self, call: &Call) -> bool {
        // A function that called itself on every path would never end.
        let is_endless = call.callee == self.caller && !self.can_skip_a_call;
        match (call.node.and_then(|node| self.receivers.get(&node)), call.certainty) {
            (None, _) => is_endless || !self.is_call_in_tokens(call),
            (Some(_), Certainty::Sure) => {
                self.place.is_trait_impl()
                    && (is_endless || call.spelling != Spelling::OnTrait && self.has_rival(call))
            }
            (Some((expr, receiver)), Certainty::ByType) => {
                is_endless || !self.is_likely(call, expr, *receiver)
            }
        }
    }

    fn is_likely(&self, call: &Call, expr: &Expr, receiver: Guess) -> bool {
        let path = match expr {
            Expr::Call(call) => peel(&call.func),
            _ => expr,
        };
        let Expr::Path(path) = path else {
            return match receiver {
                Guess::Own => !self.has_rival(call),
                Guess::Unknown => self.has_rare_name(call),
                Guess::Holder | Guess::Other => false,
            };
        };
        let Some(prefix) = path.path.segments.iter().rev().nth(1).map(|segment| &segment.ident)
        else {
            let is_own = |qself: &QSelf| self.place.owner() == Some(type_name(&qself.ty));
            return path.qself.as_ref().is_none_or(is_own) && !self.has_rival(call);
        };
        let own_trait = match self.place {
            Place::Impl(_) => self.place.implemented_trait().map(last_ident),
            Place::Trait(declared) => Some(&declared.ident),
            Place::Module | Place::Body => return prefix == "self" || prefix == "crate",
        };
        if own_trait == Some(prefix) {
            receiver == Guess::Own
        } else {
            self.place.owner().is_some_and(|owner| *prefix == owner) && !self.has_rival(call)
        }
    }

    /// Whether a name among a macro's tokens, or in a nested item, reads like a call of our own.
    fn is_call_in_tokens(&self, call: &Call) -> bool {
        let name = call.extent.first.byte_range();
        let (before, after) = (&self.text[..name.start], self.text[name.end..].trim_start());
        let is_on_self =
            || before.strip_suffix('.').is_some_and(|rest| rest.trim_end().ends_with("self"));
        let is_own = match call.spelling {
            Spelling::Bare | Spelling::OnSelfType => true,
            Spelling::Method => is_on_self() || self.can_skip_a_call && self.has_rare_name(call),
            Spelling::InModule | Spelling::OnType | Spelling::OnTrait => false,
        };
        is_own && !self.has_rival(call) && (after.starts_with('(') || after.starts_with("::<"))
    }

    /// Whether this is a trait impl, and the call may reach another method of the same type: an
    /// inherent one, which lookup finds first, or that of another instance of a generic trait.
    fn has_rival(&self, call: &Call) -> bool {
        let Some(own_trait) = self.place.implemented_trait() else { return false };
        let (callee, owner) = (&self.group.functions[call.callee], self.place.owner());
        let namesakes = self.declarations.functions_named(&callee.sig.ident);
        let mut own = namesakes.iter().filter(|other| other.owner == owner);
        turbofish_of(own_trait).is_some() && own.clone().count() > 1
            || own.any(|other| !other.is_in_trait_impl)
    }

    /// Whether nothing else in sight has the name. A trait's method has many bodies.
    fn has_rare_name(&self, call: &Call) -> bool {
        let callee = &self.group.functions[call.callee];
        matches!(self.place, Place::Impl(block) if block.trait_.is_none())
            && self.declarations.functions_named(&callee.sig.ident).len() == 1
            && !COMMONPLACE.split(' ').any(|name| name == callee.name)
    }
}

/// Whether a body has anything that could skip a call.
struct Choices(bool);

impl Visit<'_> for Choices {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0 |= match expr {
            Expr::If(_) | Expr::Match(_) | Expr::While(_) | Expr::ForLoop(_) => true,
            Expr::Closure(_) | Expr::Try(_) | Expr::Return(_) => true,
            Expr::Binary(both) => matches!(both.op, BinOp::And(_) | BinOp::Or(_)),
            _ => false,
        };
        if !self.0 {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.0 |= init.diverge.is_some();
        visit::visit_local_init(self, init);
    }

    fn visit_macro(&mut self, mac: &syn::Macro) {
        self.0 |=
            ["if", "match", "for", "while"].iter().any(|word| mentions_word(&mac.tokens, word));
    }
}
