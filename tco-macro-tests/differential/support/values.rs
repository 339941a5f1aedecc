// The values that generated functions own. Whatever has drop glue logs it on some path.

pub use std::fmt::Write as _;
pub use std::mem::ManuallyDrop;
pub use std::pin::Pin;
pub use std::rc::Rc;

#[derive(Debug, PartialEq, PartialOrd)]
pub struct Loud(pub u32);

pub static SHARED: Loud = Loud(0);

pub fn loud() -> Loud {
    Loud(next_id())
}

impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop {}; ", self.0);
    }
}

impl Loud {
    pub fn peek(&self) -> u32 {
        print!("peek {}; ", self.0);
        self.0
    }

    pub fn poke(&mut self) -> u32 {
        self.peek()
    }

    pub fn consume(self) -> u32 {
        self.peek()
    }

    pub fn consume_box(self: Box<Self>) -> u32 {
        self.peek()
    }

    pub fn chain(self) -> Self {
        self
    }

    pub fn flip(&self) -> bool {
        flip()
    }

    pub fn again(&self) -> bool {
        again()
    }
}

impl Clone for Loud {
    fn clone(&self) -> Self {
        loud()
    }
}

impl std::ops::Add for Loud {
    type Output = u32;
    fn add(self, other: Self) -> u32 {
        self.0 + other.0
    }
}

impl std::ops::AddAssign<u32> for Loud {
    fn add_assign(&mut self, _: u32) {
        self.poke();
    }
}

impl std::ops::Neg for Loud {
    type Output = u32;
    fn neg(self) -> u32 {
        self.0
    }
}

/// Neither `Copy` nor `Drop`.
#[derive(Debug)]
pub struct Quiet;

pub trait Value {
    fn fresh() -> Self;

    fn by_reference(&self) {}

    fn by_value(self)
    where
        Self: Sized,
    {
    }
}

impl Value for Loud {
    fn fresh() -> Self {
        loud()
    }
}

impl Value for Quiet {
    fn fresh() -> Self {
        Quiet
    }
}

pub struct Pair {
    pub left: Loud,
    pub right: Loud,
    pub count: u32,
}

pub fn pair() -> Pair {
    Pair { left: loud(), right: loud(), count: 1 }
}

pub enum Shape {
    Count(u32),
    One(Loud),
    Two { left: Loud, right: Loud },
}

pub fn shape() -> Shape {
    if flip() {
        Shape::Count(1)
    } else if flip() {
        Shape::One(loud())
    } else {
        Shape::Two { left: loud(), right: loud() }
    }
}

pub fn maybe() -> Option<Loud> {
    flip().then(loud)
}

pub fn lap() -> Option<Loud> {
    again().then(loud)
}

/// None, so that a loop can be skipped, or two, so that its first lap leaves one behind.
pub fn many() -> Vec<Loud> {
    if flip() { Vec::new() } else { vec![loud(), loud()] }
}

pub fn take<T>(_: T) -> u32 {
    1
}

pub fn look<T>(_: &T) -> u32 {
    1
}

pub struct Sink;

impl std::fmt::Write for Sink {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        Ok(())
    }
}

macro_rules! swallow {
    ($value:expr) => {
        take($value)
    };
}

macro_rules! glance {
    ($value:expr) => {
        look(&$value)
    };
}

pub(crate) use {glance, swallow};
