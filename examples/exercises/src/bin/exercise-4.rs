//! Exercise 4: something still runs after the call. Make it run before, without `drop_early`.

use tco_macro::tailrec;

#[tailrec]
fn count_sevens(n: u32, found: usize) -> usize {
    if n == 0 {
        return found;
    }
    let digits = n.to_string();
    count_sevens(n - 1, found + digits.matches('7').count())
}

fn main() {
    assert_eq!(count_sevens(1_000_000, 0), 600_000);
    println!("solved");
}
