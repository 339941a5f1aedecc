// error: cannot see into the macro
// error: cannot see into the macro

use tco_macro::tailrec;

macro_rules! less {
    ($n:expr) => {
        $n - 1
    };
}

#[tailrec]
fn argument(n: u8) {
    if n > 0 {
        argument(less!(n))
    }
}

#[tailrec]
fn scrutinee(n: u8) {
    match less!(n) {
        0 => {}
        next => scrutinee(next),
    }
}

fn main() {}
