//! The tests of `#[tailrec]` are in `tests/`.
