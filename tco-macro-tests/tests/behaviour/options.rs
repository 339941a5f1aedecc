//! `drop_early`, `on_stack!` and `crate = path`.

use tco_macro::{on_stack, tailrec};
use tco_macro_tests::{DEEP, Loud, note, on_small_stack, record};

#[test]
fn drop_early_comes_after_the_arguments() {
    #[tailrec(drop_early)]
    fn f(n: u64, _first: Loud, _: Loud) -> u64 {
        let local = Loud::new("local");
        if n == 0 { 0 } else { f(n - local.peek(), Loud::new("c"), Loud::new("d")) }
    }
    on_small_stack(|| {
        assert_eq!(
            record(|| f(1, Loud::new("a"), Loud::new("b"))),
            [
                "peek local",
                "drop local",
                "drop b",
                "drop a",
                "drop local",
                "drop d",
                "drop c",
                "returned 0",
            ]
        )
    });
}

#[test]
fn drop_early_ends_temporaries_before_the_next_round() {
    #[tailrec(drop_early)]
    fn f(n: u64) -> u64 {
        if note(n) == 0 { 0 } else { f(n - Loud::new("temporary").peek()) }
    }
    on_small_stack(|| {
        assert_eq!(record(|| f(1)), ["1", "peek temporary", "drop temporary", "0", "returned 0",])
    });
}

#[test]
fn drop_early_ends_self_after_the_locals() {
    struct Owner(Loud);
    impl Owner {
        #[tailrec(drop_early)]
        fn f(self, n: u64) -> String {
            let _local = Loud::new("local");
            if n == 0 { format!("{:?}", self.0) } else { Owner(Loud::new("new")).f(n - 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            record(|| Owner(Loud::new("old")).f(1)),
            ["drop local", "drop old", "drop local", "drop new", "returned \"Loud(\\\"new\\\")\"",]
        )
    });
}

#[test]
fn drop_early_releases_a_lock() {
    #[tailrec(drop_early)]
    fn count(counter: &std::sync::Mutex<u64>) -> u64 {
        let mut guard = counter.try_lock().unwrap();
        *guard += 1;
        if *guard == DEEP { *guard } else { count(counter) }
    }
    on_small_stack(|| assert_eq!(count(&std::sync::Mutex::new(0)), DEEP));
}

#[test]
fn drop_early_in_a_cycle() {
    #[tailrec(drop_early)]
    mod pair {
        use super::Loud;
        pub fn ping(n: u64, _held: Loud) {
            let _local = Loud::new("local");
            if n > 0 {
                pong(Loud::new("b"), n - 1)
            }
        }
        fn pong(_held: Loud, n: u64) {
            ping(n, Loud::new("c"))
        }
    }
    on_small_stack(|| {
        assert_eq!(
            record(|| pair::ping(1, Loud::new("a"))),
            ["drop local", "drop a", "drop b", "drop local", "drop c", "returned ()",]
        )
    });
}

#[test]
fn on_stack_in_an_argument() {
    #[tailrec]
    fn ackermann(m: u64, n: u64) -> u64 {
        match (m, n) {
            (0, _) => n + 1,
            (_, 0) => ackermann(m - 1, 1),
            _ => ackermann(m - 1, on_stack!(ackermann(m, n - 1))),
        }
    }
    on_small_stack(|| assert_eq!(ackermann(2, 3), 9));
}

#[test]
fn on_stack_for_the_smaller_half() {
    #[tailrec]
    fn number(items: &mut [usize], from: usize) {
        match items {
            [] => {}
            [only] => *only = from,
            _ => {
                let (left, right) = items.split_at_mut(1);
                tco_macro::on_stack!(number(left, from));
                number(right, from + 1);
            }
        }
    }
    on_small_stack(|| {
        let mut items = vec![0; 100_000];
        number(&mut items, 0);
        assert_eq!(items[99_999], 99_999);
    });
}

#[test]
fn on_stack_in_a_closure_a_macro_and_as_a_value() {
    #[tailrec]
    fn f(n: u64) -> u64 {
        match n {
            0 => 1,
            1 => {
                assert_eq!(on_stack!(f(0)), 1);
                assert!(on_stack!(f(0)) == 1);
                (0..1).map(|n| on_stack!(f(n))).chain([0, 0].map(on_stack!(f))).sum()
            }
            _ => f(n - 1),
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 3));
}

#[test]
fn on_stack_with_other_generics() {
    #[tailrec]
    fn size<T>(n: u64) -> usize {
        match n {
            0 => size_of::<T>(),
            1 => on_stack!(size::<u32>(0)),
            _ => size::<T>(n - 1),
        }
    }
    on_small_stack(|| assert_eq!(size::<u8>(DEEP), 4));
}

same_events!(on_stack_keeps_a_guard_alive, f(4), {
    fn f(n: u64) -> u64 {
        if n % 2 == 1 {
            return f(n - 1);
        }
        let _guard = Loud::new(n);
        if note(n) == 0 { 0 } else { on_stack!(f(n - 1)) }
    }
});

mod facade {
    pub use tco_macro as inner;
}

#[test]
fn crate_path_with_another_option() {
    #[facade::inner::tailrec(crate = crate::options::facade::inner, drop_early,)]
    fn f(n: u64, text: String) -> String {
        if n == 0 { text } else { f(n - 1, n.to_string()) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, String::new()), "1"));
}
