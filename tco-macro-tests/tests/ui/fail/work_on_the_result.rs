// error: `.max(..)` is still to be called
// error: passed to another call
// error: still to be picked out
// error: still to be built
// error: `vec!` still needs its result
// error: still to be awaited

use tco_macro::tailrec;

#[tailrec]
fn method(n: u64) -> u64 {
    if n == 0 { 0 } else { method(n - 1).max(n) }
}

#[tailrec]
fn argument(n: u64) -> u64 {
    if n == 0 { 0 } else { argument(argument(n - 1)) }
}

#[tailrec]
fn field(n: u64) -> (u64,) {
    if n == 0 { (0,) } else { (field(n - 1).0,) }
}

#[tailrec]
fn built(n: u64) -> Option<u64> {
    if n == 0 { None } else { [built(n - 1)][0] }
}

#[tailrec]
fn listed(n: u64) -> u64 {
    if n == 0 { 0 } else { vec![listed(n - 1)][0] }
}

#[tailrec]
async fn awaited(n: u64) -> std::future::Ready<u64> {
    std::future::ready(if n == 0 { 0 } else { Box::pin(awaited(n - 1)).await.await })
}

fn main() {}
