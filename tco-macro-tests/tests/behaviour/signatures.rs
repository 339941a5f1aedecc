//! Qualifiers, generics and patterns in the signature.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Add;
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, fail, on_small_stack, record};

#[test]
fn no_parameters() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static LEFT: AtomicU64 = AtomicU64::new(DEEP);
    #[tailrec]
    fn drain() -> u64 {
        if LEFT.fetch_sub(1, Relaxed) == 1 { LEFT.load(Relaxed) } else { drain() }
    }
    on_small_stack(|| assert_eq!(drain(), 0));
}

#[test]
fn patterns() {
    struct Point {
        x: u64,
        y: u64,
    }
    #[tailrec]
    fn f(
        (n, mut sum): (u64, u64),
        Point { x, y: other }: Point,
        &five: &u64,
        all @ [first, .., last]: [u64; 3],
        _: u8,
    ) -> u64 {
        if n == 0 {
            return sum + x + other + five + first + last;
        }
        sum += 1;
        f((n - 1, sum), Point { x: other, y: x }, &5, all, 1)
    }
    on_small_stack(|| assert_eq!(f((DEEP, 0), Point { x: 1, y: 2 }, &5, [1, 2, 3], 0), 12 + DEEP));
}

#[test]
fn ref_and_or_patterns() {
    struct Marker;
    #[tailrec]
    fn f(ref mut n: u64, (Ok(value) | Err(value)): Result<u8, u8>, Marker: Marker, (): ()) -> u8 {
        *n -= 1;
        if *n == 0 { value } else { f(*n, Err(value), Marker, ()) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, Ok(1), Marker, ()), 1));
}

#[test]
fn raw_and_unicode_names() {
    #[tailrec]
    fn r#loop(r#in: u64, größe: u64) -> u64 {
        assert!(größe <= DEEP, "{größe}");
        if r#in == 0 { größe } else { r#loop(r#in - 1, größe + 1) }
    }
    on_small_stack(|| assert_eq!(r#loop(DEEP, 0), DEEP));
}

#[test]
fn type_and_const_generics() {
    #[tailrec]
    fn fold<T, const N: usize>(n: u64, items: [T; N], sum: T) -> T
    where
        T: Copy + Add<Output = T>,
    {
        match n % 3 {
            _ if n == 0 => sum,
            0 => fold::<T, N>(n - 1, items, sum + items[0]),
            1 => fold::<_, { N }>(n - 1, items, sum + items[0]),
            _ => fold(n - 1, items, sum + items[0]),
        }
    }
    on_small_stack(|| {
        assert_eq!((fold::<u64, 2>(DEEP, [1, 2], 0), fold(DEEP, [0.5], 0.0)), (DEEP, 50_000.0))
    });
}

#[test]
fn a_generic_that_only_the_result_names() {
    #[tailrec]
    fn make<T: Default>(n: u64) -> T {
        if n == 0 { T::default() } else { make(n - 1) }
    }
    on_small_stack(|| assert_eq!(make::<String>(DEEP), ""));
}

#[test]
fn a_generic_that_only_the_turbofish_names() {
    #[tailrec]
    fn size<T>(n: u64) -> usize {
        if n == 0 { size_of::<T>() } else { size::<T>(n - 1) }
    }
    on_small_stack(|| assert_eq!(size::<u32>(DEEP), 4));
}

#[test]
fn unsized_generics() {
    #[tailrec]
    fn show<T: Debug + ?Sized>(n: u64, value: &T) -> String {
        if n == 0 { format!("{value:?}") } else { show(n - 1, value) }
    }
    on_small_stack(|| assert_eq!(show(DEEP, "a"), "\"a\""));
}

#[test]
fn impl_trait_parameters() {
    #[tailrec]
    fn fold<A>(
        mut items: impl Iterator<Item = u64>,
        sum: A,
        mut step: impl FnMut(A, u64) -> A,
    ) -> A {
        let Some(item) = items.next() else { return sum };
        let sum = step(sum, item);
        fold(items, sum, step)
    }
    on_small_stack(|| assert_eq!(fold(0..DEEP, 0, |sum, _| sum + 1), DEEP));
}

#[test]
fn impl_trait_behind_a_reference() {
    #[tailrec]
    fn count(items: &mut impl Iterator, n: u64) -> u64 {
        if items.next().is_none() { n } else { count(items, n + 1) }
    }
    on_small_stack(|| assert_eq!(count(&mut (0..DEEP), 0), DEEP));
}

#[test]
fn impl_trait_result() {
    #[tailrec]
    fn words(text: &str) -> impl Iterator<Item = &str> {
        match text.strip_prefix(' ') {
            Some(rest) => words(rest),
            None => text.split(' '),
        }
    }
    on_small_stack(|| assert_eq!(words(&format!("{}a b", " ".repeat(100_000))).count(), 2));
}

#[test]
fn closure_result() {
    #[tailrec]
    fn adder(n: u64, sum: u64) -> impl Fn(u64) -> u64 {
        if n > 0 {
            return adder(n - 1, sum + 1);
        }
        move |more| sum + more
    }
    on_small_stack(|| assert_eq!(adder(DEEP, 0)(1), DEEP + 1));
}

#[test]
fn lifetimes_with_bounds() {
    #[tailrec]
    fn pick<'short, 'long: 'short>(n: u64, short: &'short str, long: &'long str) -> &'short str {
        if n == 0 { short } else { pick(n - 1, long, long) }
    }
    on_small_stack(|| assert_eq!(pick(DEEP, "a", "b"), "b"));
}

#[test]
fn associated_types_and_higher_ranks() {
    #[tailrec]
    fn last<I: Iterator<Item: Copy>, F>(
        mut items: I,
        best: Option<I::Item>,
        keep: &F,
    ) -> Option<I::Item>
    where
        F: for<'a> Fn(&'a I::Item) -> bool,
    {
        let Some(item) = items.next() else { return best };
        last(items, if keep(&item) { Some(item) } else { best }, keep)
    }
    on_small_stack(|| assert_eq!(last(0..DEEP, None, &|_| true), Some(DEEP - 1)));
}

