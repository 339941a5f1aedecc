//! Free functions that call each other, in a module.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, block_on, fail, on_small_stack, record};

#[test]
fn entered_at_any_member() {
    #[tailrec]
    mod ring {
        pub fn a(n: u64) -> char {
            if n == 0 { 'a' } else { b(n - 1, true) }
        }
        pub fn b(n: u64, on: bool) -> char {
            if n == 0 && on { 'b' } else { self::c((n - 1, 'c')) }
        }
        pub fn c((n, name): (u64, char)) -> char {
            if n == 0 { name } else { a(n - 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!([ring::a(DEEP), ring::b(DEEP, true), ring::c((DEEP, 'x'))], ['b', 'c', 'a'])
    });
}

#[test]
fn a_lexer_with_owned_state() {
    #[tailrec]
    mod lexer {
        pub fn between(text: &str, tokens: Vec<String>) -> Vec<String> {
            match text.bytes().next() {
                None => tokens,
                Some(b' ') => between(&text[1..], tokens),
                Some(_) => word(text, String::new(), tokens),
            }
        }
        fn word(text: &str, mut token: String, mut tokens: Vec<String>) -> Vec<String> {
            match text.chars().next() {
                Some(letter) if is_part(letter) => {
                    token.push(letter);
                    word(&text[1..], token, tokens)
                }
                _ => {
                    tokens.push(token);
                    between(text, tokens)
                }
            }
        }
        fn is_part(letter: char) -> bool {
            letter != ' '
        }
    }
    on_small_stack(|| {
        assert_eq!(lexer::between(&"ab 12 ".repeat(20_000), Vec::new()).len(), 40_000)
    });
}

#[test]
fn several_cycles_and_a_bystander() {
    #[tailrec]
    mod many {
        pub fn up(n: u64) -> u64 {
            if n == 0 { 1 + left(super::DEEP) } else { down(n - 1) }
        }
        fn down(n: u64) -> u64 {
            if n == 0 { left(0) } else { up(n - 1) }
        }
        fn left(n: u64) -> u64 {
            if n == 0 { seven() } else { right(n - 1) }
        }
        fn right(n: u64) -> u64 {
            left(n)
        }
        fn seven() -> u64 {
            7
        }
        pub fn alone(n: u64) -> u64 {
            if n == 0 { 0 } else { alone(n - 1) }
        }
        pub struct Unit;
        impl Unit {
            pub fn down(&self, n: u64) -> u64 {
                if n == 0 { 0 } else { self.down(n - 1) }
            }
        }
    }
    on_small_stack(|| {
        assert_eq!((many::up(DEEP), many::alone(DEEP), many::Unit.down(DEEP)), (8, 0, 0))
    });
}

#[test]
fn lifetimes_in_results() {
    #[tailrec]
    mod trim {
        pub fn spaces(text: &str) -> &str {
            match text.strip_prefix(' ') {
                Some(rest) => tabs(0, rest),
                None => text,
            }
        }
        pub fn tabs<'t>(_depth: u8, text: &'t str) -> &'t str {
            match text.strip_prefix('\t') {
                Some(rest) => spaces(rest),
                None => text,
            }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (trim::spaces(&format!("{}x", " \t".repeat(50_000))), trim::tabs(0, "\ty")),
            ("x", "y")
        )
    });
}

#[test]
fn generics_under_other_names() {
    #[tailrec]
    mod alternate {
        pub fn keep<I: Iterator>(mut items: I, mut kept: Vec<I::Item>) -> Vec<I::Item> {
            let Some(item) = items.next() else { return kept };
            kept.push(item);
            skip(kept, items)
        }
        fn skip<J>(kept: Vec<J::Item>, mut items: J) -> Vec<J::Item>
        where
            J: Iterator,
        {
            items.next();
            keep(items, kept)
        }
    }
    on_small_stack(|| assert_eq!(alternate::keep(0..DEEP, Vec::new()).len(), 50_000));
}

#[test]
fn impl_trait_parameters() {
    #[tailrec]
    mod visit {
        pub fn ping(n: u64, each: &mut impl FnMut()) {
            if n > 0 {
                pong(each, n)
            }
        }
        fn pong(each: &mut impl FnMut(), n: u64) {
            each();
            ping(n - 1, each)
        }
    }
    on_small_stack(|| {
        let mut calls = 0;
        visit::ping(DEEP, &mut || calls += 1);
        assert_eq!(calls, DEEP);
    });
}

#[test]
fn const_members() {
    #[tailrec]
    mod parity {
        pub const fn even(n: u64) -> bool {
            n == 0 || odd(n - 1)
        }
        const fn odd(n: u64) -> bool {
            n != 0 && even(n - 1)
        }
    }
    on_small_stack(|| {
        assert_eq!((const { parity::even(1001) }, parity::even(DEEP)), (false, true))
    });
}

#[test]
fn async_members() {
    #[tailrec]
    mod parity {
        pub async fn even(n: u64, name: &str) -> bool {
            tco_macro_tests::yield_now().await;
            n == 0 || Box::pin(odd(n - 1, name)).await
        }
        async fn odd(n: u64, name: &str) -> bool {
            n != 0 && even(n - 1, name).await
        }
    }
    on_small_stack(|| assert!(block_on(parity::even(DEEP, "name"))));
}

#[test]
fn unsafe_members() {
    #[tailrec]
    mod scan {
        pub unsafe fn low(at: *const u8, n: u64) -> u64 {
            if unsafe { *at } == 0 { n } else { unsafe { high(at.add(1), n + 1) } }
        }
        unsafe fn high(at: *const u8, n: u64) -> u64 {
            unsafe { low(at, n) }
        }
    }
    on_small_stack(|| {
        assert_eq!(unsafe { scan::low([vec![1; 100_000], vec![0]].concat().as_ptr(), 0) }, DEEP)
    });
}

