//! `async fn`, where the tail call is `Box::pin(f(..)).await`.

use std::pin::pin;
use std::task::{Context, Waker};
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, Loud, block_on, note, on_small_stack, yield_now};

/// Polls a future that many times, and then drops it.
fn cancel(future: impl Future, polls: usize) {
    let mut future = pin!(future);
    for _ in 0..polls {
        assert!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }
    note("cancel");
}

fn send<F: Send>(future: F) -> F {
    future
}

#[test]
fn suspends_in_every_round_and_stays_send() {
    #[tailrec]
    async fn sum(n: u64, mut text: String) -> String {
        if n == 0 {
            return text;
        }
        yield_now().await;
        text.push('.');
        Box::pin(sum(n - 1, text)).await
    }
    on_small_stack(|| assert_eq!(block_on(send(sum(DEEP, String::new()))).len(), 100_000));
}

#[test]
fn awaits_in_an_argument() {
    async fn less(n: u64) -> Result<u64, u64> {
        n.checked_sub(1).ok_or(n)
    }
    #[tailrec]
    async fn down(n: u64) -> Result<(), u64> {
        std::boxed::Box::pin(down(less(n).await?)).await
    }
    on_small_stack(|| assert_eq!(block_on(down(DEEP)), Err(0)));
}

#[test]
fn a_unit_statement_with_borrows() {
    #[tailrec]
    async fn add<T: Copy + Into<u64>>(items: &[T], sum: &mut u64) {
        if let [first, rest @ ..] = items {
            *sum += (*first).into();
            Box::pin(add(rest, sum)).await;
        }
    }
    on_small_stack(|| {
        let mut sum = 0;
        block_on(send(add(&vec![1_u8; 100_000], &mut sum)));
        assert_eq!(sum, DEEP);
    });
}

#[test]
fn a_private_method() {
    struct Counter(u64);
    impl Counter {
        #[tailrec]
        async fn down(&mut self) -> u64 {
            self.0 -= 1;
            yield_now().await;
            if self.0 == 0 { 0 } else { Box::pin(self.down()).await }
        }
    }
    on_small_stack(|| assert_eq!(block_on(send(Counter(DEEP).down())), 0));
}

#[test]
fn a_walk_on_another_receiver() {
    struct Link(Option<Box<Link>>);
    impl Link {
        #[tailrec]
        async fn grow(&mut self, n: u64) -> u64 {
            yield_now().await;
            match &mut self.0 {
                Some(next) => Box::pin(next.grow(n + 1)).await,
                None => {
                    self.0 = Some(Box::new(Link(None)));
                    n
                }
            }
        }
    }
    on_small_stack(|| {
        let first =
            Box::leak(Box::new((0..DEEP).fold(Link(None), |next, _| Link(Some(Box::new(next))))));
        assert_eq!(block_on(send(first.grow(0))), DEEP);
    });
}

#[test]
fn a_trait_method() {
    trait Down {
        async fn down(&self, n: u64) -> u64;
    }
    struct Unit;
    impl Down for Unit {
        #[tailrec]
        async fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { Box::pin(self.down(n - 1)).await }
        }
    }
    on_small_stack(|| assert_eq!(block_on(Unit.down(DEEP)), 0));
}

same_events!(
    cancelled_at_any_point,
    for polls in 0..4 {
        cancel(f(Loud::new("a"), (3, Loud::new("b")), Loud::new("c")), polls)
    },
    {
        async fn f(a: Loud, (n, b): (u64, Loud), c: Loud) {
            let local = Loud::new(n);
            yield_now().await;
            drop(local);
            if n > 0 {
                Box::pin(f(b, (n - 1, a), c)).await
            }
        }
    }
);

same_events!(cancelled_inside_an_argument, cancel(f(Loud::new("a"), 3, Loud::new("b")), 2), {
    async fn f(a: Loud, n: u64, b: Loud) {
        if n > 0 {
            Box::pin(f(
                a,
                {
                    yield_now().await;
                    n - 1
                },
                b,
            ))
            .await
        }
    }
});

same_events!(
    a_cycle_cancelled_at_any_point,
    for polls in 0..4 {
        cancel(pair::ping(Loud::new("a"), Loud::new("b"), 3), polls)
    },
    {
        mod pair {
            use super::{Loud, yield_now};
            pub async fn ping(a: Loud, b: Loud, n: u64) {
                yield_now().await;
                if n > 0 {
                    Box::pin(pong(n - 1, b, a)).await
                }
            }
            async fn pong(n: u64, b: Loud, a: Loud) {
                yield_now().await;
                Box::pin(ping(a, b, n)).await
            }
        }
    }
);
