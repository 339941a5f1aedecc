//! Solution 2: the call already returns the `Result` that this function should.

use tco_macro::tailrec;

#[tailrec]
fn digit_sum(digits: &[char], total: u32) -> Result<u32, char> {
    let [first, rest @ ..] = digits else { return Ok(total) };
    let digit = first.to_digit(10).ok_or(*first)?;
    digit_sum(rest, total + digit)
}

fn main() {
    assert_eq!(digit_sum(&vec!['7'; 1_000_000], 0), Ok(7_000_000));
    assert_eq!(digit_sum(&['1', 'x'], 0), Err('x'));
    println!("solved");
}
