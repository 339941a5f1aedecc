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

pub struct Task;

impl Task {
    pub fn wake(self: &std::sync::Arc<Self>, _: u8) {}
    pub fn run(self: Box<Self>, _: u8) {}
}

pub trait Wake {
    fn wake(&self, n: u8);
}

#[tailrec]
impl Wake for std::sync::Arc<Task> {
    fn wake(&self, n: u8) {
        if n > 0 { self.wake(n - 1) }
    }
}

pub trait Run {
    fn run(self, n: u8);
}

impl Run for Box<Task> {
    #[tailrec]
    fn run(self: Self, n: u8) {
        if n > 0 { self.run(n - 1) }
    }
}

fn main() {}
