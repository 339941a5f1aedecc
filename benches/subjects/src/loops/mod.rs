//! Functions that call only themselves.

/// Emits one function as `recursion::f`, `tailrec::f` and `stacksafe::f`.
macro_rules! with_each_attribute {
    ($($function:tt)*) => {
        mod recursion {
            pub $($function)*
        }
        mod tailrec {
            #[tco_macro::tailrec]
            pub $($function)*
        }
        mod stacksafe {
            #[stacksafe::stacksafe]
            pub $($function)*
        }
    };
}

/// The five variants of `$function`: those above, `by_hand` and `with_tailcall`.
macro_rules! variants {
    ($function:ident as $signature:ty) => {
        [
            ("loop", by_hand as $signature),
            ("tailrec", tailrec::$function),
            ("recursion", recursion::$function),
            ("tailcall", with_tailcall),
            ("stacksafe", stacksafe::$function),
        ]
    };
}

mod async_fn;
mod binary_search;
mod large_struct;
mod owned_vec;
mod scalar;
mod slice_fold;
mod tree;
mod tree_method;
mod tree_slot;

use crate::bench::Bench;

/// Steps in one call: few enough for the entry to show, and enough for it to vanish.
const SIZES: [(&str, usize); 2] = [("small", 4), ("large", 20_000)];

pub fn run(bench: &Bench) {
    scalar::run(bench);
    slice_fold::run(bench);
    binary_search::run(bench);
    tree_slot::run(bench);
    tree_method::run(bench);
    large_struct::run(bench);
    owned_vec::run(bench);
    async_fn::run(bench);
}
