// error: at most three pointers

use tco_macro::tailrec;

pub struct Link(Option<Box<Box<Box<Box<Link>>>>>);

impl Link {
    #[tailrec]
    pub fn depth(&self, n: u8) -> u8 {
        match &self.0 {
            Some(next) => next.depth(n + 1),
            None => n,
        }
    }
}

fn main() {}
