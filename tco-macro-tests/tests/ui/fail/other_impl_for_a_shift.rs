// error: type annotations needed

use tco_macro::tailrec;

pub struct Bits(pub u64);

impl From<i32> for Bits {
    fn from(_: i32) -> Self {
        Bits(0)
    }
}

impl From<u64> for Bits {
    #[tailrec]
    fn from(n: u64) -> Self {
        // A shift has the type of its left side, here an `i32`.
        if n > 3 { Bits(n) } else { Self::from(1 << n) }
    }
}

fn main() {}
