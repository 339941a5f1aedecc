//! Calls that have the function's name and reach something else stay ordinary calls.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, note, on_small_stack};

#[test]
fn a_method_of_a_field() {
    struct Rope<'a> {
        text: String,
        next: Option<&'a Rope<'a>>,
    }
    impl Rope<'_> {
        #[tailrec]
        fn len(&self) -> usize {
            assert!(self.text.len() < 1 + self.text.len());
            match self.next {
                Some(next) => next.len(),
                None => self.text.len(),
            }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            Rope {
                text: "abc".to_owned(),
                next: Some(&Rope { text: "de".to_owned(), next: None })
            }
            .len(),
            2
        )
    });
}

#[test]
fn a_method_with_other_parameters() {
    struct Table(Vec<u8>);
    impl Table {
        #[tailrec]
        fn get(&self, n: u64) -> Option<&u8> {
            if n == 0 { self.0.get(0) } else { self.get(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Table(vec![5]).get(DEEP), Some(&5)));
}

#[test]
fn a_method_beside_a_free_function() {
    #[tailrec]
    fn max(n: u64, floor: u64) -> u64 {
        match n {
            0 => u64::max(n, floor),
            1 => n.max(floor),
            2 => std::cmp::max(n, floor),
            _ => max(n - 1, floor),
        }
    }
    on_small_stack(|| assert_eq!(max(DEEP, 3), 3));
}

#[test]
fn a_free_function_beside_a_method() {
    fn down(_: &Unit, _: u64) -> u64 {
        42
    }
    struct Unit;
    impl Unit {
        #[tailrec]
        fn down(&self, n: u64) -> u64 {
            if n == 0 { down(self, n) } else { self.down(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Unit.down(DEEP), 42));
}

#[test]
fn a_free_function_beside_an_associated_one() {
    fn down(_: u64) -> u64 {
        42
    }
    struct Unit;
    impl Unit {
        #[tailrec]
        fn down(n: u64) -> u64 {
            if n == 0 { down(n) } else { Self::down(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Unit::down(DEEP), 42));
}

mod elsewhere {
    pub fn down(_: u64) -> u64 {
        42
    }
}

#[test]
fn shadowed_in_the_body() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        match n {
            0 => {
                let down = |n| n + 10;
                down(n)
            }
            1 => {
                return down(n);
                fn down(n: u64) -> u64 {
                    n + 10
                }
            }
            2 => {
                use elsewhere::down;
                down(n)
            }
            3 => {
                use elsewhere::*;
                down(n)
            }
            4 => elsewhere::down(n),
            _ => down(n - 1),
        }
    }
    on_small_stack(|| {
        assert_eq!(
            [down(DEEP), down(0), down(1), down(2), down(3), down(4)],
            [42, 10, 11, 42, 42, 42]
        )
    });
}

#[test]
fn a_field_and_a_label_of_that_name() {
    struct Hooks {
        step: fn(u64) -> u64,
    }
    #[tailrec]
    fn step(n: u64, hooks: &Hooks) -> u64 {
        let copy = Hooks { step: hooks.step };
        'step: {
            if n == 0 {
                break 'step (copy.step)(n);
            }
            step(n - 1, hooks)
        }
    }
    on_small_stack(|| assert_eq!(step(DEEP, &Hooks { step: |n| n + 9 }), 9));
}

#[tailrec]
fn by_path(n: u64) -> u64 {
    match n % 3 {
        _ if n == 0 => 0,
        0 => self::by_path(n - 1),
        1 => crate::namesakes::by_path(n - 1),
        _ => super::namesakes::by_path(n - 1),
    }
}

#[test]
fn a_path_to_the_function_itself_is_a_jump() {
    on_small_stack(|| assert_eq!(by_path(DEEP), 0));
}

#[test]
fn an_inherent_method_in_front_of_a_traits() {
    struct Both;
    trait Walk {
        fn walk(&self, n: u64) -> &'static str;
    }
    impl Both {
        fn walk(&self, _: u64) -> &'static str {
            "inherent"
        }
    }
    impl Walk for Both {
        #[tailrec]
        fn walk(&self, n: u64) -> &'static str {
            if n == 0 { "trait" } else { self.walk(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Walk::walk(&Both, 5), "inherent"));
}

#[test]
fn a_traits_method_behind_an_inherent_one() {
    struct Both;
    trait Walk {
        fn walk(&self, n: u64) -> &'static str;
    }
    impl Walk for Both {
        fn walk(&self, _: u64) -> &'static str {
            "trait"
        }
    }
    #[tailrec]
    impl Both {
        fn walk(&self, n: u64) -> &'static str {
            if n == 0 { Walk::walk(self, n) } else { self.walk(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Both.walk(DEEP), "trait"));
}

#[test]
fn dynamic_dispatch() {
    trait Named {
        fn name(&self, n: u64) -> &'static str;
    }
    struct Leaf;
    impl Named for Leaf {
        fn name(&self, _: u64) -> &'static str {
            "leaf"
        }
    }
    struct Wrapper<'a>(&'a dyn Named);
    impl Named for Wrapper<'_> {
        #[tailrec]
        fn name(&self, n: u64) -> &'static str {
            if n == 0 { self.0.name(n) } else { self.name(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Wrapper(&Leaf).name(DEEP), "leaf"));
}

#[test]
fn another_instance_of_the_impl() {
    struct Wrap<T>(T);
    impl Wrap<u32> {
        fn size(&self, _: u64) -> usize {
            size_of_val(&self.0)
        }
    }
    impl Wrap<u8> {
        #[tailrec]
        fn size(&self, n: u64) -> usize {
            if n == 0 { Wrap(0_u32).size(n) } else { self.size(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Wrap(0_u8).size(DEEP), 4));
}

same_events!(a_look_alikes_operands_run_once, Outer(Inner).run(2), {
    impl Outer {
        fn inner(&self) -> &Inner {
            note("receiver");
            &self.0
        }
        fn run(&self, n: u64) -> u64 {
            note(self.inner().run(note(n)));
            if n == 0 { self.inner().run(note(9)) } else { self.run(n - 1) }
        }
    }
    struct Outer(Inner);
    struct Inner;
    impl Inner {
        fn run(&self, n: u64) -> u64 {
            n + 1
        }
    }
});

#[test]
fn names_that_an_expansion_might_use() {
    struct Q;
    struct Option;
    fn drop() -> u64 {
        3
    }
    mod core {}
    #[tailrec]
    fn f(state: u64, argument0: u64, slot0: u64, self_: u64) -> u64 {
        let (_route, _callee) = (Q, Option);
        if state == 0 {
            argument0 + slot0 + self_ + drop()
        } else {
            f(state - 1, slot0, self_, argument0)
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP, 0, 1, 2), 6));
}

#[no_implicit_prelude]
mod bare {
    pub struct Link<'a>(pub ::core::option::Option<&'a Link<'a>>);

    impl Link<'_> {
        #[::tco_macro::tailrec]
        pub fn count(&self, n: u64, text: ::std::string::String) -> u64 {
            let _unread = text.len()..;
            match self.0 {
                ::core::option::Option::Some(next) => next.count(n + 1, text),
                _ => n,
            }
        }
    }
}

#[test]
fn no_prelude() {
    on_small_stack(|| assert_eq!(bare::Link(Some(&bare::Link(None))).count(0, String::new()), 1));
}

#[test]
fn a_method_of_a_bound_or_of_a_trait_object_comes_first() {
    trait First {
        fn name(&self, n: u8) -> &'static str;
    }
    impl First for u8 {
        fn name(&self, _: u8) -> &'static str {
            "first"
        }
    }
    trait Second {
        fn name(&self, n: u8) -> &'static str;
    }
    impl<T: First> Second for T {
        #[tailrec]
        fn name(&self, n: u8) -> &'static str {
            if n == 0 { "second" } else { self.name(n - 1) }
        }
    }
    impl Second for dyn First {
        #[tailrec]
        fn name(&self, n: u8) -> &'static str {
            if n == 0 { "second" } else { self.name(n - 1) }
        }
    }
    assert_eq!([Second::name(&0_u8, 1), Second::name(&0_u8 as &dyn First, 1)], ["first"; 2]);
}

