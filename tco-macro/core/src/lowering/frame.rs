//! Plans where each parameter is kept from one round to the next.

use super::relend;
use crate::analysis::{Analysis, Body, Call, Effort, Kind, Role, Tail, ValueId};
use crate::model::{Function, Group};
use crate::options::Destructors;

/// Ordered by when a value there is dropped: the last kind first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    /// Every jump passes it on as it is, or nothing reads it.
    Untouched,
    /// A jump assigns to the variable itself.
    InPlace,
    /// A jump assigns to a hidden variable, and each round binds the parameter anew from that.
    Slot,
}

pub struct Frame {
    pub storage: Vec<Storage>,
    /// Whether the body calls `self` by another name, so that it is a variable like any other.
    pub renames_self: bool,
    /// Whether its jumps need the lifetime cast.
    pub relends: bool,
}

/// The parameters of one function, and the jumps that it makes.
pub(super) struct Planner<'a> {
    pub index: usize,
    pub function: &'a Function<'a>,
    pub body: &'a Body,
    pub jumps: Vec<(&'a Call, &'a Tail)>,
    pub destructors: Destructors,
}

impl Frame {
    /// The frame of a function that is not in a loop with others.
    pub(super) fn alone(group: &Group, planner: &Planner) -> Self {
        let keeps_self = planner.body.has_unknown_macro || planner.body.self_in_macro.is_some();
        let relends = relend::is_needed(group, planner, keeps_self);
        let mut storage = planner.storage(relends);
        let has_self = planner.function.receiver().is_some();
        if has_self && keeps_self && !planner.ends_with_each_round(0) {
            storage[0] = storage[0].min(Storage::InPlace);
        }
        Frame {
            renames_self: has_self && !keeps_self && storage[0] != Storage::Untouched,
            storage,
            relends,
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(group: &'a Group<'a>, analysis: &'a Analysis, function: usize) -> Self {
        let jumps =
            analysis.calls(function, Role::Jump).filter_map(|call| Some((call, call.tail()?)));
        Planner {
            index: function,
            function: &group.functions[function],
            body: &analysis.bodies[function],
            jumps: jumps.collect(),
            destructors: analysis.destructors,
        }
    }

    /// The cheapest storage that keeps the meaning of each parameter, for the jumps to itself.
    pub fn storage(&self, relends: bool) -> Vec<Storage> {
        let tails: Vec<_> = self
            .jumps
            .iter()
            .filter(|(call, _)| call.callee == self.index)
            .map(|(_, tail)| *tail)
            .collect();
        let mut floor = Storage::Untouched;
        let plan = |index: usize| {
            let param = &self.function.params[index];
            let is_unused = param.kind.is_plain() && self.body.unread.contains(&index);
            let mut storage = if param.name.is_none() || relends && !param.kind.is_plain() {
                Storage::Slot
            } else if is_unused
                || !relends && tails.iter().all(|tail| self.passes_on(index, tail, index))
            {
                Storage::Untouched
            } else if self.can_be_assigned(index, &tails) {
                Storage::InPlace
            } else {
                Storage::Slot
            };
            // A parameter has to be dropped before those on its left.
            if !param.kind.is_plain() {
                storage = storage.max(floor);
                floor = storage;
            }
            storage
        };
        (0..self.function.params.len()).map(plan).collect()
    }

    /// Whether `drop_early` has to drop the parameter after the locals, at each jump.
    pub fn ends_with_each_round(&self, index: usize) -> bool {
        self.destructors == Destructors::DropEarly && !self.function.params[index].kind.is_plain()
    }

    /// With `drop_early`, a statement macro is free to declare a variable of the same name.
    fn may_be_replaced(&self, index: usize) -> bool {
        let is_self = index == 0 && self.function.receiver().is_some();
        let may_be_hidden = self.destructors == Destructors::DropEarly
            && self.body[ValueId(index)].is_in_macro
            && !is_self;
        may_be_hidden || self.ends_with_each_round(index)
    }

    /// Whether assigning to the variable is right, and leaves the user's warnings as they were.
    /// With `drop_early`, a local that is still to be dropped may borrow it.
    pub fn can_be_assigned(&self, index: usize, tails: &[&Tail]) -> bool {
        let value = &self.body[ValueId(index)];
        let is_shadowed = tails.iter().any(|tail| tail.shadowed.contains(&index));
        value.is_mentioned
            && value.is_assignable == value.is_written
            && !is_shadowed
            && self.destructors == Destructors::Reject
    }

    /// Whether argument `position` is parameter `index`, and leaving it where it is cannot be
    /// told from passing it, even if a later argument panics.
    pub fn passes_on(&self, index: usize, tail: &Tail, position: usize) -> bool {
        if tail.arguments[position].variable != Some(ValueId(index)) || self.may_be_replaced(index)
        {
            return false;
        }
        let param = &self.function.params[index];
        let later = tail.arguments[position + 1..].iter().map(|later| later.effort).max();
        let is_only_owner =
            || self.function.params.iter().filter(|param| !param.kind.is_plain()).count() == 1;
        match later.unwrap_or(Effort::None) {
            Effort::None => true,
            Effort::Arithmetic => param.kind.is_plain() || is_only_owner(),
            Effort::Any => param.kind.is_plain() && !param.is_mut,
        }
    }
}

/// Whether a variable of this kind can take any argument that a call could: one with a lifetime
/// in its type is first moved to a variable whose lifetimes are inferred.
pub(super) fn stays_in_signature(kind: Kind) -> bool {
    kind.is_scalar()
}
