//! Notes what the walk assumes, and finds out which of that a tail call depends on.
//!
//! A proof costs compile time, and refuses even a harmless namesake. So most assumptions are only
//! *doubts*: values that the frame owns for as long as a wrong guess could matter. One that is
//! still pending at a tail call has to be proved.

use super::*;
use crate::analysis::macros::Known;
use crate::syntax::bare_ident;
use std::collections::{HashMap, HashSet};
use syn::{ExprCall, Ident, Macro, Type};

#[derive(Default)]
pub struct Assumptions {
    pub scope: NameScope,
    all: Vec<Assumption>,
    /// Indexes `all`, for those about a name, which need one proof in each scope.
    by_name: HashMap<(NameScope, String), usize>,
    needed: HashSet<usize>,
    /// Those that matter only if this variable is used.
    about_variable: Vec<(ValueId, usize)>,
    /// For a value, the doubts about what is left of it, by their assumptions.
    about_value: HashMap<ValueId, Vec<(usize, ValueId)>>,
}

impl Assumptions {
    pub fn add(&mut self, assumption: Assumption) -> usize {
        let name = match &assumption {
            Assumption::Primitive(scope, name) => Some((*scope, format!("type {name}"))),
            Assumption::Variable(scope, name) => Some((*scope, name.to_string())),
            Assumption::NotHidden(scope, name) => Some((*scope, format!("use {name}"))),
            Assumption::Macro(scope, known, mac) if *known != Known::Constant => {
                Some((*scope, format!("{}!", text_of(&mac.path))))
            }
            _ => None,
        };
        let next = self.all.len();
        let index = name.map_or(next, |name| *self.by_name.entry(name).or_insert(next));
        if index == next {
            self.all.push(assumption);
        }
        index
    }

    pub fn require(&mut self, assumption: Assumption) {
        let index = self.add(assumption);
        self.needed.insert(index);
    }

    pub fn end_doubts_about(&self, value: ValueId, flow: &mut Flow) {
        let doubts = self.about_value.get(&value).into_iter().flatten();
        doubts.for_each(|(_, doubt)| flow.push(Event::End(*doubt)));
    }

    /// Takes the doubts out of what is pending in `body`, and gives it those that need a proof.
    pub fn settle(mut self, body: &mut Body) {
        for call in &mut body.calls {
            let Position::Tail(tail) = &mut call.position else { continue };
            tail.pending.retain(|(id, _)| {
                let Origin::Doubt(index) = body.values[id.0].origin else { return true };
                self.needed.insert(index);
                false
            });
        }
        let used = self.about_variable.iter().filter(|(variable, _)| body[*variable].is_mentioned);
        self.needed.extend(used.map(|(_, index)| index));
        let all = self.all.into_iter().enumerate();
        body.assumptions =
            all.filter_map(|(index, one)| self.needed.contains(&index).then_some(one)).collect();
    }
}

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
            self.assumptions.about_variable.push((variable, assumption));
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

    /// If `assumption` is wrong, the frame may own something more until the end of `scope`.
    pub(super) fn doubt_until(&mut self, scope: usize, assumption: usize) {
        self.own(scope, Origin::Doubt(assumption), Kind::Unknown, Span::call_site());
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

    /// A trait's `&self` method comes before these two of `Option`, which take `&mut self`.
    pub(super) fn doubt_option_method(&mut self, receiver: ValueId, call: &Expr, method: &Ident) {
        if method == "take" || method == "as_mut" {
            let assumption = self.assumptions.add(Assumption::OptionMethod(NodeId::of(call)));
            self.doubt_about(receiver, assumption);
        }
    }

    /// If `assumption` is wrong, more may be left of `value` until it moves or ends.
    pub(super) fn doubt_about(&mut self, value: ValueId, assumption: usize) {
        if self.body[value].kind.is_plain() {
            return;
        }
        if let Some(enclosure) = self.enclosures.last_mut() {
            return enclosure.doubts.push((value, assumption));
        }
        let mut earlier = self.assumptions.about_value.get(&value).into_iter().flatten();
        let doubt = match earlier.find(|(own, _)| *own == assumption) {
            Some((_, doubt)) => *doubt,
            None => {
                let doubt =
                    self.new_value(Origin::Doubt(assumption), Kind::Unknown, Span::call_site());
                self.assumptions.about_value.entry(value).or_default().push((assumption, doubt));
                doubt
            }
        };
        self.begin(doubt);
    }
}
