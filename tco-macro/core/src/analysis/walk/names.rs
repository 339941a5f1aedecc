//! Which variable or item a name means at the current point of the walk.

use crate::analysis::ValueId;
use crate::syntax::{name_of, same_hygiene};
use proc_macro2::Ident;
use std::collections::HashMap;

/// A source of items whose names the syntax does not show.
#[derive(Clone, Copy)]
pub enum Unseen {
    Glob,
    /// A glob import from what looks like an enum, or a statement macro. Either is taken to hide
    /// nothing, which then has to be proved.
    Unlikely,
}

impl Unseen {
    /// No identifier has this name.
    fn key(self) -> &'static str {
        match self {
            Unseen::Glob => "*",
            Unseen::Unlikely => "?",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Variable(ValueId),
    /// An item that the body declares or imports.
    Item,
    Outside,
}

enum Declaration {
    Variable(Ident, ValueId),
    Item,
    /// It can hide the variables before this one.
    Unseen(ValueId),
}

#[derive(Default)]
pub struct Names {
    /// For each name, its declarations from the outermost in.
    declared: HashMap<String, Vec<Declaration>>,
    order: Vec<String>,
    variables_seen: usize,
}

impl Names {
    pub fn declare_variable(&mut self, name: &Ident, id: ValueId) {
        self.declare(name_of(name), Declaration::Variable(name.clone(), id));
        self.variables_seen = self.variables_seen.max(id.0 + 1);
    }

    pub fn declare_item(&mut self, name: &Ident) {
        self.declare(name_of(name), Declaration::Item);
    }

    pub fn declare_unseen(&mut self, source: Unseen) {
        let first_inside = ValueId(self.variables_seen);
        self.declare(source.key().to_owned(), Declaration::Unseen(first_inside));
    }

    fn declare(&mut self, name: String, declaration: Declaration) {
        self.declared.entry(name.clone()).or_default().push(declaration);
        self.order.push(name);
    }

    pub fn count(&self) -> usize {
        self.order.len()
    }

    pub fn since(&self, count: usize) -> &[String] {
        &self.order[count..]
    }

    pub fn forget_after(&mut self, count: usize) {
        for name in self.order.drain(count..) {
            self.declared.entry(name).or_default().pop();
        }
    }

    fn declarations(&self, name: &str) -> &[Declaration] {
        self.declared.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, source: Unseen) -> bool {
        !self.declarations(source.key()).is_empty()
    }

    /// Whether `source` is further in than a variable, and so could hide it.
    pub fn is_behind(&self, variable: ValueId, source: Unseen) -> bool {
        matches!(self.declarations(source.key()).last(), Some(Declaration::Unseen(first)) if variable < *first)
    }

    /// Whether something declared later has the same name.
    pub fn is_shadowed(&self, name: &Ident) -> bool {
        self.declarations(&name_of(name)).len() > 1
    }

    /// Every variable of this name, for text whose hygiene is not known.
    pub fn variables(&self, name: &str) -> Vec<ValueId> {
        let variable = |declaration: &Declaration| match declaration {
            Declaration::Variable(_, id) => Some(*id),
            _ => None,
        };
        self.declarations(name).iter().filter_map(variable).collect()
    }

    /// The meaning of a name, where hygiene only has to choose among several declarations.
    pub fn resolve(&self, name: &Ident) -> Meaning {
        match self.declarations(&name_of(name)) {
            [] => Meaning::Outside,
            [Declaration::Variable(_, id)] => Meaning::Variable(*id),
            _ => self.resolve_strictly(name),
        }
    }

    /// The meaning of a name, which a variable from another macro expansion does not hide.
    pub fn resolve_strictly(&self, name: &Ident) -> Meaning {
        let visible = |declaration: &Declaration| match declaration {
            Declaration::Variable(ident, id) => {
                same_hygiene(ident, name).then_some(Meaning::Variable(*id))
            }
            _ => Some(Meaning::Item),
        };
        self.declarations(&name_of(name)).iter().rev().find_map(visible).unwrap_or(Meaning::Outside)
    }
}
