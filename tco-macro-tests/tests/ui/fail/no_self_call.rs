// error: `double` has no self-call
// error: `marked` has no self-call
// error: `shadowed` has no self-call
// error: no function in this block calls itself
// error: no function in this block calls itself

use tco_macro::tailrec;

#[tailrec]
fn double(n: u8) -> u8 {
    n * 2
}

#[tailrec]
fn marked(n: u8) -> u8 {
    if n == 0 { 0 } else { 1 + tco_macro::on_stack!(marked(n - 1)) }
}

#[tailrec]
fn shadowed(shadowed: fn()) {
    shadowed()
}

#[tailrec]
mod straight {
    pub fn first() {
        second()
    }
    fn second() {}
}

struct Unit;

#[tailrec]
impl Unit {}

fn main() {}
