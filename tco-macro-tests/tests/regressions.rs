//! Shapes that the generator or a published crate has shown to need care. Each has to build.

use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, on_small_stack, record};

#[test]
fn an_array_that_another_path_takes_apart_is_dropped_from_the_front() {
    #[tailrec]
    fn f(n: u32, array: [Loud; 2]) {
        if n == 0 {
            return;
        }
        {
            let [_first, _second] = array;
        }
        f(n - 1, [Loud::new(3), Loud::new(4)])
    }
    let events = record(|| f(0, [Loud::new(1), Loud::new(2)]));
    assert_eq!(events, ["drop 1", "drop 2", "returned ()"]);
}

#[test]
fn none_is_seen_through_a_reference() {
    #[tailrec]
    fn f(n: u64, text: Option<String>) -> u64 {
        match &text {
            None if n == 0 => return n,
            None => {}
            Some(_) => drop(text),
        }
        f(n - 1, None)
    }
    assert_eq!(on_small_stack(|| f(DEEP, Some(String::new()))), 0);
}

#[test]
fn an_earlier_match_does_not_spoil_a_later_one() {
    #[tailrec]
    fn f(n: u64, text: Option<String>, seen: u64) -> u64 {
        let seen = seen + u64::from(matches!(text, Some(ref text) if text.is_empty()));
        if let Some(text) = text {
            drop(text);
        }
        if n == 0 { seen } else { f(n - 1, Some(String::new()), seen) }
    }
    assert_eq!(on_small_stack(|| f(DEEP, None, 0)), DEEP);
}

#[test]
fn a_loop_over_an_array_of_numbers_owns_nothing() {
    #[tailrec]
    fn remainder(n: u64) -> u64 {
        for step in [7, 5] {
            if n >= step {
                return remainder(n - step);
            }
        }
        n
    }
    assert_eq!(on_small_stack(|| remainder(7 * DEEP + 6)), 1);
}

#[test]
fn an_argument_that_breaks_out_leaves_the_parameters_alone() {
    #[tailrec]
    fn f(n: u64, total: u64) -> u64 {
        'stop: {
            return f(n.wrapping_sub(1), if total == DEEP { break 'stop } else { total + 1 });
        }
        n
    }
    assert_eq!(on_small_stack(|| f(DEEP + 5, 0)), 5);
}

#[test]
fn a_later_argument_reads_a_parameter_through_a_closure() {
    #[tailrec]
    fn f(n: u64, total: u64) -> u64 {
        let current = || n;
        if n == 0 { total } else { f(n - 1, total + current()) }
    }
    assert_eq!(on_small_stack(|| f(DEEP, 0)), DEEP * (DEEP + 1) / 2);
}

struct Link(Option<Box<Link>>);

impl Link {
    #[tailrec]
    fn depth(&self, above: u64) -> u64 {
        if self.0.is_none() { above } else { self.0.as_deref().unwrap().depth(above + 1) }
    }
}

#[test]
fn a_shared_receiver_comes_from_a_call() {
    let chain =
        Box::leak(Box::new((0..DEEP).fold(Link(None), |next, _| Link(Some(Box::new(next))))));
    assert_eq!(on_small_stack(|| chain.depth(0)), DEEP);
}

struct Turn;

fn fresh() -> &'static mut Turn {
    Box::leak(Box::new(Turn))
}

#[tailrec]
impl Turn {
    fn write(&mut self, n: u64) -> u64 {
        if n == 0 { n } else { self.read(n - 1) }
    }

    fn read(&self, n: u64) -> u64 {
        if n % 3 == 1 { fresh().read(n - 1) } else { Self::write(fresh(), n) }
    }
}

#[test]
fn a_mutable_receiver_is_shared_with_the_next_member() {
    assert_eq!(on_small_stack(|| Turn.write(DEEP)), 0);
}

struct Counter(u64);

impl Counter {
    fn poll_next(&mut self, _: &mut Context) -> Poll<u64> {
        self.0 += 1;
        Poll::Ready(self.0)
    }
}

