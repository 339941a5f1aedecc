//! Functions that `#[tailrec]` accepts: each runs in constant stack, and as it did before.

#![allow(
    clippy::style,
    clippy::complexity,
    clippy::never_loop,
    clippy::boxed_local,
    reason = "the odd spellings are what is tested"
)]

/// A test that `$call` logs the same events whether or not the first item has the attribute.
macro_rules! same_events {
    ($test:ident, $call:expr, { $($items:tt)* }) => {
        #[test]
        fn $test() {
            let plain = {
                $($items)*
                tco_macro_tests::record(|| $call)
            };
            let looped = {
                #[tco_macro::tailrec]
                $($items)*
                tco_macro_tests::record(|| $call)
            };
            assert!(plain.len() > 1, "nothing was logged: {plain:?}");
            assert_eq!(looped, plain);
        }
    };
}

mod arguments;
mod asynchronous;
mod conditional;
mod cycles;
mod declarative;
mod destructors;
mod ecosystem;
mod impl_cycles;
mod names;
mod namesakes;
mod options;
mod positions;
mod receivers;
mod signatures;
mod walks;
