//! Exercise 3: give this an accumulator, without changing how `main` calls it.

use tco_macro::tailrec;

#[tailrec]
fn sum_of_squares(n: u64) -> u64 {
    if n == 0 { 0 } else { n * n + sum_of_squares(n - 1) }
}

fn main() {
    assert_eq!(sum_of_squares(1_000_000), 333_333_833_333_500_000);
    println!("solved");
}
