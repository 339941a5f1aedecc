//! Functions that come out of `macro_rules!`, and the user's macros inside functions.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, note, on_small_stack};

#[test]
fn one_function_for_each_type() {
    macro_rules! counters {
        ($($(#[$attr:meta])* $vis:vis $name:ident: $ty:ty),*) => {$(
            #[tailrec]
            $(#[$attr])*
            $vis fn $name(n: $ty, sum: $ty) -> $ty {
                if n == 0 { sum } else { $name(n - 1, sum + 1) }
            }
        )*};
    }
    counters!(#[inline] pub narrow: u32, wide: u64);
    on_small_stack(|| assert_eq!((narrow(100_000, 0), wide(DEEP, 0)), (100_000, DEEP)));
}

#[test]
fn fragments_hold_the_calls() {
    macro_rules! fragments {
        ($n:ident, $expr:expr, $block:block, $item:item, $path:path, $pat:pat, $stmt:stmt) => {
            #[tailrec]
            fn by_expr($n: u64) -> u64 { if $n == 0 { 0 } else { $expr } }
            #[tailrec]
            fn by_block($n: u64) -> u64 $block
            #[tailrec]
            $item
            #[tailrec]
            fn by_path($pat: u64) -> u64 { if $n == 0 { 0 } else { $path($n - 1) } }
            #[tailrec]
            fn by_stmt($n: u64) -> u64 { if $n > 0 { $stmt } 0 }
        };
    }
    fragments!(
        n,
        by_expr(n - 1),
        { if n == 0 { 0 } else { by_block(n - 1) } },
        fn by_item(n: u64) -> u64 {
            if n == 0 { 0 } else { by_item(n - 1) }
        },
        by_path,
        n,
        return by_stmt(n - 1)
    );
    on_small_stack(|| {
        assert_eq!(
            (by_expr(DEEP), by_block(DEEP), by_item(DEEP), by_path(DEEP), by_stmt(DEEP)),
            (0, 0, 0, 0, 0)
        )
    });
}

#[test]
fn two_variables_with_one_name() {
    macro_rules! define {
        ($sum:ident) => {
            #[tailrec]
            fn f(n: u64, $sum: u64) -> u64 {
                let $sum = $sum + 1;
                if n == 1 { $sum } else { f(n - 1, $sum) }
            }
        };
    }
    define!(n);
    on_small_stack(|| assert_eq!(f(DEEP, 0), DEEP));
}

#[test]
fn self_comes_from_the_caller() {
    struct Counter(u64);
    macro_rules! define {
        ($this:ident => $body:expr) => {
            impl Counter {
                #[tailrec]
                fn down($this) -> u64 { $body }
            }
        };
    }
    define!(self => if self.0 == 0 { 0 } else { Counter(self.0 - 1).down() });
    on_small_stack(|| assert_eq!(Counter(DEEP).down(), 0));
}

#[test]
fn a_cycle_with_the_callers_names() {
    macro_rules! machine {
        ($($state:ident => $next:ident),*) => {
            #[tailrec]
            mod states {
                $(pub fn $state(n: u64) -> &'static str {
                    if n == 0 { stringify!($state) } else { $next(n - 1) }
                })*
            }
        };
    }
    machine!(first => second, second => first);
    on_small_stack(|| assert_eq!(states::first(DEEP), "first"));
}

#[test]
fn a_macro_that_returns() {
    macro_rules! stop_at {
        ($n:expr, $result:expr) => {
            if $n == 0 {
                return $result;
            }
        };
    }
    #[tailrec]
    fn f(n: u64) -> u64 {
        stop_at!(n, 7);
        f(n - 1)
    }
    on_small_stack(|| assert_eq!(f(DEEP), 7));
}

#[test]
fn a_local_macro_assigns_to_a_parameter() {
    #[tailrec]
    fn f(n: u64, mut sum: u64) -> u64 {
        macro_rules! bump {
            () => {
                sum += 1
            };
        }
        if n == 0 {
            return sum;
        }
        bump!();
        f(n - 1, sum)
    }
    on_small_stack(|| assert_eq!(f(DEEP, 0), DEEP));
}

#[test]
fn a_macro_names_a_type() {
    macro_rules! twice {
        ($ty:ty) => {
            ($ty, $ty)
        };
    }
    #[tailrec]
    fn f(n: u64, pair: twice!(u8)) -> u8 {
        if n == 0 { pair.0 + pair.1 } else { f(n - 1, (pair.1, pair.0)) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, (1, 2)), 3));
}

macro_rules! guarded {
    ($name:expr) => {
        let _guard = Loud::new($name);
        note("inside");
    };
}

same_events!(a_macros_guard_in_a_block_of_its_own, f(2), {
    fn f(n: u64) {
        {
            guarded!(n);
        }
        if n > 0 {
            f(n - 1)
        }
    }
});

same_events!(a_macros_guard_after_the_last_jump, f(2, Loud::new("parameter")), {
    fn f(n: u64, value: Loud) {
        if n > 0 {
            return f(n - 1, value);
        }
        guarded!("base");
    }
});

#[test]
fn a_fragment_keeps_its_precedence() {
    macro_rules! define {
        ($step:expr) => {
            #[tailrec]
            fn f(n: u64, sum: u64) -> u64 {
                assert_eq!($step * 2, 6);
                if n == 0 { sum } else { f(n - 1, sum + $step * 2) }
            }
        };
    }
    define!(1 + 2);
    on_small_stack(|| assert_eq!(f(DEEP, 0), 6 * DEEP));
}

#[test]
fn other_fragments_stay_whole() {
    macro_rules! define {
        ($ty:ty, $pat:pat, $literal:literal, $closure:expr, $sum:expr) => {
            #[tailrec]
            fn f(n: u64, shown: &$ty) -> i32 {
                let _copy: &$ty = shown;
                match &n {
                    &$pat => $closure($literal.abs()),
                    _ => f(n - 1, shown),
                }
            }
            #[tailrec]
            mod bystander {
                pub const SIX: u64 = $sum * 2;
                #[allow(dead_code)]
                fn down(n: u64) {
                    if n > 0 {
                        down(n - 1)
                    }
                }
            }
        };
    }
    define!(dyn std::fmt::Debug + Sync, 0 | 1, -2_i32, |n| n + 1, 1 + 2);
    on_small_stack(|| assert_eq!((f(DEEP, &1), bystander::SIX), (3, 6)));
}
