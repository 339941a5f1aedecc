// error: the destructor of
// error: the destructor of

use tco_macro::tailrec;

#[tracing::instrument]
#[tailrec]
pub fn above(n: u8) {
    if n > 0 {
        above(n - 1)
    }
}

#[tailrec]
#[tracing::instrument]
pub fn below(n: u8) {
    if n > 0 {
        below(n - 1)
    }
}

fn main() {}
