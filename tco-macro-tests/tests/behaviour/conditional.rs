//! `#[cfg]` in signatures and bodies. `test` holds here, and `not(test)` does not.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, note};

jumps! { alternative_last_blocks: f(DEEP) => 0;
    #[tailrec]
    fn f(n: u64) -> u64 {
        #[cfg(test)]
        { if n == 0 { 0 } else { f(n - 1) } }
        #[cfg(not(test))]
        { 1 + f(n) }
    }
}

jumps! { arms: f(DEEP) => 0;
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
}

jumps! { work_that_is_configured_away: { let mut n = DEEP; f(&mut n); n } => 0;
    #[tailrec]
    fn f(n: &mut u64) {
        #[cfg(not(test))]
        let _guard = Loud::new("absent");
        *n -= 1;
        if *n > 0 { f(n); }
        #[cfg(not(test))]
        note("absent");
    }
}

jumps! { the_only_call_is_configured_away: f(5) => 5;
    #[tailrec]
    fn f(n: u64) -> u64 {
        #[cfg(not(test))]
        if n > 0 { return f(n - 1); }
        n
    }
}

jumps! { the_attribute_is_conditional: f(DEEP) => 0;
    #[cfg_attr(test, tailrec)]
    #[cfg_attr(test, inline)]
    fn f(n: u64) -> u64 {
        if cfg!(not(test)) || n == 0 { n } else { f(n - 1) }
    }
}

jumps! { alternative_members_of_a_cycle: pair::ping(DEEP) => "test";
    #[tailrec]
    mod pair {
        pub fn ping(n: u64) -> &'static str { pong(n) }
        #[cfg(test)]
        fn pong(n: u64) -> &'static str { if n == 0 { "test" } else { ping(n - 1) } }
        #[cfg(not(test))]
        fn pong(_: u64) -> &'static str { "other" }
    }
}

same_events! { a_conditional_drop: f(2);
    fn f(n: u64) {
        let guard = Loud::new(n);
        #[cfg(test)]
        drop(guard);
        if note(n) > 0 { f(n - 1) }
    }
}
