//! Notes what the walk assumes, and finds out which of that a tail call depends on.
//!
//! A proof costs compile time, and refuses even a harmless namesake. So most assumptions are only
//! *doubts*: values that the frame owns for as long as a wrong guess could matter. One that is
//! still pending at a tail call has to be proved.

use super::*;
use crate::analysis::macros::Known;
use std::collections::{HashMap, HashSet};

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
            Assumption::NotImported(scope, name) => Some((*scope, format!("fn {name}"))),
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

    pub fn require_if_used(&mut self, variable: ValueId, assumption: usize) {
        self.about_variable.push((variable, assumption));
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

impl Walker<'_> {
    pub(super) fn new_doubt(&mut self, assumption: usize) -> ValueId {
        self.new_value(Origin::Doubt(assumption), Kind::Unknown, Span::call_site())
    }

    /// The doubt matters to any tail call that may follow.
    pub(super) fn raise(&mut self, doubt: ValueId) {
        match self.body[doubt].origin {
            Origin::Doubt(index) if !self.enclosures.is_empty() => {
                self.assumptions.needed.insert(index);
            }
            _ => self.begin(doubt),
        }
    }

    /// If `assumption` is wrong, the frame may own something more until the end of `scope`.
    pub(super) fn doubt_until(&mut self, scope: usize, assumption: usize) {
        self.own(scope, Origin::Doubt(assumption), Kind::Unknown, Span::call_site());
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
                let doubt = self.new_doubt(assumption);
                self.assumptions.about_value.entry(value).or_default().push((assumption, doubt));
                doubt
            }
        };
        self.begin(doubt);
    }
}
