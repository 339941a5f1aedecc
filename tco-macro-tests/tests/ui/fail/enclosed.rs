// error: it is in a closure
// error: it is in an `async` block
// error: it is in a nested function
// error: a macro that `#[tailrec]` cannot rewrite
// error: is used as a value
// error: not awaited on the spot

use tco_macro::tailrec;

macro_rules! identity {
    ($value:expr) => {
        $value
    };
}

#[tailrec]
fn closure(n: u64) -> u64 {
    n.checked_sub(1).map_or(0, |n| closure(n))
}

#[tailrec]
fn block(n: u64) -> std::pin::Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async move {
        if n > 0 {
            block(n - 1).await
        }
    })
}

#[tailrec]
fn outer(n: u64) -> u64 {
    fn inner(n: u64) -> u64 {
        outer(n - 1)
    }
    if n == 0 { 0 } else { inner(n) }
}

#[tailrec]
fn wrapped(n: u64) -> u64 {
    if n == 0 { 0 } else { identity!(wrapped(n - 1)) }
}

#[tailrec]
fn value(n: u64) -> u64 {
    n.checked_sub(1).map_or(0, value)
}

#[tailrec]
async fn later(n: u64) {
    if n > 0 {
        let future = Box::pin(later(n - 1));
        future.await
    }
}

fn main() {}
