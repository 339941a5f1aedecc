// Each is reported once, at the user's tokens.

// error: mismatched types
// error: cannot find value `missing`
// error: use of moved value: `text`

use tco_macro::tailrec;

#[tailrec]
fn wrong_type(n: u8) -> u8 {
    if n == 0 { 0 } else { wrong_type("one") }
}

#[tailrec]
fn unknown_name(n: u8) -> u8 {
    if n == 0 { 0 } else { unknown_name(missing) }
}

#[tailrec]
fn moved_twice(n: u8, text: String) {
    drop(text);
    if n > 0 {
        moved_twice(n - 1, text)
    }
}

fn main() {}
