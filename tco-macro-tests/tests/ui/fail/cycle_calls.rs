// error: in the cycle of `ping`, `pong`, this call of `ping` is not in tail position
// error: and 1 more

use tco_macro::tailrec;

#[tailrec]
mod pair {
    pub fn ping(n: u8) -> u8 {
        if n == 0 { 0 } else { pong(n - 1) }
    }
    fn pong(n: u8) -> u8 {
        1 + ping(n)
    }
}

#[tailrec]
mod long {
    pub fn a(n: u8) -> u8 {
        if n == 0 { 0 } else { 1 + b(n - 1) }
    }
    fn b(n: u8) -> u8 {
        c(n)
    }
    fn c(n: u8) -> u8 {
        d(n)
    }
    fn d(n: u8) -> u8 {
        e(n)
    }
    fn e(n: u8) -> u8 {
        f(n)
    }
    fn f(n: u8) -> u8 {
        g(n)
    }
    fn g(n: u8) -> u8 {
        a(n)
    }
}

fn main() {}
