// error: `result!` is defined again

use tco_macro::tailrec;

#[tailrec]
pub mod pair {
    macro_rules! result {
        () => {
            1
        };
    }
    pub fn ping(n: u8) -> u8 {
        if n == 0 { result!() } else { pong(n - 1) }
    }

    macro_rules! result {
        () => {
            2
        };
    }
    fn pong(n: u8) -> u8 {
        if n == 0 { result!() } else { ping(n - 1) }
    }
}

fn main() {}
