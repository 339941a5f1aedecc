// error: type annotations needed

use tco_macro::tailrec;

pub struct Link(Option<Box<Link>>);

pub trait Never {
    fn depth<N>(&self) -> N {
        panic!("the namesake")
    }
}

impl Never for Box<Link> {}

impl Link {
    #[tailrec]
    pub fn depth(&self) -> u8 {
        match &self.0 {
            Some(next) => next.depth(),
            None => 0,
        }
    }
}

fn main() {}
