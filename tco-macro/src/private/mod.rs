//! What expansions use to ask the compiler about types. Not part of the API.
//!
//! Nearly all of it is called from code that is type-checked and never compiled,
//! which is why so many bodies are just [`any`].

#![allow(clippy::new_ret_no_self, clippy::should_implement_trait)]

mod answer;
mod drops;
mod names;
mod receiver;
mod route;
mod ty;

pub use answer::*;
pub use drops::*;
pub use names::*;
pub use receiver::*;
pub use route::*;
pub use ty::*;

use core::future::Future;
use core::marker::PhantomData;

/// A value of whichever type is wanted, for code that never runs.
pub const fn any<T>() -> T {
    panic!("#[tailrec] ran code that exists only to be type-checked")
}

/// What a body that never finishes is coerced to. After a type without values, Rust 1.85 would warn
/// of unreachable code.
pub struct Diverges(());

/// What awaiting `future` would give, without a suspension point.
#[inline(always)]
pub fn output<F: Future>(_future: F) -> F::Output {
    any()
}

/// Keeps everything that `value` borrows borrowed for as long as the result is in use.
pub const fn borrows_of<'a, T: 'a>(value: T) -> PhantomData<&'a ()> {
    core::mem::forget(value);
    PhantomData
}

/// Passes `value` on, and keeps what it borrows borrowed for as long as `borrows` is in use.
#[inline(always)]
pub const fn confine<'a, T: 'a>(value: T, _borrows: &mut PhantomData<&'a ()>) -> T {
    value
}
