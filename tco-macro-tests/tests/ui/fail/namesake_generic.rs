// error: method lookup finds another method of this name first

use tco_macro::tailrec;

pub struct Handle(Box<Link>);

impl Handle {
    // Inference could give this result any type, that of a stand-in included.
    pub fn depth<N>(&self, n: N) -> N {
        n
    }
}

impl std::ops::Deref for Handle {
    type Target = Link;
    fn deref(&self) -> &Link {
        &self.0
    }
}

pub struct Link(Option<Handle>);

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
