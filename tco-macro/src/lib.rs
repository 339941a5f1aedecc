#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub use tco_macro_impl::tailrec;

#[macro_export]
macro_rules! on_stack {
    ($call:expr $(,)?) => {
        $call
    };
}

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
