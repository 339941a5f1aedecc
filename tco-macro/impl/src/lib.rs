//! The entry point of `#[tailrec]`. Use it through the `tco-macro` crate.

use proc_macro::TokenStream;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::LazyLock;

/// Whether this runs in rust-analyzer, which builds nothing. It follows the user's own code far
/// better than an expansion in which a token may stand several times.
static IS_IN_EDITOR: LazyLock<bool> = LazyLock::new(|| {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rust-analyzer"))
});

// Documented at its re-export in `tco-macro`.
#[proc_macro_attribute]
pub fn tailrec(options: TokenStream, mut item: TokenStream) -> TokenStream {
    let expand = || tco_macro_core::expand(options.into(), item.clone().into());
    let outcome =
        catch_unwind(AssertUnwindSafe(expand)).unwrap_or_else(|_| Err(tco_macro_core::bug()));
    match outcome {
        Ok(_) if *IS_IN_EDITOR => item,
        Ok(expansion) => expansion.into(),
        // With the item beside the error, its callers resolve and editors keep working.
        Err(error) => {
            item.extend(TokenStream::from(error.into_compile_error()));
            item
        }
    }
}
