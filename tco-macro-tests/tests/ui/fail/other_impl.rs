// error: reaches another impl

use tco_macro::tailrec;

pub struct Depth(pub u64);

impl From<u8> for Depth {
    fn from(n: u8) -> Self {
        Depth(n.into())
    }
}

#[tailrec]
impl From<u64> for Depth {
    fn from(n: u64) -> Self {
        if n == 0 { Self::from(7_u8) } else { Self::from(n - 1) }
    }
}

fn main() {}
