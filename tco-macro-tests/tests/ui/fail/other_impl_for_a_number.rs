// error: reaches another impl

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
        let one = 1;
        match n {
            // A shift has the type of its left side, here an `i32`.
            0 => Self::from(1 << n),
            1 => Self::from(one),
            2 => Self::from(if n > 9 { 0 } else { 1 }),
            _ => Bits(n),
        }
    }
}

impl From<Option<i32>> for Bits {
    fn from(_: Option<i32>) -> Self {
        Bits(0)
    }
}

#[tailrec]
impl From<Option<u64>> for Bits {
    fn from(n: Option<u64>) -> Self {
        if n.is_none() { Self::from(Some(1)) } else { Bits(1) }
    }
}

fn main() {}
