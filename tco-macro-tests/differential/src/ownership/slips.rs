//! Chooses where a function fails to tidy up.
//!
//! A second pending destructor would hide a wrong verdict on the first, so there is at most one
//! slip. A first pass counts the chances, and a second with the same seed takes one of them.

use fastrand::Rng;

pub struct Slips {
    chances: usize,
    taken: Option<usize>,
}

impl Slips {
    pub fn none() -> Self {
        Slips { chances: 0, taken: None }
    }

    /// Slips at one of the chances that `self` was offered.
    pub fn one_of(&self, rng: &mut Rng) -> Self {
        Slips { chances: 0, taken: rng.choice(0..self.chances) }
    }

    pub fn here(&mut self) -> bool {
        self.chances += 1;
        self.taken == Some(self.chances - 1)
    }
}
