//! A log of side effects and drops, for comparing a function with and without the attribute.

use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Logs `value` and passes it on.
pub fn note<T: Display>(value: T) -> T {
    EVENTS.with_borrow_mut(|events| events.push(value.to_string()));
    value
}

/// Unwinds without printing anything.
pub fn fail<T>() -> T {
    resume_unwind(Box::new(()))
}

/// All that `job` logs, and then how it ended.
pub fn record<T: Debug>(job: impl FnOnce() -> T) -> Vec<String> {
    EVENTS.take();
    note(match catch_unwind(AssertUnwindSafe(job)) {
        Ok(result) => format!("returned {result:?}"),
        Err(_) => "panicked".to_owned(),
    });
    EVENTS.take()
}

/// A value that logs its drop.
#[derive(Debug, PartialEq)]
pub struct Loud(String);

impl Loud {
    pub fn new(name: impl Display) -> Self {
        Loud(name.to_string())
    }

    /// Borrows the value.
    pub fn peek(&self) -> u64 {
        note(format!("peek {}", self.0));
        1
    }

    /// Looks like [`peek`](Self::peek) where it is called, but consumes the value.
    pub fn spend(self) -> u64 {
        note(format!("spend {}", self.0));
        1
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        note(format!("drop {}", self.0));
    }
}