#[test]
fn members_that_never_return() {
    #[tailrec]
    mod forever {
        pub fn ping(n: u64) -> ! {
            pong(n.checked_sub(1).unwrap_or_else(super::fail))
        }
        fn pong(n: u64) -> ! {
            ping(n);
        }
    }
    on_small_stack(|| assert_eq!(record(|| forever::ping(DEEP)), ["panicked"]));
}

#[test]
fn results_that_are_spelled_differently() {
    #[tailrec]
    mod fallible {
        type Outcome = Result<u64, ()>;
        pub fn ping(n: u64) -> Outcome {
            pong(n.checked_sub(1).ok_or(())?)
        }
        fn pong(n: u64) -> Result<u64, ()> {
            ping(n)
        }
    }
    on_small_stack(|| assert_eq!(fallible::ping(DEEP), Err(())));
}

#[test]
fn members_keep_their_items_to_themselves() {
    #[tailrec]
    mod items {
        const STEP: u64 = 2;
        pub fn ping(n: u64, sum: u64) -> u64 {
            const STEP: u64 = 1;
            if n == 0 { sum } else { pong(n - 1, sum + STEP) }
        }
        fn pong(n: u64, sum: u64) -> u64 {
            ping(n, sum + STEP)
        }
    }
    on_small_stack(|| assert_eq!(items::ping(DEEP, 0), 3 * DEEP));
}

#[test]
fn a_parameter_of_one_member_hides_no_function_from_another() {
    #[tailrec]
    mod scoped {
        fn size() -> u64 {
            5
        }
        pub fn ping(n: u64, size: u64) -> u64 {
            if n == 0 { size } else { pong(n - 1) }
        }
        fn pong(n: u64) -> u64 {
            ping(n, size())
        }
    }
    on_small_stack(|| assert_eq!(scoped::ping(DEEP, 1), 5));
}

#[test]
fn members_stay_function_pointers() {
    #[tailrec]
    mod table {
        pub fn ping(n: u64) -> u8 {
            if n == 0 { 1 } else { pong(n - 1) }
        }
        pub fn pong(n: u64) -> u8 {
            if n == 0 { 2 } else { ping(n - 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!([table::ping, table::pong].map(|entry: fn(u64) -> u8| entry(DEEP)), [1, 2])
    });
}

#[test]
fn a_marked_call_inside_a_cycle() {
    #[tailrec]
    mod nested {
        pub fn outer(n: u64) -> u64 {
            if n == 0 { 0 } else { inner(n) }
        }
        fn inner(n: u64) -> u64 {
            if n == 1 { 1 + tco_macro::on_stack!(outer(0)) } else { outer(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(nested::outer(DEEP), 1));
}

#[test]
fn two_lifetimes_under_other_names() {
    #[tailrec]
    mod pick {
        pub fn first<'a, 'b>(n: u64, kept: &'a str, other: &'b str) -> &'a str {
            if n == 0 { kept } else { second(n - 1, other, kept) }
        }
        fn second<'a, 'b>(n: u64, other: &'a str, kept: &'b str) -> &'b str {
            first(n, kept, other)
        }
    }
    on_small_stack(|| assert_eq!(pick::first(DEEP, "kept", &String::from("other")), "kept"));
}

#[test]
fn generics_in_another_order() {
    #[tailrec]
    mod swap {
        pub fn ping<A, B>(n: u64, a: A, b: B) -> (A, B) {
            if n == 0 { (a, b) } else { pong(b, a, n - 1) }
        }
        fn pong<B, A>(b: B, a: A, n: u64) -> (A, B) {
            ping(n, a, b)
        }
    }
    on_small_stack(|| assert_eq!(swap::ping(DEEP, 1, "a"), (1, "a")));
}

#[tailrec]
mod renamed_with_care {
    use std::io::{BufRead, Read};

    pub fn first<'a, const A: usize, R: BufRead>(text: &'a str, reader: R) -> &'a str {
        if text.len() < A { text } else { second::<A, R>(text, reader) }
    }

    fn second<'b, const B: usize, R: Read + BufRead>(text: &'b str, reader: R) -> &'b str {
        let shorten: for<'a> fn(&'a str) -> &'a str = |text| &text[1..];
        let mut rest = text;
        'b: for _ in 0..B {
            'a: for _ in 0..1 {
                if rest.len() < text.len() {
                    break 'b;
                }
                break 'a;
            }
            rest = shorten(rest);
        }
        first::<B, R>(rest, reader)
    }
}

#[test]
fn renaming_reaches_into_ranges_and_keeps_labels_and_binders_apart() {
    assert_eq!(renamed_with_care::first::<3, _>("abcdef", &b""[..]), "ef");
}

#[tailrec]
mod elided_either_way {
    use std::fmt::{Formatter, Result};

    pub fn first(n: u64, out: &mut Formatter<'_>) -> Result {
        if n == 0 { out.write_str("done") } else { second(out, n - 1) }
    }

    fn second(formatter: &mut Formatter, n: u64) -> Result {
        first(n, formatter)
    }
}

#[test]
fn a_lifetime_may_be_hidden_in_one_member_only() {
    struct Shown;
    impl std::fmt::Display for Shown {
        fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            elided_either_way::first(DEEP, out)
        }
    }
    on_small_stack(|| assert_eq!(Shown.to_string(), "done"));
}
