//! The entry point of `#[tailrec]`. Use it through the `tco-macro` crate.

use proc_macro::TokenStream;
use std::panic::{catch_unwind, AssertUnwindSafe};

// Documented at its re-export in `tco-macro`.
#[proc_macro_attribute]
pub fn tailrec(options: TokenStream, mut item: TokenStream) -> TokenStream {
    let expand = || tco_macro_core::expand(options.into(), item.clone().into());
    let outcome =
        catch_unwind(AssertUnwindSafe(expand)).unwrap_or_else(|_| Err(tco_macro_core::bug()));
    match outcome {
        Ok(expansion) => expansion.into(),
        // With the item beside the error, its callers resolve and editors keep working.
        Err(error) => {
            item.extend(TokenStream::from(error.into_compile_error()));
            item
        }
    }
}
