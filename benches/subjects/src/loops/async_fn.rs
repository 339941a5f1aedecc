//! An `async fn` that awaits a ready value at each step. Neither peer takes one.

use super::{Bench, SIZES};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

async fn step(n: usize, hash: usize) -> usize {
    (hash * 31 + n) % 1_000_003
}

async fn recursion(n: usize, hash: usize) -> usize {
    if n == 0 {
        return hash;
    }
    let hash = step(n, hash).await;
    Box::pin(recursion(n - 1, hash)).await
}

#[tco_macro::tailrec]
async fn tailrec(n: usize, hash: usize) -> usize {
    if n == 0 {
        return hash;
    }
    let hash = step(n, hash).await;
    Box::pin(tailrec(n - 1, hash)).await
}

async fn by_hand(mut n: usize, mut hash: usize) -> usize {
    while n != 0 {
        hash = step(n, hash).await;
        n -= 1;
    }
    hash
}

/// Each variant has a future of its own type, so they are compared once run to the end.
type Blocking = fn(usize) -> usize;

fn finish<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("nothing here waits"),
    }
}

pub fn run(bench: &Bench) {
    let variants: [(_, Blocking); 3] = [
        ("loop", |steps| finish(by_hand(steps, 0))),
        ("tailrec", |steps| finish(tailrec(steps, 0))),
        ("recursion", |steps| finish(recursion(steps, 0))),
    ];
    for (size, steps) in SIZES {
        bench
            .compare(&format!("async/{size}"), &variants, |mix, clock| measure!(clock, mix(steps)));
    }
}
