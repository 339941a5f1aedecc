//! What the tests in `tests/` share.

mod events;
mod executor;
mod stack;

pub use events::{Loud, fail, note, record};
pub use executor::{block_on, yield_now};
pub use stack::{DEEP, on_small_stack};