struct Skipping(Counter);

impl Skipping {
    #[tailrec]
    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<u64> {
        match ready!(self.0.poll_next(context)) {
            DEEP => Poll::Ready(DEEP),
            _ => self.poll_next(context),
        }
    }
}

#[test]
fn a_namesake_inside_ready_is_an_ordinary_call() {
    let poll =
        || Pin::new(&mut Skipping(Counter(0))).poll_next(&mut Context::from_waker(Waker::noop()));
    assert_eq!(on_small_stack(poll), Poll::Ready(DEEP));
}

#[test]
fn long_inner_documentation_is_not_deep_nesting() {
    let source = "//! A line.\n".repeat(5_000);
    assert!(tco_macro_core::nesting::survey(source.parse().unwrap()).is_ok());
}

trait Down {
    fn down(&self, n: u64) -> u64;
}

trait Names {
    type Named;
}

impl Names for () {
    type Named = [u8; 2 * 2];
}

macro_rules! count_down_for {
    ($($ty:ty),*) => {$(
        impl Down for $ty {
            #[tailrec]
            fn down(&self, n: u64) -> u64 {
                if n == 0 { n } else { self.down(n - 1) }
            }
        }
    )*};
}

count_down_for!(<() as Names>::Named, std::borrow::Cow<'static, str>, fn(&u8) -> &u8);

mod elsewhere {
    use super::{Down, tailrec};
    count_down_for!([u8; 1 + 2], Vec<fn() -> u8>);
}

#[test]
fn a_trait_method_knows_itself_however_its_impl_is_written() {
    let identity: fn(&u8) -> &u8 = |byte| byte;
    let (text, empty) = (std::borrow::Cow::from(""), Vec::<fn() -> u8>::new());
    let all: [&(dyn Down + Sync); 5] = [&[0; 4], &text, &identity, &[0; 3], &empty];
    assert_eq!(on_small_stack(|| all.map(|one| one.down(DEEP))), [0; 5]);
}

struct Ticks(u64);

impl Ticks {
    #[tailrec]
    fn run(mut self: Pin<&mut Self>) -> u64 {
        self.0 += 1;
        if self.0 == DEEP { self.0 } else { self.as_mut().run() }
    }
}

#[test]
fn a_pinned_self_is_passed_on_with_as_mut() {
    assert_eq!(on_small_stack(|| Pin::new(&mut Ticks(0)).run()), DEEP);
}

struct Cursor<'a>(&'a mut Link);

impl Cursor<'_> {
    #[tailrec]
    fn graft(self) {
        match &mut self.0.0 {
            Some(next) => Cursor(next).graft(),
            None => self.0.0 = Some(Box::new(Link(None))),
        }
    }
}

#[test]
fn a_walk_keeps_its_reference_in_a_struct() {
    let chain =
        Box::leak(Box::new((0..DEEP).fold(Link(None), |next, _| Link(Some(Box::new(next))))));
    on_small_stack(|| Cursor(chain).graft());
    assert_eq!(chain.depth(0), DEEP + 1);
}

#[tailrec]
fn rest(rest: &[u8]) -> usize {
    log::trace!("{} bytes are left", rest.len());
    if let [0, after @ ..] = rest { self::rest(after) } else { rest.len() }
}

#[test]
fn a_parameter_has_the_name_of_its_function() {
    let bytes = [vec![0; DEEP as usize], vec![1, 2]].concat();
    assert_eq!(on_small_stack(|| rest(&bytes)), 2);
}

#[test]
fn a_call_statement_ends_a_function_whose_result_is_an_alias_of_unit() {
    type Nothing = ();
    #[tailrec]
    fn count(n: u64, calls: &mut u64) -> Nothing {
        *calls += 1;
        if n > 1 {
            count(n - 1, calls);
        }
    }
    let mut calls = 0;
    on_small_stack(|| count(DEEP, &mut calls));
    assert_eq!(calls, DEEP);
}

