//! Solution 3: an inner function carries the total.

use tco_macro::tailrec;

fn sum_of_squares(n: u64) -> u64 {
    #[tailrec]
    fn add_squares(n: u64, total: u64) -> u64 {
        if n == 0 { total } else { add_squares(n - 1, total + n * n) }
    }
    add_squares(n, 0)
}

fn main() {
    assert_eq!(sum_of_squares(1_000_000), 333_333_833_333_500_000);
    println!("solved");
}
