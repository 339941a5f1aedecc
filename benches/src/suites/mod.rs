//! Each suite prints its own tables.

pub mod compile;
pub mod cycles;
pub mod loops;
pub mod scaling;
