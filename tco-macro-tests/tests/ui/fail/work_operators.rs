// error: the `+` still needs its result
// error: accumulator
// error: two calls compete
// error: make the call the right operand
// error: the `!` still needs its result
// error: the `as` cast
// error: the `?` still has to inspect

use tco_macro::tailrec;

#[tailrec]
fn sum(n: u64) -> u64 {
    if n == 0 { 0 } else { n + sum(n - 1) }
}

#[tailrec]
fn fibonacci(n: u64) -> u64 {
    if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

#[tailrec]
fn left(n: u64) -> bool {
    n == 0 || (left(n - 1) && n > 1)
}

#[tailrec]
fn negated(n: u64) -> bool {
    n == 0 || !negated(n - 1)
}

#[tailrec]
fn cast(n: u64) -> u64 {
    if n == 0 { 0 } else { cast(n - 1) as u64 }
}

#[tailrec]
fn tried(n: u64) -> Option<u64> {
    Some(tried(n.checked_sub(1)?)?)
}

fn main() {}
