//! Solution 4: the `String` ends before the call.

use tco_macro::tailrec;

#[tailrec]
fn count_sevens(n: u32, found: usize) -> usize {
    if n == 0 {
        return found;
    }
    let digits = n.to_string();
    let sevens = digits.matches('7').count();
    drop(digits);
    count_sevens(n - 1, found + sevens)
}

fn main() {
    assert_eq!(count_sevens(1_000_000, 0), 600_000);
    println!("solved");
}
