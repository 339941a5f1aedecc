//! Methods: every kind of `self`, and calls on other receivers.

#![allow(non_local_definitions, reason = "each test holds the methods that it is about")]

use std::fmt::{self, Write};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, on_small_stack};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Counter(u64);

struct Link {
    next: Option<Box<Link>>,
}

/// Leaked, since dropping it would recurse.
fn chain() -> &'static Link {
    let link = |next| Link { next: Some(Box::new(next)) };
    Box::leak(Box::new((0..DEEP).fold(Link { next: None }, |next, _| link(next))))
}

#[test]
fn shared_self_in_every_spelling() {
    impl Counter {
        #[tailrec]
        fn get(&self, n: u64) -> u64 {
            match n % 6 {
                _ if n == 0 => self.0,
                0 => self.get(n - 1),
                1 => Self::get(self, n - 1),
                2 => Counter::get(self, n - 1),
                3 => <Self>::get(self, n - 1),
                4 => crate::receivers::Counter::get(&*self, n - 1),
                _ => (*self).get(n - 1),
            }
        }
    }
    on_small_stack(|| assert_eq!(Counter(7).get(DEEP), 7));
}

#[test]
fn mutable_self_returns_a_borrow() {
    impl Counter {
        #[tailrec]
        fn raise(&mut self) -> &mut u64 {
            self.0 += 1;
            if self.0 == DEEP { &mut self.0 } else { self.raise() }
        }
    }
    on_small_stack(|| assert_eq!(*Counter(0).raise(), DEEP));
}

#[test]
fn self_by_value() {
    impl Counter {
        #[tailrec]
        pub const fn lower(mut self) -> Self {
            self.0 -= 1;
            if self.0 == 0 {
                self
            } else if self.0 % 2 == 0 {
                self.lower()
            } else {
                Self(self.0).lower()
            }
        }
    }
    on_small_stack(|| assert_eq!(Counter(DEEP).lower(), Counter(0)));
}

#[test]
fn self_in_pointers() {
    impl Counter {
        #[tailrec]
        fn boxed(mut self: Box<Self>) -> u64 {
            self.0 -= 1;
            if self.0 == 0 { 0 } else { self.boxed() }
        }
        #[tailrec]
        fn counted(self: Rc<Self>, n: u64) -> usize {
            if n == 0 { Rc::strong_count(&self) } else { self.counted(n - 1) }
        }
        #[tailrec]
        fn shared(self: &Arc<Self>, n: u64) -> usize {
            if n == 0 { Arc::strong_count(self) } else { self.shared(n - 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (
                Box::new(Counter(DEEP)).boxed(),
                Rc::new(Counter(1)).counted(DEEP),
                Arc::new(Counter(2)).shared(DEEP)
            ),
            (0, 1, 1)
        )
    });
}

#[test]
fn pinned_self() {
    impl Counter {
        #[tailrec]
        fn pinned(mut self: Pin<&mut Self>) -> u64 {
            self.0 -= 1;
            if self.0 == 0 { 0 } else { self.pinned() }
        }
    }
    on_small_stack(|| assert_eq!(Pin::new(&mut Counter(DEEP)).pinned(), 0));
}

#[test]
fn self_in_a_format_string_and_a_closure() {
    impl Counter {
        #[tailrec]
        fn describe(self) -> String {
            let value = || self.0;
            if value() == 0 {
                format!("{self:?} {}", self.0)
            } else {
                Counter(value() - 1).describe()
            }
        }
    }
    on_small_stack(|| assert_eq!(Counter(DEEP).describe(), "Counter(0) 0"));
}

#[test]
fn self_of_a_nested_impl_and_a_module_path() {
    impl Link {
        #[tailrec]
        fn nested(&self, n: u64) -> u64 {
            struct Step(u64);
            impl Step {
                fn size(&self) -> u64 {
                    self.0
                }
            }
            let step = Step(self::Counter(1).0).size();
            match &self.next {
                Some(next) => next.nested(n + step),
                None => n,
            }
        }
    }
    on_small_stack(|| assert_eq!(chain().nested(0), DEEP));
}

#[test]
fn an_associated_function() {
    impl Counter {
        #[tailrec]
        fn build(n: u64, sum: u64) -> Self {
            if n == 0 { Self(sum) } else { Self::build(n - 1, sum + 1) }
        }
    }
    on_small_stack(|| assert_eq!(Counter::build(DEEP, 0), Counter(DEEP)));
}

#[test]
fn a_receiver_from_a_chain_of_calls() {
    impl Link {
        #[tailrec]
        fn nth(&self, n: u64) -> Option<&Self> {
            if n == 0 { Some(self) } else { self.next.as_ref()?.nth(n - 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!((chain().nth(DEEP).is_some(), chain().nth(DEEP + 1).is_some()), (true, false))
    });
}

#[test]
fn a_generic_method_on_another_receiver() {
    impl Link {
        #[tailrec]
        fn fold<A>(&self, sum: A, step: impl Fn(A) -> A) -> A {
            let Some(next) = &self.next else { return sum };
            let sum = step(sum);
            next.fold(sum, step)
        }
    }
    on_small_stack(|| assert_eq!(chain().fold(0, |n| n + 1), DEEP));
}

#[test]
fn through_rc_and_a_custom_deref() {
    struct Handle(Rc<Scope>);
    impl std::ops::Deref for Handle {
        type Target = Rc<Scope>;
        fn deref(&self) -> &Rc<Scope> {
            &self.0
        }
    }
    struct Scope(Option<Handle>);
    impl Scope {
        #[tailrec]
        fn depth(&self, n: u64) -> u64 {
            match self.0 {
                Some(ref outer) => outer.depth(n + 1),
                None => n,
            }
        }
    }
    on_small_stack(|| {
        let first = Box::leak(Box::new(
            (0..DEEP).fold(Scope(None), |outer, _| Scope(Some(Handle(Rc::new(outer))))),
        ));
        assert_eq!(first.depth(0), DEEP);
    });
}

#[test]
fn a_generic_type_with_a_lifetime() {
    struct Cursor<'a, T>(&'a [T]);
    impl<'a, T> Cursor<'a, T> {
        #[tailrec]
        fn last(self) -> Option<&'a T> {
            match self.0 {
                [] => None,
                [only] => Some(only),
                [_, rest @ ..] => Cursor(rest).last(),
            }
        }
    }
    on_small_stack(|| assert_eq!(Cursor(&vec!['a'; 100_000]).last(), Some(&'a')));
}

#[test]
fn iterator_next() {
    struct Large<I>(I);
    impl<I: Iterator<Item = u64>> Iterator for Large<I> {
        type Item = u64;
        #[tailrec]
        fn next(&mut self) -> Option<Self::Item> {
            let item = self.0.next()?;
            if item >= DEEP { Some(item) } else { self.next() }
        }
    }
    on_small_stack(|| assert_eq!(Large(0..DEEP + 1).next(), Some(DEEP)));
}

#[test]
fn display() {
    impl fmt::Display for Link {
        #[tailrec]
        fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Some(next) = self.next.as_deref() else { return Ok(()) };
            out.write_char('.')?;
            next.fmt(out)
        }
    }
    on_small_stack(|| assert_eq!(chain().to_string().len(), 100_000));
}

