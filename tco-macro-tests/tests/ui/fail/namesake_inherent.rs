// error: may reach an inherent method of the same name

use tco_macro::tailrec;

pub trait Walk {
    fn walk(&self, n: u8);
}

pub struct Both;

impl Both {
    pub fn walk(&self, _: u8) {}
}

#[tailrec]
impl Walk for Both {
    fn walk(&self, n: u8) {
        if n > 0 {
            self.walk(n - 1)
        }
    }
}

fn main() {}
