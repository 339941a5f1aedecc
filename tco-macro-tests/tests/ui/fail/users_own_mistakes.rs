// error: found module `self`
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

#[tailrec]
pub fn keyword_in_a_pattern(text: Option<String>) {
    match text {
        Some(self) => {}
        _ => keyword_in_a_pattern(None),
    }
}

fn main() {}
