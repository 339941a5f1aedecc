// error: is not in tail position

use tco_macro::tailrec;

pub trait Go {
    fn go(&self, n: u32) -> u32;
}

#[tailrec]
impl Go for [u8] {
    fn go(&self, n: u32) -> u32 {
        match n {
            0 => 0,
            1 => self.go(0),
            _ => 1 + [1_u8].go(n - 1),
        }
    }
}

fn main() {}
