//! Solution 1: the attribute belongs on the function that calls itself.

use tco_macro::tailrec;

fn count(items: &[u8], wanted: u8) -> usize {
    count_from(items, wanted, 0)
}

#[tailrec]
fn count_from(items: &[u8], wanted: u8, found: usize) -> usize {
    match items {
        [] => found,
        [first, rest @ ..] => count_from(rest, wanted, found + usize::from(*first == wanted)),
    }
}

fn main() {
    assert_eq!(count(&b"abca".repeat(250_000), b'a'), 500_000);
    println!("solved");
}
