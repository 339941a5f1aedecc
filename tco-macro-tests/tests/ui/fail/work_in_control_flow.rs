// error: the `let` and the code after it
// error: the assignment still has
// error: choose a branch
// error: still to be matched
// error: the guard still has
// error: the next statement
// error: the next statement
// error: the loop around it

use tco_macro::tailrec;

#[tailrec]
fn bound(n: u64) -> u64 {
    let result = if n == 0 { 0 } else { bound(n - 1) };
    result
}

#[tailrec]
fn assigned(mut n: u64) -> u64 {
    if n > 0 {
        n = assigned(n - 1);
    }
    n
}

#[tailrec]
fn condition(n: u64) -> bool {
    if n > 0 && condition(n - 1) { false } else { true }
}

#[tailrec]
fn matched(n: u64) -> Option<u64> {
    match matched(n.checked_sub(1)?) {
        found => found,
    }
}

#[tailrec]
fn guarded(n: u64) -> bool {
    match n {
        1.. if guarded(n - 1) => false,
        _ => true,
    }
}

#[tailrec]
fn followed(n: u64) {
    if n > 0 {
        followed(n - 1);
    }
    println!("{n}");
}

#[tailrec]
fn discarded(n: u64) -> u64 {
    if n > 0 {
        discarded(n - 1);
    }
    0
}

#[tailrec]
fn repeated(n: u64) {
    for below in 0..n {
        repeated(below)
    }
}

fn main() {}
