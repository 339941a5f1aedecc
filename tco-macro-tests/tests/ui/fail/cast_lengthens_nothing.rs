// None of these builds as recursion, and the lifetime cast must not let one through.

// error: lifetime may not live long enough
// error: lifetime may not live long enough
// error: as mutable more than once

use tco_macro::tailrec;

#[tailrec]
pub fn result<'long, 'short>(long: &'long mut u8, short: &'short mut u8) -> &'long mut u8 {
    let next = short;
    if *long == 0 { long } else { result(next, long) }
}

#[tailrec]
pub fn stored<'long, 'short>(kept: &mut &'long u8, long: &'long u8, short: &'short u8) {
    *kept = long;
    let (slot, next) = (kept, short);
    if *long > 0 {
        stored(slot, next, next)
    }
}

#[tailrec]
pub fn aliased(n: &mut u8, other: &mut u8) {
    let (first, second) = (&mut *n, &mut *n);
    if *other > 0 {
        aliased(first, second)
    }
}

fn main() {}
