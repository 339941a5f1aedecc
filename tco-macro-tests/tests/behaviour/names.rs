//! Names whose meaning has to be proved, where it is the standard one or as harmless.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]

use std::fmt::Write;
use std::task::{Poll, ready};
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, note, on_small_stack};

same_events!(standard_macros_beside_variables_of_their_names, f(2, String::new(), Vec::new()), {
    fn f(n: u64, mut text: String, items: Vec<Loud>) -> Poll<u64> {
        thread_local!(static STEP: u64 = const { 1 });
        let (line, vec, format) = (line!(), cfg!(unix), env!("CARGO_PKG_NAME"));
        let _ = write!(text, "{line} {vec} {format}");
        let (first, second) = (Loud::new("first"), Loud::new("second"));
        drop(vec![first]);
        assert_eq!(second.spend(), 1);
        let step = ready!(Poll::Ready(STEP.with(|step| *step)));
        let is_last = matches!(n, 0);
        loop {
            let _checked = if n > 9 { unreachable!() } else { n };
            debug_assert!(n < 9);
            break;
        }
        drop((text, items));
        if is_last { Poll::Ready(0) } else { f(n - step, format!("{n}"), vec![Loud::new(n)]) }
    }
});

#[test]
fn macros_of_ones_own_on_which_no_verdict_rests() {
    macro_rules! println { ($($input:tt)*) => { drop(format!($($input)*)) }; }
    macro_rules! dbg {
        ($value:expr) => {
            drop($value.to_string())
        };
    }
    macro_rules! matches {
        ($value:expr, $pattern:pat) => {
            if let $pattern = $value { true } else { false }
        };
    }
    #[tailrec]
    fn f(n: u64, mut seen: Vec<u64>, last: Option<u64>) -> Vec<u64> {
        println!("{} {last:?}", seen.len());
        for step in 0..1 {
            dbg!(step);
            seen.truncate(step);
        }
        let is_done = matches!(n, 0);
        if is_done { seen } else { f(n - 1, seen, Some(n)) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, vec![1], None), []));
}

#[test]
fn a_primitive_beside_its_module_or_for_another_of_its_class() {
    #[allow(unused_imports)]
    use std::str;
    type f32 = f64;
    #[tailrec]
    fn f(n: u64, sum: f32, text: &str) -> f64 {
        if n == 0 { sum } else { f(n - 1, sum + text.len() as f32, text) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, 0.0, "a"), DEEP as f64));
}

enum Tree<T> {
    Leaf,
    A,
    Full(T),
}

impl<T> Tree<T> {
    const Empty: Self = Tree::Leaf;
}

const Word: &str = "word";

same_events!(variants_and_constants_with_nothing_in_them, f::<Loud>(2, None), {
    fn f<T>(n: u64, item: Option<T>) -> u64 {
        use Tree::{A, Leaf};
        let _empty = Tree::<T>::Empty;
        let _constructor = Tree::<T>::Full;
        let None = item else { return 1 };
        match (if note(n) > 0 { A } else { Tree::Full(Loud::new(n)) }, "word") {
            (Leaf | A, Word) => f::<T>(n - 1, None),
            _ => 0,
        }
    }
});

#[test]
fn a_capital_letter_for_a_number_and_a_static_in_lower_case() {
    static step: Option<String> = None;
    #[tailrec]
    fn f(n: u64) -> u64 {
        match u64::checked_sub(n, 1) {
            Some(N) => f(N + u64::from(step.is_some())),
            None => n,
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

same_events!(a_function_in_a_let_does_not_keep_what_it_borrows, f(2), {
    fn f(n: u64) -> u64 {
        let step = std::convert::identity(Loud::peek(&Loud::new(n)));
        if n == 0 { 0 } else { f(n - step) }
    }
});

same_events!(the_methods_of_option_and_of_slices, f(2, &mut [0, 0]), {
    fn f(n: usize, items: &mut [u8]) -> usize {
        let (length, is_empty) = (items.len(), items.is_empty());
        let mut taken = Some(Loud::new(n));
        drop(taken.take());
        let mut viewed = is_empty.then(|| Loud::new("last"));
        match viewed.as_mut() {
            Some(_) => length,
            None => f(n - 1, &mut items[1..]),
        }
    }
});

#[test]
fn a_let_may_hold_several_calls_and_macros_or_keep_a_part_of_one() {
    macro_rules! half {
        ($n:expr) => {
            $n / 2
        };
    }
    mod quit {
        pub fn with(message: &str) -> ! {
            panic!("{message}")
        }
    }
    #[tailrec]
    fn f(n: u64) -> u64 {
        let _halves = if n > 9 { half!(n) } else { half!(n + 1) };
        let _lengths = [str::len(&n.to_string()), str::len(&n.to_string())];
        let Ok(_) = std::str::from_utf8(&u8::to_le_bytes(0)) else { return 1 };
        let step = if n <= DEEP { 1 } else { quit::with(&n.to_string()) };
        if n == 0 { 0 } else { f(n - step) }
    }
    on_small_stack(|| assert_eq!(f(DEEP), 0));
}

#[test]
#[deny(unreachable_code, unused_must_use, deprecated)]
fn proofs_leave_literals_and_lints_alone() {
    mod vec {}
    #[repr(C)]
    struct Pair(u8, u8);
    enum Age {
        #[deprecated]
        Old,
    }
    #[tailrec]
    fn f(n: usize, items: Vec<usize>) -> usize {
        for _ in 0..1 {
            drop(format!(concat!("{}", " items"), items.len()));
        }
        #[allow(deprecated)]
        let _age = Age::Old;
        let _is_fine = items.len() < 2 || panic!("too many");
        drop(items);
        if n == 0 { 0 } else { f(n - std::mem::offset_of!(Pair, 1), vec![n]) }
    }
    on_small_stack(|| assert_eq!(f(DEEP as usize, Vec::new()), 0));
}

#[test]
fn a_take_of_another_type_and_a_constant_of_a_generic() {
    trait Zero {
        const Zero: Self;
    }
    impl Zero for u8 {
        const Zero: u8 = 0;
    }
    struct Source;
    impl Source {
        fn take<T: From<u8>>(&mut self) -> T {
            T::from(1)
        }
    }
    struct Once(String);
    impl Once {
        fn take(self) -> usize {
            self.0.len()
        }
    }
    #[tailrec]
    fn f<X: Zero>(n: u64) -> u64 {
        let (_zero, mut source, once) = (X::Zero, Source, Once(String::new()));
        let _alone = X::Zero;
        let step: u64 = source.take();
        once.take();
        if n == 0 { 0 } else { f::<X>(n - step) }
    }
    on_small_stack(|| assert_eq!(f::<u8>(DEEP), 0));
}

same_events!(a_glob_in_a_closure_leaves_its_captures_as_they_are, f(1), {
    fn f(n: u64) -> u64 {
        {
            let pair = (Loud::new("first"), Loud::new("second"));
            drop(move || {
                use std::convert::*;
                identity(pair.0.peek())
            });
            note("between");
        }
        if n == 0 { 0 } else { f(n - 1) }
    }
});

same_events!(a_brace_as_fill_does_not_hide_the_width, f(1, String::new()), {
    fn f(width: usize, text: String) -> usize {
        note(text);
        if width > 3 { 0 } else { f(width + 1, format!("{:}>width$}{:{<width$}", 1, 2)) }
    }
});
