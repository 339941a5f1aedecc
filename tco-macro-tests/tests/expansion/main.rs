//! Tests of `tco_macro_core::expand`, without a compiler.

mod mutation;
mod snapshots;
