//! Which variable or item a name means at the current point of the walk.

use crate::analysis::ValueId;
use crate::syntax::{name_of, same_hygiene};
use proc_macro2::Ident;
use std::collections::HashMap;

/// Stands for every name that a glob import may bring in.
const GLOB: &str = "*";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Variable(ValueId),
    /// An item that the body declares or imports.
    Item,
    Outside,
}

enum Declaration {
    /// With how many glob imports were in scope at it.
    Variable(Ident, ValueId, usize),
    Item,
}

#[derive(Default)]
pub struct Names {
    /// For each name, its declarations from the outermost in.
    declared: HashMap<String, Vec<Declaration>>,
    order: Vec<String>,
}

impl Names {
    pub fn declare_variable(&mut self, name: &Ident, id: ValueId) {
        self.declare(
            name_of(name),
            Declaration::Variable(name.clone(), id, self.declarations(GLOB).len()),
        );
    }

    pub fn declare_item(&mut self, name: &Ident) {
        self.declare(name_of(name), Declaration::Item);
    }

    pub fn declare_glob(&mut self) {
        self.declare(GLOB.to_owned(), Declaration::Item);
    }

    fn declare(&mut self, name: String, declaration: Declaration) {
        self.declared.entry(name.clone()).or_default().push(declaration);
        self.order.push(name);
    }

    pub fn count(&self) -> usize {
        self.order.len()
    }

    pub fn forget_after(&mut self, count: usize) {
        for name in self.order.drain(count..) {
            self.declared.entry(name).or_default().pop();
        }
    }

    fn declarations(&self, name: &str) -> &[Declaration] {
        self.declared.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn has_glob(&self) -> bool {
        !self.declarations(GLOB).is_empty()
    }

    /// Whether a glob import further in than the latest variable of this name could hide it.
    pub fn is_behind_glob(&self, name: &Ident) -> bool {
        let globs = self.declarations(GLOB).len();
        let is_earlier = |declaration: &Declaration| matches!(declaration, Declaration::Variable(.., seen) if *seen < globs);
        globs > 0 && self.declarations(&name_of(name)).last().is_some_and(is_earlier)
    }

    /// Whether something declared later has the same name.
    pub fn is_shadowed(&self, name: &Ident) -> bool {
        self.declarations(&name_of(name)).len() > 1
    }

    /// Every variable of this name, for text whose hygiene is not known.
    pub fn variables(&self, name: &str) -> Vec<ValueId> {
        let variable = |declaration: &Declaration| match declaration {
            Declaration::Variable(_, id, _) => Some(*id),
            Declaration::Item => None,
        };
        self.declarations(name).iter().filter_map(variable).collect()
    }

    /// The meaning of a name, where hygiene only has to choose among several declarations.
    pub fn resolve(&self, name: &Ident) -> Meaning {
        match self.declarations(&name_of(name)) {
            [] => Meaning::Outside,
            [Declaration::Variable(_, id, _)] => Meaning::Variable(*id),
            _ => self.resolve_strictly(name),
        }
    }

    /// The meaning of a name, which a variable from another macro expansion does not hide.
    pub fn resolve_strictly(&self, name: &Ident) -> Meaning {
        let visible = |declaration: &Declaration| match declaration {
            Declaration::Variable(ident, id, _) => {
                same_hygiene(ident, name).then_some(Meaning::Variable(*id))
            }
            Declaration::Item => Some(Meaning::Item),
        };
        self.declarations(&name_of(name)).iter().rev().find_map(visible).unwrap_or(Meaning::Outside)
    }
}
