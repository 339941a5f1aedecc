// error: points at `n`
// error: points at `n`
// error: points at `bytes`

use tco_macro::tailrec;

#[tailrec]
fn coerced(n: u8, last: *const u8) -> *const u8 {
    if n == 0 { last } else { coerced(n - 1, &n) }
}

#[tailrec]
fn stored(n: u8, last: *const u8) -> *const u8 {
    let address = &raw const n;
    if n == 0 { last } else { stored(n - 1, address) }
}

#[tailrec]
fn by_method(n: u8, last: *const u8) -> *const u8 {
    let bytes = [n; 4];
    if n == 0 { last } else { by_method(n - 1, bytes.as_ptr()) }
}

fn main() {}