#[test]
fn a_cow_is_passed_on() {
    #[tailrec]
    fn trim(n: u64, text: Cow<'_, str>) -> Cow<'_, str> {
        if n == 0 { text } else { trim(n - 1, text) }
    }
    on_small_stack(|| assert_eq!(trim(DEEP, Cow::Borrowed("a")), "a"));
}

#[test]
fn const_fn_goes_past_the_evaluators_stack() {
    #[tailrec]
    const fn sum(n: u64, total: u64) -> u64 {
        if n == 0 { total } else { sum(n - 1, total + 1) }
    }
    on_small_stack(|| assert_eq!((const { sum(1000, 0) }, sum(DEEP, 0)), (1000, DEEP)));
}

#[test]
fn const_fn_with_owned_generics() {
    #[tailrec]
    const fn swap<T>(n: u64, a: T, b: T) -> [T; 2] {
        if n == 0 { [a, b] } else { swap(n - 1, b, a) }
    }
    on_small_stack(|| assert_eq!(swap(DEEP + 1, "a".to_owned(), "b".to_owned()), ["b", "a"]));
}

#[test]
fn const_fn_over_a_mutable_slice() {
    #[tailrec]
    const fn fill(items: &mut [u8]) {
        if let [first, rest @ ..] = items {
            *first = 1;
            fill(rest);
        }
    }
    on_small_stack(|| {
        assert_eq!(
            const {
                let mut items = [0; 500];
                fill(&mut items);
                items[499]
            },
            1
        )
    });
}

#[test]
fn unsafe_fn_with_a_pointer() {
    #[tailrec]
    unsafe fn length(text: *const u8, n: usize) -> usize {
        unsafe { if *text == 0 { n } else { length(text.add(1), n + 1) } }
    }
    on_small_stack(|| {
        assert_eq!(unsafe { length([vec![1; 100_000], vec![0]].concat().as_ptr(), 0) }, 100_000)
    });
}

#[test]
fn foreign_abi() {
    #[tailrec]
    #[unsafe(export_name = "tailrec_tests_down")]
    pub extern "C" fn down(n: u64) -> u64 {
        if n == 0 { 0 } else { down(n - 1) }
    }
    on_small_stack(|| assert_eq!((down as extern "C" fn(u64) -> u64)(DEEP), 0));
}

#[test]
fn never_returns() {
    #[tailrec]
    fn spin(n: u64) -> ! {
        match n {
            0 => fail(),
            1 => spin(0),
            _ => {
                spin(n - 1);
            }
        }
    }
    on_small_stack(|| assert_eq!(record(|| spin(DEEP)), ["panicked"]));
}

#[test]
fn track_caller_keeps_the_outer_caller() {
    #[tailrec]
    #[track_caller]
    fn line(n: u64) -> u32 {
        if n == 0 { std::panic::Location::caller().line() } else { line(n - 1) }
    }
    assert_eq!(on_small_stack(|| line(DEEP)), line!());
}

#[test]
fn inner_attributes() {
    #[tailrec]
    fn down(n: u64, unused: u8) -> u64 {
        //! Inner documentation.
        #![allow(unused_variables)]
        if n == 0 { 0 } else { down(n - 1, 1) }
    }
    on_small_stack(|| assert_eq!(down(DEEP, 0), 0));
}

#[test]
fn a_large_argument() {
    #[tailrec]
    fn mix(n: u64, mut state: [u8; 1024]) -> [u8; 1024] {
        if n == 0 {
            return state;
        }
        state[0] = state[0].wrapping_add(1);
        mix(n - 1, state)
    }
    on_small_stack(|| assert_eq!(mix(DEEP, [0; 1024])[0], (DEEP % 256) as u8));
}