#[test]
fn an_imported_variant_has_a_name_from_the_prelude() {
    enum Step<T> {
        Default,
        Done(T),
    }
    #[tailrec]
    fn run(n: u64, next: fn(u64) -> Step<String>) -> String {
        use Step::*;
        match next(n) {
            Default => run(n + 1, next),
            Done(text) => text,
        }
    }
    let next = |n| if n < DEEP { Step::Default } else { Step::Done(format!("{n}")) };
    assert_eq!(on_small_stack(|| run(0, next)), DEEP.to_string());
}

#[test]
fn a_later_argument_reads_a_parameter_that_a_method_has_borrowed() {
    #[tailrec]
    fn f(pair: [u64; 2], total: u64) -> u64 {
        let mut items = pair.iter();
        if pair[0] == 0 { total } else { f([pair[0] - 1, 0], total + items.next().unwrap()) }
    }
    assert_eq!(on_small_stack(|| f([DEEP, 0], 0)), DEEP * (DEEP + 1) / 2);
}

macro_rules! same {
    ($value:expr) => {
        $value
    };
}

macro_rules! doubling_cycle {
    ($value:expr) => {
        #[tailrec]
        mod doubling {
            pub fn first<T>(n: u64, item: &T) -> u64 {
                if n == 0 { 0 } else { second(n - 1, item) }
            }

            fn second<U>(n: u64, item: &U) -> u64 {
                if n == 0 { same!($value * 2) } else { first::<U>(n, item) }
            }
        }
    };
}

doubling_cycle!(1 + 2);

#[test]
fn renaming_generics_keeps_a_fragment_in_a_macro_whole() {
    assert_eq!(on_small_stack(|| doubling::first(DEEP, &())), 6);
}

#[test]
fn a_reference_is_passed_before_a_later_argument_replaces_it() {
    #[tailrec]
    fn f<'a>(target: &'a mut u8, other: Option<&'a mut u8>) {
        let Some(other) = other else { return *target += 1 };
        let mut held = (target,);
        f(held.0, {
            held.0 = other;
            *held.0 += 10;
            None
        })
    }
    let (mut first, mut second) = (0, 0);
    f(&mut first, Some(&mut second));
    assert_eq!((first, second), (1, 10));
}

#[test]
fn a_number_that_a_method_borrowed_keeps_its_value_for_later_arguments() {
    #[tailrec]
    fn f(n: u64, sum: u64) -> u64 {
        use std::borrow::Borrow;
        let seen: &u64 = n.borrow();
        if n == 0 { sum } else { f(n - 1, sum + *seen) }
    }
    assert_eq!(f(3, 0), 6);
}

#[test]
fn a_type_in_lower_case_is_no_module() {
    trait Down {
        fn down(&self, n: u64) -> u64;
    }
    impl Down for str {
        #[tailrec]
        fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { str::down(self, n - 1) }
        }
    }
    #[allow(non_camel_case_types)]
    struct c_node;
    impl c_node {
        #[tailrec]
        fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { c_node::down(self, n - 1) }
        }
    }
    on_small_stack(|| assert_eq!("".down(DEEP) + c_node.down(DEEP), 0));
}

#[test]
fn a_path_with_other_arguments_than_the_default_is_another_type() {
    struct Wide<T = u8>(T);
    impl Wide<u16> {
        fn bits(_: u64) -> u8 {
            16
        }
    }
    #[tailrec]
    impl Wide {
        fn bits(n: u64) -> u8 {
            if n == 0 { Wide::<u16>::bits(n) } else { Self::bits(n - 1) }
        }
    }
    assert_eq!(on_small_stack(|| Wide::<u8>::bits(DEEP)), 16);
}

#[test]
fn a_variable_is_found_behind_a_glob_that_does_not_hide_it() {
    #[tailrec]
    fn f(n: u64, text: String) -> String {
        if n == 0 {
            text
        } else {
            use std::convert::*;
            f(identity(n) - 1, text)
        }
    }
    assert_eq!(on_small_stack(|| f(DEEP, "a".to_owned())), "a");
}

