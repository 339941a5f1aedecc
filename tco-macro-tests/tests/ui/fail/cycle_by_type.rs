// error: closes a cycle in which another call is not in tail position
// error: in the cycle of `ping`, `pong`, this call of `ping` is not a tail call: the destructor of `text`

use tco_macro::tailrec;

pub struct Link(Option<Box<Link>>);

#[tailrec]
impl Link {
    pub fn even(&self) -> bool {
        match &self.0 {
            Some(next) => next.odd(),
            None => true,
        }
    }
    pub fn odd(&self) -> bool {
        !self.even()
    }
}

#[tailrec]
pub mod pair {
    pub fn ping(n: usize) {
        if n > 0 {
            pong(n.to_string())
        }
    }
    fn pong(text: String) {
        ping(text.len() - 1)
    }
}

fn main() {}