#[test]
fn partial_eq() {
    impl PartialEq for Link {
        #[tailrec]
        fn eq(&self, other: &Self) -> bool {
            match (self.next.as_deref(), other.next.as_deref()) {
                (Some(ours), Some(theirs)) => ours.eq(theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            }
        }
    }
    on_small_stack(|| assert!(chain() == chain()));
}

#[test]
fn a_provided_method() {
    trait Source {
        fn pull(&mut self) -> bool;
        #[tailrec]
        fn exhaust(&mut self) -> bool {
            !self.pull() || self.exhaust()
        }
    }
    impl Source for Counter {
        fn pull(&mut self) -> bool {
            self.0 -= 1;
            self.0 > 0
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (Counter(DEEP).exhaust(), (&mut Counter(DEEP) as &mut dyn Source).exhaust()),
            (true, true)
        )
    });
}

#[test]
fn traits_on_foreign_types() {
    trait Size {
        fn size(&self, n: u64) -> u64;
    }
    impl<T> Size for [T] {
        #[tailrec]
        fn size(&self, n: u64) -> u64 {
            if self.is_empty() { n } else { self[1..].size(n + 1) }
        }
    }
    impl Size for str {
        #[tailrec]
        fn size(&self, n: u64) -> u64 {
            match self.get(1..) {
                Some(rest) => rest.size(n + 1),
                None => n,
            }
        }
    }
    impl Size for u64 {
        #[tailrec]
        fn size(&self, n: u64) -> u64 {
            if *self == n { n } else { self.size(n + 1) }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (vec![0_u8; 100_000][..].size(0), DEEP.size(0), "a".repeat(100_000).size(0)),
            (DEEP, DEEP, DEEP)
        )
    });
}

