//! What the attribute adds to a build, beside tailcall.

mod check;
mod cold;
mod functions;

use crate::Result;

pub fn run(filter: &str) -> Result {
    check::run(filter)?;
    cold::run(filter)
}