#[test]
fn an_arm_that_never_finishes_leaves_nothing_behind() {
    #[tailrec]
    fn f(n: u64) -> anyhow::Result<u64> {
        let first = n.checked_sub(1).ok_or(String::new());
        let next = match first {
            Ok(next) => next,
            Err(_) => anyhow::bail!("done"),
        };
        let second: Result<u64, String> = Ok(next);
        let next = match second {
            Ok(next) => next,
            Err(_) => std::process::exit(1),
        };
        f(next)
    }
    assert_eq!(on_small_stack(|| f(DEEP).unwrap_err().to_string()), "done");
}

#[test]
fn none_is_learned_from_a_binding_and_from_either_condition() {
    #[tailrec]
    fn f(n: u64, given: Option<String>) -> Option<String> {
        if n == 0 || given.is_some() {
            return given;
        }
        match (n == 1).then(String::new) {
            found @ Some(_) => found,
            _ => f(n - 1, None),
        }
    }
    assert_eq!(on_small_stack(|| f(DEEP, None)), Some(String::new()));
}

#[test]
fn a_let_extends_a_temporary_inside_another() {
    struct View<'a> {
        length: &'a usize,
    }
    #[tailrec]
    fn f(text: &str, n: u64) -> usize {
        let view = &View { length: &text.len() };
        if n == 0 { *view.length } else { f(text, n - 1) }
    }
    assert_eq!(on_small_stack(|| f("ab", DEEP)), 2);
}

#[test]
fn self_and_its_name_are_one_result_type() {
    struct Count(u64);
    #[tailrec]
    impl Count {
        fn down(self) -> Self {
            if self.0 == 0 { self } else { Count(self.0 - 1).again() }
        }
        fn again(self) -> Count {
            Count(self.0).down()
        }
    }
    assert_eq!(on_small_stack(|| Count(DEEP).down().0), 0);
}

#[test]
#[deny(unused_braces)]
fn a_block_fragment_needs_no_semicolon_and_has_no_needless_braces() {
    macro_rules! define {
        ($step:block, $nothing:block, $branch:expr) => {
            #[tailrec]
            fn f(n: u64) -> u64 {
                $nothing
                $branch
                let step = $step;
                if n == 0 { $step } else { f(n - step) }
            }
        };
    }
    define!(
        { 1 },
        { std::hint::spin_loop() },
        if DEEP == 0 {
            return 0;
        }
    );
    assert_eq!(on_small_stack(|| f(DEEP)), 1);
}

#[test]
fn a_loop_after_the_call_may_borrow_a_later_local() {
    #[tailrec]
    fn f(n: u64, mut total: u64, mut last: Option<u64>) -> Option<u64> {
        if n > 0 {
            return f(n - 1, total, last);
        }
        while total < 2 {
            let step = [1];
            last = Option::<&u64>::copied(step.first());
            total += 1;
        }
        last
    }
    assert_eq!(on_small_stack(|| f(DEEP, 0, None)), Some(1));
}

#[test]
fn a_macro_that_no_jump_follows_may_expand_to_anything() {
    macro_rules! disabled {
        ($($input:tt)*) => {};
    }
    #[tailrec]
    fn f(n: u64) -> u64 {
        if n == 0 {
            disabled!("done at {}", n);
            return n;
        }
        f(n - 1)
    }
    assert_eq!(on_small_stack(|| f(DEEP)), 0);
}

#[test]
fn an_argument_may_start_with_a_branch() {
    #[tailrec]
    fn f(n: u64, last: Option<u8>) -> Option<u8> {
        let digits = n.to_string().into_bytes().into_iter();
        let first = digits.take(if n > 9 { 1 } else { 0 } + 1).next();
        if n == 0 { last } else { f(if n > 9 { 0 } else { n / 10 } + n - 1, first) }
    }
    assert_eq!(on_small_stack(|| f(DEEP, None)), Some(b'1'));
}