#[test]
fn an_inherent_method_of_a_trait_object() {
    trait Valued {
        fn value(&self) -> u64;
    }
    impl Valued for Counter {
        fn value(&self) -> u64 {
            self.0
        }
    }
    impl dyn Valued {
        #[tailrec]
        fn settle(&self, n: u64) -> u64 {
            if n == 0 { self.value() } else { self.settle(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!((&Counter(3) as &dyn Valued).settle(DEEP), 3));
}

#[test]
fn a_const_walk() {
    struct Chain<'a>(Option<&'a mut Chain<'a>>);
    impl Chain<'_> {
        #[tailrec]
        const fn count(&mut self, n: u64) -> u64 {
            match &mut self.0 {
                Some(next) => next.count(n + 1),
                None => n,
            }
        }
    }
    on_small_stack(|| assert_eq!(Chain(Some(&mut Chain(None))).count(0), 1));
}

#[test]
fn an_array_becomes_a_slice() {
    static PAIR: [u8; 2] = [1, 2];
    trait Go {
        fn go(&self, n: u64) -> usize;
    }
    impl Go for [u8] {
        #[tailrec]
        fn go(&self, n: u64) -> usize {
            if n == 0 { self.len() } else { PAIR.go(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!([0].go(DEEP), 2));
}

#[test]
fn a_reference_that_a_branch_or_a_block_gives() {
    struct Ring(*const Ring);
    impl Ring {
        #[tailrec]
        fn go(&self, other: &Ring, n: u64) -> u64 {
            match n % 4 {
                _ if n == 0 => 0,
                0 => if n > 9 { self } else { other }.go(other, n - 1),
                1 => (&*other).go(self, n - 1),
                2 => ({ other }).go(self, n - 1),
                // SAFETY: it points to a ring that outlives the call.
                _ => unsafe { &*self.0 }.go(other, n - 1),
            }
        }
    }
    on_small_stack(|| {
        let mut place = std::mem::MaybeUninit::<Ring>::uninit();
        let at = place.as_mut_ptr();
        // SAFETY: `at` is valid, and is written before it is read.
        let ring = unsafe {
            at.write(Ring(at));
            &*at
        };
        assert_eq!(ring.go(ring, DEEP), 0);
    });
}

#[test]
fn a_field_of_a_packed_struct() {
    #[repr(C, packed)]
    struct Header(u8, Offset, u32);
    #[derive(Clone, Copy)]
    struct Offset(u64);
    impl Offset {
        #[tailrec]
        fn min(self, all: &[Header]) -> u32 {
            match all.get(self.0 as usize) {
                Some(header) => header.1.min(all),
                None => 1 + all[0].2.min(5),
            }
        }
    }
    let all: Vec<_> = (1..DEEP).map(|next| Header(0, Offset(next), 3)).collect();
    on_small_stack(move || assert_eq!(Offset(0).min(&all), 4));
}

#[test]
fn an_array_behind_a_reference_becomes_a_slice() {
    trait Go {
        fn go(&self, pair: &[u8; 2], n: u64) -> usize;
    }
    impl Go for [u8] {
        #[tailrec]
        fn go(&self, pair: &[u8; 2], n: u64) -> usize {
            if n == 0 { self.len() } else { pair.go(pair, n - 1) }
        }
    }
    on_small_stack(|| assert_eq!([0].go(&[1, 2], DEEP), 2));
}

#[test]
fn a_trait_object_is_reached_and_not_wrapped() {
    trait Widget {
        fn child(&self) -> Option<&Box<dyn Widget>>;
        fn child_mut(&mut self) -> Option<&mut Box<dyn Widget>>;
        fn size(&self) -> usize {
            size_of_val(self)
        }
    }
    struct Panel(Option<Box<dyn Widget>>, #[expect(dead_code)] [u8; 64]);
    impl Widget for Panel {
        fn child(&self) -> Option<&Box<dyn Widget>> {
            self.0.as_ref()
        }
        fn child_mut(&mut self) -> Option<&mut Box<dyn Widget>> {
            self.0.as_mut()
        }
    }
    // With this, a box coerces to an object of its own.
    impl Widget for Box<dyn Widget> {
        fn child(&self) -> Option<&Box<dyn Widget>> {
            (**self).child()
        }
        fn child_mut(&mut self) -> Option<&mut Box<dyn Widget>> {
            (**self).child_mut()
        }
    }
    impl dyn Widget {
        #[tailrec]
        fn last(&self) -> &dyn Widget {
            match self.child() {
                Some(child) => child.last(),
                None => self,
            }
        }
        #[tailrec]
        pub fn last_size(&mut self) -> usize {
            match self.child_mut() {
                Some(child) => child.last_size(),
                None => self.size(),
            }
        }
        #[tailrec]
        pub fn count(&self, n: u64) -> u64 {
            let same = self;
            if n == 0 { 0 } else { same.count(n - 1) }
        }
    }
    on_small_stack(|| {
        let inner = Box::new(Panel(None, [0; 64]));
        let outer: &mut dyn Widget = &mut Panel(Some(inner), [0; 64]);
        assert_eq!([outer.last().size(), outer.last_size()], [size_of::<Panel>(); 2]);
        assert_eq!(outer.count(DEEP), 0);
    });
}

#[test]
fn a_borrowed_closure_gets_its_types_from_the_parameter() {
    struct Unit;
    impl Unit {
        #[tailrec]
        fn go(&self, n: u64, measure: &dyn Fn(&str) -> usize) -> usize {
            if n == 0 { measure("ab") } else { Unit.go(n - 1, &|text| text.len()) }
        }
    }
    on_small_stack(|| assert_eq!(Unit.go(DEEP, &|_| 0), 2));
}
