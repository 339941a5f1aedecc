// error: does not diverge
// error: `#[tailrec]` needs it in a block of its own
// error: `#[tailrec]` needs it in a block of its own
// error: non-constant value in a constant
use tco_macro::tailrec;

macro_rules! bail { ($n:ident) => { let $n = if $n == 0 { return } else { $n - 1 }; }; }
macro_rules! println { ($n:ident) => { let $n = $n + 1; }; }
macro_rules! concat { ($value:expr) => { $value }; }

#[tailrec]
pub const fn goes_on(n: u8) {
    bail!(n);
    goes_on(n)
}

#[tailrec]
pub const fn shadowed_in_a_constant(n: u8) {
    println!(n);
    if n < 9 { shadowed_in_a_constant(n) }
}

#[tailrec(drop_early)]
pub fn shadowed_and_dropped_early(n: u8) {
    println!(n);
    if n < 9 { shadowed_and_dropped_early(n) }
}

#[tailrec]
pub fn called_unseen(n: u8) {
    if n > 1 { concat!(called_unseen(n - 1)) } else if n > 0 { called_unseen(0) }
}

fn main() {}
