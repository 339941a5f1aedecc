//! `#[cfg]` in signatures and bodies. `test` holds here, and `not(test)` does not.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, note, on_small_stack};

#[test]
fn alternative_last_blocks() {
    #[tailrec]
    fn f(n: u64) -> u64 {
        #[cfg(test)]
        {
            if n == 0 { 0 } else { f(n - 1) }
        }
        #[cfg(not(test))]
        {
            1 + f(n)
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

#[test]
fn arms() {
    #[tailrec]
    fn f(n: u64) -> u64 {
        match n {
            #[cfg(not(test))]
            1 => 1 + f(0),
            #[cfg(all(test, not(any())))]
            1.. => f(n - 1),
            _ => 0,
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

#[test]
fn work_that_is_configured_away() {
    #[tailrec]
    fn f(n: &mut u64) {
        #[cfg(not(test))]
        let _guard = Loud::new("absent");
        *n -= 1;
        if *n > 0 {
            f(n);
        }
        #[cfg(not(test))]
        note("absent");
    }
    on_small_stack(|| {
        let mut n = DEEP;
        f(&mut n);
        assert_eq!(n, 0);
    });
}

#[test]
fn the_only_call_is_configured_away() {
    #[tailrec]
    fn f(n: u64) -> u64 {
        #[cfg(not(test))]
        if n > 0 {
            return f(n - 1);
        }
        n
    }
    on_small_stack(|| assert_eq!(f(5), 5));
}

#[test]
fn the_attribute_is_conditional() {
    #[cfg_attr(test, tailrec)]
    #[cfg_attr(test, inline)]
    fn f(n: u64) -> u64 {
        if cfg!(not(test)) || n == 0 { n } else { f(n - 1) }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

#[test]
fn alternative_members_of_a_cycle() {
    #[tailrec]
    mod pair {
        pub fn ping(n: u64) -> &'static str {
            pong(n)
        }
        #[cfg(test)]
        fn pong(n: u64) -> &'static str {
            if n == 0 { "test" } else { ping(n - 1) }
        }
        #[cfg(not(test))]
        fn pong(_: u64) -> &'static str {
            "other"
        }
    }
    on_small_stack(|| assert_eq!(pair::ping(DEEP), "test"));
}

same_events!(a_conditional_drop, f(2), {
    fn f(n: u64) {
        let guard = Loud::new(n);
        #[cfg(test)]
        drop(guard);
        if note(n) > 0 {
            f(n - 1)
        }
    }
});

#[test]
fn parameters_and_arguments() {
    #[tailrec]
    fn f(n: u64, #[cfg(not(test))] absent: Missing, #[cfg(test)] sum: u64) -> u64 {
        if n == 0 {
            sum
        } else {
            f(
                n - 1,
                #[cfg(not(test))]
                absent,
                #[cfg(test)]
                u64::saturating_add(sum, 1),
            )
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP, 0), DEEP));
}

same_events!(a_condition_in_any_spelling_removes_its_statement, f(1), {
    fn f(n: u64) -> u64 {
        {
            #![cfg(any())]
            note("inner");
        }
        #[cfg_attr(all(), allow(unused), cfg(any()))]
        note("given");
        #[r#cfg(any())]
        note("raw");
        if note(n) == 0 { 0 } else { f(n - 1) }
    }
});

#[test]
fn an_import_that_is_configured_out_hides_nothing() {
    #[tailrec]
    fn f(n: u64) -> u64 {
        #[cfg(any())]
        use std::convert::identity as f;
        if n == 0 { 0 } else { f(n - 1) }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

#[tailrec]
mod tracked {
    #[cfg_attr(all(), track_caller)]
    pub fn first(n: u64) -> u32 {
        if n == 0 { std::panic::Location::caller().line() } else { second(n - 1) }
    }

    #[cfg_attr(all(), track_caller)]
    fn second(n: u64) -> u32 {
        first(n)
    }
}

#[test]
fn members_keep_an_attribute_that_a_condition_gives() {
    assert_eq!(tracked::first(2), line!());
}
