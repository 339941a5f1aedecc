// error: `Self` is a pointer

use tco_macro::tailrec;

pub struct Link(Option<Box<Link>>);

pub trait Depth {
    fn depth(self, n: u8) -> u8;
}

impl Depth for &Link {
    #[tailrec]
    fn depth(self, n: u8) -> u8 {
        match &self.0 {
            Some(next) => next.depth(n + 1),
            None => n,
        }
    }
}

fn main() {}
