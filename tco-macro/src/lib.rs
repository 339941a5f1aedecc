//! Guaranteed tail calls on stable Rust.
//!
//! ```
//! use tco_macro::tailrec;
//!
//! #[tailrec]
//! fn sum(n: u64, total: u64) -> u64 {
//!     if n == 0 { total } else { sum(n - 1, total + n) }
//! }
//!
//! assert_eq!(sum(1_000_000, 0), 500_000_500_000);
//! ```
//!
//! **If it builds, every self-call is a jump, in every profile, and the function behaves as it does
//! without the attribute.** [`macro@tailrec`] has the rules.
//!
//! The crate is `no_std`, and nothing in it allocates. Its default feature `alloc` lets the
//! destructor check see through `Box`; turn it off on a target without an allocator.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Turns a function's calls of itself into jumps, or fails the build and says why it cannot.
///
/// ```
/// # use tco_macro::tailrec;
/// #[tailrec]
/// fn gcd(a: u64, b: u64) -> u64 {
///     if b == 0 { a } else { gcd(b, a % b) }
/// }
///
/// // It runs as this does.
/// fn by_hand(mut a: u64, mut b: u64) -> u64 {
///     loop {
///         if b == 0 { return a } else { (a, b) = (b, a % b) }
///     }
/// }
/// assert_eq!(gcd(84, 36), by_hand(84, 36));
/// ```
///
/// # What it accepts
///
/// A self-call is written as usual: `f(..)`, `Self::f(..)`, `Type::f(..)`, or `x.f(..)` on any
/// receiver of this type. It has to be in *tail position*:
///
/// - the body's last expression or the operand of `return`, and inside those a branch, an arm,
///   a block, a `break` value, or the right side of `&&` or `||`;
/// - in a function that returns `()`, a statement after which only the return follows;
/// - in an `async fn`, `Box::pin(f(..)).await` in those places. The box goes away.
///
/// On an inline `mod` or an `impl` block, each cycle of functions becomes one loop:
///
/// ```
/// #[tco_macro::tailrec]
/// mod parity {
///     pub fn is_even(n: u64) -> bool { n == 0 || is_odd(n - 1) }
///     pub fn is_odd(n: u64) -> bool { n != 0 && is_even(n - 1) }
/// }
/// assert!(parity::is_even(1_000_000));
/// ```
///
/// # What it rejects
///
/// Work after the call:
///
/// ```compile_fail
/// #[tco_macro::tailrec]
/// fn sum(n: u64) -> u64 {
///     if n == 0 { 0 } else { n + sum(n - 1) } // the `+` still needs the result
/// }
/// ```
///
/// A value whose destructor would run after the call, since a loop would run it sooner:
///
/// ```compile_fail,E0080
/// #[tco_macro::tailrec]
/// fn digits(n: u64, total: usize) -> usize {
///     let text = n.to_string();
///     if n == 0 { total } else { digits(n - 1, total + text.len()) } // `text` is still alive
/// }
/// # digits(1, 0);
/// ```
///
/// It also rejects a self-call in a closure or in a macro that it cannot read, an argument that
/// borrows or points at a local, other generic arguments, and a function with no self-call.
///
/// # Options
///
/// | Option | Meaning |
/// | --- | --- |
/// | `drop_early` | Pending destructors run after the arguments are evaluated and before the jump. |
/// | `crate = path` | The path of this crate, if it is renamed or re-exported. |
///
/// [`on_stack!`] exempts one call.
///
/// # Limits
///
/// The promise covers what the function's own source spells out. Recursion by way of another
/// function, `dyn` dispatch, a receiver with other generic arguments, or a path or method that an
/// outside macro builds is an ordinary call, and uses stack as before.
///
/// The members of a cycle run in one hidden function, which has `#[track_caller]` only if they
/// spell it out.
///
/// Locals end at the jump, so `unsafe` code may not keep a pointer to one hidden in another value.
///
/// # Unsafe code
///
/// A function that walks a `&mut` down a structure gets one lifetime cast, because the borrow
/// checker accepts such walks as recursion but not as a loop. The expansion has the borrow checker
/// prove that the cast is sound, and it builds under `#![forbid(unsafe_code)]`. No other expansion
/// runs any `unsafe` code of its own.
pub use tco_macro_impl::tailrec;

/// Marks one call in a [`macro@tailrec`] function as ordinary recursion, which uses stack.
///
/// ```
/// use tco_macro::{on_stack, tailrec};
///
/// #[tailrec]
/// fn ackermann(m: u64, n: u64) -> u64 {
///     match (m, n) {
///         (0, _) => n + 1,
///         (_, 0) => ackermann(m - 1, 1),
///         _ => ackermann(m - 1, on_stack!(ackermann(m, n - 1))),
///     }
/// }
/// assert_eq!(ackermann(2, 3), 9);
/// ```
#[macro_export]
macro_rules! on_stack {
    ($call:expr $(,)?) => {
        $call
    };
}

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
