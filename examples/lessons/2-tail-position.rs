//! Lesson 2: what is tail position, and what only looks like it.

use examples::stack;
use tco_macro::tailrec;

#[tailrec]
fn in_a_branch(n: u32) -> bool {
    if n == 0 { true } else { in_a_branch(n - 1) }
}

#[tailrec]
fn in_an_arm(n: u32) -> bool {
    match n {
        0 => true,
        _ => in_an_arm(n - 1),
    }
}

#[tailrec]
fn after_return(n: u32) -> bool {
    if n > 0 {
        return after_return(n - 1);
    }
    true
}

#[tailrec]
fn right_of_or(n: u32) -> bool {
    n == 0 || right_of_or(n - 1)
}

/// The call is written last, but the addition runs last. `#[tailrec]` would refuse it.
fn sum(n: u32) -> u32 {
    println!("  enter sum({n})");
    if n == 0 { 0 } else { add(n, sum(n - 1)) }
}

/// `+`, out loud.
fn add(left: u32, right: u32) -> u32 {
    println!("  add {left} + {right}");
    left + right
}

fn main() {
    println!("A call is in tail position when its result is the function's result, untouched.");
    println!("Each of these makes a million calls on a 64 KiB stack:\n");
    stack::small(|| {
        println!("  if .. {{ .. }} else {{ f(..) }}  {}", in_a_branch(1_000_000));
        println!("  match .. {{ .. => f(..) }}     {}", in_an_arm(1_000_000));
        println!("  return f(..);                {}", after_return(1_000_000));
        println!("  .. || f(..)                  {}", right_of_or(1_000_000));
    });

    println!("\nWritten last is not run last. In `n + sum(n - 1)` each addition has to wait:\n");
    sum(3);

    println!("\nWork also waits in `f(..)?`, `Some(f(..))`, `f(..) as u64` and `f(..).len()`.");
    println!("In `x.map(|y| f(y))` the call returns to `map`. #[tailrec] refuses them all.");
}
