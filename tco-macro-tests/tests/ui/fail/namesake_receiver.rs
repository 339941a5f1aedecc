// error: another method has the same name

use tco_macro::tailrec;

pub trait Walk {
    fn walk(&self, n: u8);
}

pub struct Both;

impl Both {
    pub fn walk(&mut self, _: u8) {}
}

impl Walk for Both {
    #[tailrec]
    fn walk(&self, n: u8) {
        if n > 0 {
            self.walk(n - 1)
        }
    }
}

fn main() {}
