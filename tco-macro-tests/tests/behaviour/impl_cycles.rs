//! Methods that call each other, in an `impl` block.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, block_on, on_small_stack};

#[test]
fn an_interpreter() {
    struct Machine<'code> {
        code: &'code [u8],
        at: usize,
        left: u64,
    }
    #[tailrec]
    impl Machine<'_> {
        const START: usize = 0;
        pub fn step(&mut self) -> Result<usize, String> {
            match self.fetch()? {
                0 => self.decrement(1),
                1 => self.branch(),
                _ => Ok(self.at - 1),
            }
        }
        fn fetch(&mut self) -> Result<u8, String> {
            self.at += 1;
            self.code.get(self.at - 1).copied().ok_or_else(|| format!("no code at {}", self.at))
        }
        fn decrement(&mut self, by: u64) -> Result<usize, String> {
            self.left -= by;
            self.step()
        }
        fn branch(&mut self) -> Result<usize, String> {
            if self.left > 0 {
                self.at = Self::START;
            }
            Self::step(self)
        }
    }
    on_small_stack(|| assert_eq!(Machine { code: &[0, 1, 2], at: 0, left: DEEP }.step(), Ok(2)));
}

#[test]
fn receivers_differ() {
    struct Counter(u64);
    #[tailrec]
    impl Counter {
        fn exclusive(&mut self, n: u64) -> u64 {
            if n == 0 {
                return self.0;
            }
            self.0 += 1;
            Counter::detached(n - 1, self)
        }
        fn detached(n: u64, counter: &mut Self) -> u64 {
            counter.exclusive(n)
        }
    }
    on_small_stack(|| assert_eq!(Counter(0).exclusive(DEEP), DEEP));
}

#[test]
fn owned_self() {
    struct Builder(String);
    #[tailrec]
    impl Builder {
        fn open(mut self, n: u64) -> Self {
            if n == 0 {
                return self;
            }
            self.0.push('(');
            self.close(n)
        }
        fn close(self, n: u64) -> Self {
            Builder(self.0 + ")").open(n - 1)
        }
    }
    on_small_stack(|| assert_eq!(Builder(String::new()).open(DEEP).0.len(), 200_000));
}

#[test]
fn a_generic_impl_lends_from_self() {
    struct Ring<T, const N: usize>([T; N]);
    #[tailrec]
    impl<T, const N: usize> Ring<T, N>
    where
        T: Copy,
    {
        fn even(&self, n: usize, at: usize) -> &T {
            if n == 0 { &self.0[at] } else { self.odd(n - 1, at + 1) }
        }
        fn odd(&self, n: usize, at: usize) -> &T {
            self.even(n, at % N)
        }
    }
    on_small_stack(|| assert_eq!(Ring([1, 2, 3]).even(DEEP as usize, 0), &2));
}

#[test]
fn a_result_outlives_self() {
    struct Parser<'a>(&'a str);
    #[tailrec]
    impl<'a> Parser<'a> {
        fn skip(&mut self) -> &'a str {
            if self.0.starts_with(' ') { self.advance() } else { self.0 }
        }
        fn advance(&mut self) -> &'a str {
            self.0 = &self.0[1..];
            self.skip()
        }
    }
    on_small_stack(|| {
        let text = format!("{}x", " ".repeat(100_000));
        let rest = Parser(&text).skip();
        assert_eq!(rest.to_owned(), "x");
    });
}

#[test]
fn other_receivers() {
    struct Link(Option<Box<Link>>);
    #[tailrec]
    impl Link {
        fn even(&self) -> bool {
            match &self.0 {
                Some(next) => next.odd(),
                None => true,
            }
        }
        fn odd(&self) -> bool {
            match &self.0 {
                Some(next) => next.even(),
                None => false,
            }
        }
    }
    on_small_stack(|| {
        let first =
            Box::leak(Box::new((0..DEEP).fold(Link(None), |next, _| Link(Some(Box::new(next))))));
        assert!(first.even());
    });
}

