//! Each convention about names that the walk goes by, and what would follow if one were broken.

use super::*;
use crate::analysis::macros::Known;
use crate::syntax::bare_ident;
use syn::{ExprCall, Ident, Macro, Type};

/// How far the walk had got before the input of a macro.
pub struct Mark {
    mentions: usize,
    changed: usize,
    bare_exits: usize,
}

impl Walker<'_> {
    pub(super) fn kind_of(&mut self, ty: &Type) -> Kind {
        let scope = self.assumptions.scope;
        let assume = |name: &Ident| Assumption::Primitive(scope, name.clone());
        Kind::assumed_of(ty, &mut |name| self.assumptions.require(assume(name)))
    }

    pub(super) fn assume_variable(&mut self, name: &Ident) -> usize {
        self.assumptions.add(Assumption::Variable(self.assumptions.scope, name.clone()))
    }

    /// Were its name a constant's, a use of `variable` would leave what it matched in the frame.
    pub(super) fn doubt_binding(&mut self, variable: ValueId, name: &Ident) {
        if !self.body[variable].kind.is_plain() && self.enclosures.is_empty() {
            let assumption = self.assume_variable(name);
            self.assumptions.require_if_used(variable, assumption);
        }
    }

    /// An unseen item or hygiene may give the name of `variable` to an item here.
    pub(super) fn doubt_mention(&mut self, variable: ValueId, expr: &Expr, name: &Ident) {
        let is_behind = |source| self.names.is_behind(variable, source);
        let may_be_hidden = is_behind(Unseen::Glob)
            || is_behind(Unseen::Unlikely)
                && self.enclosures.is_empty()
                && self.is_surely(variable, expr);
        if may_be_hidden && name != "self" {
            self.assumptions.require(Assumption::NotHidden(self.assumptions.scope, name.clone()));
        }
        if !self.body[variable].kind.is_plain() && !self.is_surely(variable, expr) {
            self.assumptions.require(Assumption::Visible(variable, name.clone()));
        }
    }

    /// Were `call` to build a tuple struct, the `let` would extend the temporary that it borrows.
    pub(super) fn doubt_function(&mut self, expr: &Expr, call: &ExprCall, outer: Extension) {
        let assumption = match bare_ident(&call.func) {
            Some(name) => self.assume_variable(name),
            // A part of the result that is not kept is free to borrow the temporary.
            None if !outer.keeps_all => return,
            None => self
                .assumptions
                .add(Assumption::Function { call: NodeId::of(expr), stmt: outer.stmt }),
        };
        self.doubt_until(outer.scope, assumption);
    }

    /// A trait's `&self` method comes before these two of `Option`, which take `&mut self`.
    pub(super) fn doubt_option_method(&mut self, receiver: ValueId, call: &Expr, method: &Ident) {
        if method == "take" || method == "as_mut" {
            let assumption = self.assumptions.add(Assumption::OptionMethod(NodeId::of(call)));
            self.doubt_about(receiver, assumption);
        }
    }

    pub(super) fn assume_standard(&mut self, known: Known, mac: &Macro) -> usize {
        self.assumptions.add(Assumption::Macro(self.assumptions.scope, known, mac.clone()))
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            mentions: self.mentions.len(),
            changed: self.changed.len(),
            bare_exits: self.bare_exits,
        }
    }

    /// Doubts all that a macro of this name could do and the standard one does not.
    pub(super) fn doubt_macro(
        &mut self,
        known: Known,
        mac: &Macro,
        context: &Context,
        before: Mark,
    ) {
        if !self.targets.is_empty() && self.bare_exits == before.bare_exits {
            self.assumptions.require(match known {
                // It may have to stay a literal.
                Known::Constant => Assumption::Macro(self.assumptions.scope, known, mac.clone()),
                _ => Assumption::StaysInLoop(NodeId::of(mac)),
            });
        }
        if known == Known::Panic {
            return self.assumptions.require(Assumption::MacroDiverges(NodeId::of(mac)));
        }
        let assumption = self.assume_standard(known, mac);
        // It may leave temporaries, and a `let` may extend them.
        self.doubt_until(self.temporary_scope(), assumption);
        if let Some(extension) = context.extend_to {
            self.doubt_until(extension.scope, assumption);
        }
        // It may assign to a variable, or leave a move or a capture undone.
        let mentioned = self.mentions[before.mentions..].iter().map(|mention| mention.variable);
        let exposed =
            mentioned.filter(|id| self.body[*id].is_assignable || !self.enclosures.is_empty());
        let values: Vec<_> =
            exposed.chain(self.changed[before.changed..].iter().copied()).collect();
        for value in values {
            if self.body[value].name().is_some() {
                self.doubt_about(value, assumption);
            }
        }
    }
}
