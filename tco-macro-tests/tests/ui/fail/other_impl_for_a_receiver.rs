// error: reaches another impl

use tco_macro::tailrec;

pub trait Go {
    fn go(self, n: u32) -> u32;
}

impl Go for i32 {
    fn go(self, n: u32) -> u32 {
        n
    }
}

impl Go for u64 {
    #[tailrec]
    fn go(self, n: u32) -> u32 {
        match n {
            0 => 0,
            1 => 1.go(0),
            _ => Go::go(1, 0),
        }
    }
}

pub trait Peek {
    fn peek(&self, n: u32) -> u32;
}

impl Peek for Option<i32> {
    fn peek(&self, n: u32) -> u32 {
        n
    }
}

#[tailrec]
impl Peek for Option<u64> {
    fn peek(&self, n: u32) -> u32 {
        let other = &Some(1);
        if n == 0 { 0 } else { other.peek(n - 1) }
    }
}

fn main() {}
