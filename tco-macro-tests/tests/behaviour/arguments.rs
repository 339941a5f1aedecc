//! Arguments are evaluated once, from left to right, as a call would, and bound all at once.

use std::fmt::Debug;
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, note, on_small_stack};

same_events!(left_to_right, f(3, 0, 0), {
    fn f(n: u64, a: u64, b: u64) -> u64 {
        if n == 0 { a + b } else { f(note(n - 1), note(b + 10), note(a + 100)) }
    }
});

same_events!(a_later_argument_assigns_to_an_earlier_one, f(1, 2, 3), {
    fn f(mut a: u64, mut b: u64, n: u64) -> u64 {
        note(a * 100 + b);
        if n == 0 {
            a
        } else {
            f(
                a,
                {
                    a += 1;
                    b += a;
                    b
                },
                {
                    b += 1;
                    n - b.min(1)
                },
            )
        }
    }
});

same_events!(a_closure_assigns_to_an_earlier_argument, f(1, 3), {
    fn f(mut a: u64, n: u64) -> u64 {
        if note(a) + n == 1 {
            a
        } else {
            f(
                a,
                (|| {
                    a += 5;
                    n - 1
                })(),
            )
        }
    }
});

same_events!(a_shadowed_parameter_is_passed, f(3, 1), {
    fn f(n: u64, scale: u64) -> u64 {
        let scale = note(scale) * 2;
        match n.checked_sub(1) {
            Some(n) => f(n, scale),
            None => scale,
        }
    }
});

same_events!(a_changed_parameter_is_not_passed, f(3, 1), {
    fn f(mut n: u64, other: u64) -> u64 {
        let before = note(n);
        n *= 7;
        if n == 0 { other } else { f(before - 1, n + other) }
    }
});

same_events!(a_move_closure_keeps_the_old_value, f(3, Vec::new()), {
    fn f(n: u64, mut later: Vec<Box<dyn Fn() -> u64>>) -> u64 {
        later.push(Box::new(move || note(n)));
        if n == 0 { later.iter().map(|job| job()).sum() } else { f(n - 1, later) }
    }
});

#[test]
fn parameters_rotate() {
    #[tailrec]
    fn rotate(n: u64, a: char, b: char, c: char) -> [char; 3] {
        if n == 0 { [a, b, c] } else { rotate(n - 1, b, c, a) }
    }
    on_small_stack(|| assert_eq!(rotate(DEEP, 'a', 'b', 'c'), ['b', 'c', 'a']));
}

#[test]
fn elided_lifetimes_trade_places() {
    #[tailrec]
    fn swap(n: u64, a: &str, b: &str) -> usize {
        if n == 0 { a.len() } else { swap(n - 1, b, a) }
    }
    on_small_stack(|| assert_eq!(swap(DEEP + 1, &String::from("a"), "bc"), 2));
}

#[test]
fn mutable_references_trade_places() {
    #[tailrec]
    fn deal(n: u64, a: &mut u64, b: &mut u64) {
        if n > 0 {
            *a += 1;
            deal(n - 1, b, a)
        }
    }
    on_small_stack(|| {
        let (mut a, mut b) = (0, 0);
        deal(DEEP + 1, &mut a, &mut b);
        assert_eq!((a, b), (50_001, 50_000));
    });
}

#[test]
fn coercions() {
    #[tailrec]
    fn f(
        n: u64,
        slice: &[u8],
        object: &dyn Debug,
        boxed: Box<dyn Debug>,
        code: fn(u64) -> u64,
        raw: *const u8,
    ) -> String {
        static BYTE: u8 = 0;
        if n == 0 {
            return format!("{slice:?} {object:?} {boxed:?} {} {}", code(0), raw.is_null());
        }
        drop(boxed);
        f(n - 1, &[1, 2], &'x', Box::new("boxed"), |n| n + 1, &BYTE)
    }
    on_small_stack(|| {
        assert_eq!(
            f(DEEP, &[], &0, Box::new(0), |n| n, std::ptr::null()),
            "[1, 2] 'x' \"boxed\" 1 false"
        )
    });
}

