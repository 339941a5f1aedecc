// error: a macro calls this `#[tailrec]` function

use tco_macro::tailrec;

macro_rules! again {
    ($n:expr) => {
        down($n)
    };
}

#[tailrec]
fn down(n: u64) -> u64 {
    match n {
        0 => 0,
        1 => down(0),
        _ => again!(n - 1),
    }
}

fn main() {}