#[test]
fn a_generic_trait_with_an_associated_type() {
    trait Rally<B> {
        type Output;
        fn ping(&self, n: u64, ball: B) -> Self::Output;
        fn pong(&self, n: u64, ball: B) -> Self::Output;
    }
    struct Holder<T>(T);
    #[tailrec]
    impl<T: Copy, B> Rally<B> for Holder<T> {
        type Output = (T, B);
        fn ping(&self, n: u64, ball: B) -> Self::Output {
            if n == 0 { (self.0, ball) } else { self.pong(n - 1, ball) }
        }
        fn pong(&self, n: u64, ball: B) -> Self::Output {
            <Self as Rally<B>>::ping(self, n, ball)
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (
                Holder('x').ping(DEEP, 1_u8),
                (&Holder('y') as &dyn Rally<u8, Output = (char, u8)>).pong(DEEP, 2)
            ),
            (('x', 1), ('y', 2))
        )
    });
}

#[test]
fn a_trait_on_a_slice_and_a_blanket_impl() {
    trait Parity {
        fn even(&self) -> bool;
        fn odd(&self) -> bool;
    }
    #[tailrec]
    impl<T> Parity for [T] {
        fn even(&self) -> bool {
            self.is_empty() || self[1..].odd()
        }
        fn odd(&self) -> bool {
            !self.is_empty() && Parity::even(&self[1..])
        }
    }
    trait Skip {
        fn skip_even(self) -> bool;
        fn skip_odd(self) -> bool;
    }
    #[tailrec]
    impl<I: Iterator> Skip for I {
        fn skip_even(mut self) -> bool {
            self.next().is_none() || self.skip_odd()
        }
        fn skip_odd(mut self) -> bool {
            self.next().is_some() && self.skip_even()
        }
    }
    on_small_stack(|| assert_eq!((vec![0; 100_000].even(), (0..DEEP).skip_even()), (true, true)));
}

#[test]
fn const_and_async_cycles_in_one_block() {
    struct Unit;
    #[tailrec]
    impl Unit {
        const fn even(n: u64) -> bool {
            n == 0 || Self::odd(n - 1)
        }
        const fn odd(n: u64) -> bool {
            n != 0 && Self::even(n - 1)
        }
        async fn ping(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { Box::pin(self.pong(n - 1)).await }
        }
        async fn pong(&self, n: u64) -> u64 {
            Box::pin(self.ping(n)).await
        }
    }
    on_small_stack(|| {
        assert_eq!((const { Unit::even(1000) }, block_on(Unit.ping(DEEP))), (true, 0))
    });
}

#[test]
fn one_type_with_two_blocks() {
    struct Unit;
    #[tailrec]
    impl Unit {
        fn a(&self, n: u64) -> u8 {
            if n == 0 { 1 } else { self.b(n - 1) }
        }
        fn b(&self, n: u64) -> u8 {
            self.a(n)
        }
    }
    #[tailrec]
    impl Unit {
        fn c(&self, n: u64) -> u8 {
            if n == 0 { 2 } else { self.d(n - 1) }
        }
        fn d(&self, n: u64) -> u8 {
            self.c(n)
        }
    }
    on_small_stack(|| assert_eq!((Unit.a(DEEP), Unit.c(DEEP)), (1, 2)));
}

#[test]
fn self_in_macros_of_every_member() {
    #[derive(Debug)]
    struct Counter(u64);
    #[tailrec]
    impl Counter {
        fn ping(&mut self) -> String {
            if self.0 == 0 { format!("{self:?}") } else { self.pong() }
        }
        fn pong(&mut self) -> String {
            log::trace!("{}", self.0);
            self.0 -= 1;
            self.ping()
        }
    }
    on_small_stack(|| assert_eq!(Counter(DEEP).ping(), "Counter(0)"));
}
