// error: `len` is not in tail position
// error: `depth` is not in tail position

use tco_macro::tailrec;

pub struct List {
    items: Vec<u8>,
    next: Option<Box<List>>,
}

impl List {
    #[tailrec]
    pub fn len(&self) -> usize {
        match &self.next {
            Some(next) => self.items.len() + next.len(),
            None => 0,
        }
    }
}

#[tailrec]
pub fn depth(n: u64) -> u64 {
    match n {
        0 => 0,
        1 => depth(0),
        _ => 1 + crate::depth(n - 1),
    }
}

fn main() {}
