//! What the frame owns at one point of a function.

use super::kind::Kind;
use fastrand::Rng;

#[derive(Clone)]
pub struct Value {
    /// A variable, or a field of one that is partly moved.
    pub place: String,
    pub kind: Kind,
    pub duty: Duty,
}

/// What the current block owes the code after it. Settling this before the arms of a branch are
/// written makes them agree on what is moved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Keep,
    End,
    Free,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub values: Vec<Value>,
    /// An enclosing construct holds something that no statement can end, such as a temporary.
    pub is_held: bool,
}

impl Value {
    pub fn local(place: String, kind: Kind) -> Self {
        Value { place, kind, duty: Duty::Free }
    }

    pub fn is_variable(&self) -> bool {
        self.place != "self" && !self.place.contains('.')
    }

    pub fn may_move(&self) -> bool {
        self.duty != Duty::Keep
    }
}

impl Scope {
    /// Removes a random one of the `wanted` values.
    pub fn take(&mut self, rng: &mut Rng, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let indices = (0..self.values.len()).filter(|&index| wanted(&self.values[index]));
        let index = rng.choice(indices.collect::<Vec<_>>())?;
        Some(self.values.remove(index))
    }

    /// The scope of an inner block that has the same `duty` to every value.
    pub fn inner(&self, duty: Duty) -> Scope {
        let values = self.values.iter().map(|value| Value { duty, ..value.clone() }).collect();
        Scope { values, is_held: self.is_held }
    }

    /// The scope of the arms of a branch, which take over some values and must end them.
    pub fn hand_over(&mut self, rng: &mut Rng) -> Scope {
        let (given, kept): (Vec<_>, _) =
            self.values.drain(..).partition(|value| value.may_move() && rng.bool());
        self.values = kept;
        let mut arms = self.inner(Duty::Keep);
        arms.values.extend(given.into_iter().map(|value| Value { duty: Duty::End, ..value }));
        arms
    }
}