#[test]
fn a_namesake_behind_many_pointers() {
    struct Far<'a>(&'a &'a &'a &'a &'a &'a str, u64);
    impl Far<'_> {
        #[tailrec]
        fn len(&mut self) -> usize {
            self.1 -= 1;
            if self.1 == 0 { self.0.len() } else { self.len() }
        }
    }
    on_small_stack(|| assert_eq!(Far(&&&&&"abc", DEEP).len(), 3));
}

#[test]
fn parameters_passed_on_stay_in_their_impl() {
    struct Steps;
    trait Count<N> {
        fn count(&self, n: N, name: &'static str) -> &'static str;
    }
    impl Count<i32> for Steps {
        fn count(&self, _: i32, _: &'static str) -> &'static str {
            "i32"
        }
    }
    impl Count<u64> for Steps {
        #[tailrec]
        fn count(&self, n: u64, name: &'static str) -> &'static str {
            match n % 2 {
                _ if n == 0 => name,
                0 => self.count(n - 1, name),
                _ => Steps.count(n - 1, name),
            }
        }
    }
    on_small_stack(|| assert_eq!(Steps.count(DEEP, "u64"), "u64"));
}

#[test]
fn a_number_whose_type_is_settled_stays_in_its_impl() {
    struct Steps(u64);
    impl From<i32> for Steps {
        fn from(_: i32) -> Self {
            Steps(32)
        }
    }
    impl From<usize> for Steps {
        #[tailrec]
        fn from(n: usize) -> Self {
            let less = n.saturating_sub(1);
            match n {
                0 => Steps(0),
                1 => Self::from("".len()),
                2 => Self::from(n / 2),
                3 => Self::from(if n > 9 { 0 } else { less }),
                _ => Self::from(less),
            }
        }
    }
    on_small_stack(|| assert_eq!(Steps::from(DEEP as usize).0, 0));
}

#[test]
fn a_number_as_the_receiver_of_the_only_impl() {
    trait Go {
        fn go(self, n: u64) -> u64;
    }
    impl Go for Option<u64> {
        #[tailrec]
        fn go(self, n: u64) -> u64 {
            let local = Some(2);
            match n % 3 {
                _ if n == 0 => self.unwrap_or(0),
                0 => Go::go(Some(3), n - 1),
                1 => Some(1).go(n - 1),
                _ => local.go(n - 1),
            }
        }
    }
    on_small_stack(|| assert_eq!(None.go(DEEP), 1));
}

#[test]
fn a_traits_path_that_inference_gives_to_another_type() {
    struct Flat(Vec<std::vec::IntoIter<u8>>);
    impl Iterator for Flat {
        type Item = u8;
        #[tailrec]
        fn next(&mut self) -> Option<u8> {
            if let Some(item) = self.0.last_mut().and_then(Iterator::next) {
                return Some(item);
            }
            self.0.pop()?;
            self.next()
        }
    }
    struct Retry(u8);
    #[tailrec]
    impl Default for Retry {
        fn default() -> Self {
            if std::hint::black_box(true) { Retry(Default::default()) } else { Self::default() }
        }
    }
    on_small_stack(|| {
        let mut parts = vec![Vec::new().into_iter(); DEEP as usize];
        parts[0] = vec![7].into_iter();
        assert_eq!((Flat(parts).next(), Retry::default().0), (Some(7), 0));
    });
}

#[test]
fn a_pointer_to_a_standard_type_has_no_namesake_behind_it() {
    use std::{cell::RefCell, rc::Rc};
    trait Count {
        fn count(&self, n: u64) -> u64;
    }
    impl Count for Rc<RefCell<u64>> {
        #[tailrec]
        fn count(&self, n: u64) -> u64 {
            if n == 0 { *self.borrow() } else { self.count(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Rc::new(RefCell::new(4)).count(DEEP), 4));
}

#[test]
fn a_bound_on_the_same_trait_with_other_arguments_comes_first() {
    trait Run<K> {
        fn run(&self, n: u64) -> &'static str;
    }
    impl Run<u8> for () {
        fn run(&self, _: u64) -> &'static str {
            "u8"
        }
    }
    trait Only {}
    impl Only for () {}
    impl<T: Run<u8> + Only> Run<u16> for T {
        #[tailrec]
        fn run(&self, n: u64) -> &'static str {
            if n == 0 { "u16" } else { self.run(n - 1) }
        }
    }
    assert_eq!(Run::<u16>::run(&(), 3), "u8");
}

mod steps {
    pub trait Run<K> {
        fn run(&self, n: u64) -> &'static str;
    }
    pub struct Over<I>(pub I);
}

mod unevaluated {
    use super::steps::{Over, Run};
    use super::*;

    const THREE: usize = 3;
    impl<I: Iterator> Run<(I::Item, fn() -> u8)> for Over<I> {
        #[tailrec]
        fn run(&self, n: u64) -> &'static str {
            if n == 0 { "item" } else { self.run(n - 1) }
        }
    }
    impl Run<[&'static str; THREE]> for char {
        #[tailrec]
        fn run(&self, n: u64) -> &'static str {
            if n == 0 { "array" } else { self.run(n - 1) }
        }
    }

    #[test]
    fn a_traits_arguments_need_not_be_written_as_they_are_named() {
        on_small_stack(|| assert_eq!([Over(0..1).run(DEEP), 'a'.run(DEEP)], ["item", "array"]));
    }
}
