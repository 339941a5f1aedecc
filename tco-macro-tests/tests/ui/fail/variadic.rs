// error: a C-variadic function cannot become a loop

use tco_macro::tailrec;

#[tailrec]
unsafe extern "C" fn down(n: u8, _: ...) {
    if n > 0 {
        unsafe { down(n - 1) }
    }
}

fn main() {}
