//! Lesson 3: an accumulator moves the waiting work in front of the call.

use examples::stack;
use tco_macro::tailrec;

/// From `n + sum(n - 1)`. The total starts at what the base case returned: 0.
#[tailrec]
fn sum(n: u64, total: u64) -> u64 {
    if n == 0 { total } else { sum(n - 1, total + n) }
}

/// From `n * factorial(n - 1)`. An inner function keeps the accumulator from the callers.
fn factorial(n: u64) -> u64 {
    #[tailrec]
    fn multiply(n: u64, product: u64) -> u64 {
        println!("  multiply({n}, {product})");
        if n == 0 { product } else { multiply(n - 1, product * n) }
    }
    multiply(n, 1)
}

/// From `fibonacci(n - 1) + fibonacci(n - 2)`: two results to remember, so two accumulators.
#[tailrec]
fn fibonacci(n: u32, current: u64, next: u64) -> u64 {
    if n == 0 { current } else { fibonacci(n - 1, next, current + next) }
}

fn float_sum(items: &[f64]) -> f64 {
    match items {
        [] => 0.0,
        [first, rest @ ..] => first + float_sum(rest),
    }
}

#[tailrec]
fn accumulated_float_sum(items: &[f64], total: f64) -> f64 {
    match items {
        [] => total,
        [first, rest @ ..] => accumulated_float_sum(rest, total + first),
    }
}

fn main() {
    println!("Do the work before the call, and pass the result so far as one more argument.");
    println!("`n * factorial(n - 1)` becomes `multiply(n - 1, product * n)`:\n");
    println!("  factorial(4) = {}", factorial(4));

    println!("\nNothing waits, so depth is free. Fibonacci also stops repeating its work:\n");
    stack::small(|| {
        println!("  sum(1000000) = {}", sum(1_000_000, 0));
        println!("  fibonacci(90) = {}", fibonacci(90, 0, 1));
    });

    println!("\nThe rewrite regroups the operations. Floating point and overflow can tell:\n");
    let items = [0.1, 0.2, 0.3];
    println!("  0.1 + (0.2 + 0.3) = {}", float_sum(&items));
    println!("  (0.1 + 0.2) + 0.3 = {}", accumulated_float_sum(&items, 0.0));

    println!("\nThat is why #[tailrec] leaves this rewrite to you.");
}
