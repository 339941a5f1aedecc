// error: cannot tell whether this call of `walk` names its own trait

use tco_macro::tailrec;

pub trait Walk {
    fn walk(&self, n: u8);
}

pub struct Both;

impl Both {
    pub fn walk(&self, _: u8) {}
}

impl Walk for Both {
    #[tailrec]
    fn walk(&self, n: u8) {
        if n > 0 {
            <Self as Walk>::walk(self, n - 1)
        }
    }
}

fn main() {}