#[test]
fn branches_of_an_argument_coerce() {
    #[tailrec]
    fn f(n: u64, slice: &[u8], object: &dyn Debug) -> String {
        match n {
            0 => format!("{slice:?} {object:?}"),
            _ => f(
                n - 1,
                if n == 1 { &[1] } else { &[1, 2] },
                match n {
                    1 => &'x',
                    _ => &2.5,
                },
            ),
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP, &[], &0), "[1] 'x'"));
}

#[test]
fn a_nested_coercion() {
    #[tailrec]
    fn f(n: u64, items: Option<&[u8]>) -> usize {
        if n == 0 { items.map_or(0, <[u8]>::len) } else { f(n - 1, Some(&[1, 2])) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, None), 2));
}

#[test]
fn the_parameter_drives_inference() {
    #[tailrec]
    fn f(n: u64, items: Vec<u8>, parsed: i16, ratio: f32) -> (Vec<u8>, i16, f32) {
        if n == 0 {
            return (items, parsed, ratio);
        }
        f(
            n - 1,
            items.into_iter().take(0).chain([1]).collect(),
            "9".parse().unwrap(),
            Default::default(),
        )
    }
    on_small_stack(|| assert_eq!(f(DEEP, Vec::new(), 0, 0.0), (vec![1], 9, 0.0)));
}

#[test]
fn a_closure_takes_its_signature_from_the_parameter() {
    #[tailrec]
    fn f(n: u64, clean: fn(&str) -> &str) -> &'static str {
        if n == 0 { clean(" a ") } else { f(n - 1, |text| text.trim()) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, |text| text), "a"));
}

#[test]
fn a_boxed_closure_takes_its_signature_too() {
    #[tailrec]
    fn f(n: u64, then: Box<dyn FnOnce(&str) -> usize>) -> usize {
        if n == 0 {
            return then("ab");
        }
        drop(then);
        f(n - 1, Box::new(move |text| text.len() + n as usize))
    }
    on_small_stack(|| assert_eq!(f(DEEP, Box::new(|_| 0)), 3));
}

#[test]
fn a_two_phase_borrow() {
    #[tailrec]
    fn fill(items: &mut Vec<usize>, next: usize) {
        items.push(next);
        if next < 100_000 {
            fill(items, items.len())
        }
    }
    on_small_stack(|| {
        let mut items = Vec::new();
        fill(&mut items, 0);
        assert_eq!(items.len(), 100_001);
    });
}

#[test]
fn a_part_of_what_a_local_refers_to() {
    #[tailrec]
    fn width(text: &str) -> usize {
        let mut chars = text.chars();
        match chars.next() {
            Some(' ') => width(chars.as_str()),
            _ => text.len(),
        }
    }
    on_small_stack(|| assert_eq!(width(&" ".repeat(100_000)), 0));
}

#[test]
fn a_slice_behind_a_copied_struct() {
    #[derive(Clone, Copy)]
    struct Input<'a> {
        bytes: &'a [u8],
    }
    #[tailrec]
    fn rest(input: Input<'_>) -> usize {
        if input.bytes.is_empty() { 0 } else { rest(Input { bytes: &input.bytes[1..] }) }
    }
    on_small_stack(|| assert_eq!(rest(Input { bytes: &vec![0; 100_000] }), 0));
}

#[test]
fn an_argument_that_never_finishes() {
    #[tailrec]
    #[allow(unreachable_code)]
    fn f(n: u64, kept: u8) -> u8 {
        if n == 0 { f(0, return kept) } else { f(n - 1, kept) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, 1), 1));
}

same_events!(
    an_overloaded_deref_runs_once_and_in_order,
    Link(Some(Noisy(Box::new(Link(None))))).count(0),
    {
        impl Link {
            fn count(&self, n: u64) -> u64 {
                match &self.0 {
                    Some(next) => next.count(note(n + 1)),
                    None => n,
                }
            }
        }
        struct Link(Option<Noisy>);
        struct Noisy(Box<Link>);
        impl std::ops::Deref for Noisy {
            type Target = Link;
            fn deref(&self) -> &Link {
                note("deref");
                &self.0
            }
        }
    }
);
