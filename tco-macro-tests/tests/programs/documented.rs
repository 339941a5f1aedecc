/// The greatest common divisor.
#[cfg_attr(looped, tco_macro::tailrec)]
#[must_use]
pub const fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Has patterns for parameters.
#[cfg_attr(looped, tco_macro::tailrec)]
pub fn swap<T: Copy>((a, b): (T, T), mut n: u8, _: bool) -> T {
    n -= 1;
    if n == 0 { a } else { swap((b, a), n, true) }
}

#[derive(Debug)]
pub struct Link(Option<Box<Link>>);

impl Link {
    /// Needs `self` by that name.
    #[cfg_attr(looped, tco_macro::tailrec)]
    pub fn describe(&self) -> String {
        match &self.0 {
            Some(next) => next.describe(),
            None => format!("{self:?}"),
        }
    }
}

#[cfg_attr(looped, tco_macro::tailrec)]
impl Link {
    /// A member of a cycle.
    pub fn ping(&mut self, n: u8) {
        if n > 0 {
            self.pong(n - 1)
        }
    }

    fn pong(&mut self, n: u8) {
        self.ping(n)
    }
}

pub trait Parity {
    fn is_even(&self) -> bool;
    fn is_odd(&self) -> bool;
}

#[cfg_attr(looped, tco_macro::tailrec)]
impl Parity for Link {
    fn is_even(&self) -> bool {
        self.0.is_none() || self.0.as_ref().unwrap().is_odd()
    }

    fn is_odd(&self) -> bool {
        self.0.is_some() && self.0.as_ref().unwrap().is_even()
    }
}

#[cfg_attr(looped, tco_macro::tailrec)]
pub mod parity {
    //! Inner documentation.

    /// Documented inside a module.
    pub fn is_even(n: u64) -> bool {
        n == 0 || is_odd(n - 1)
    }

    fn is_odd(n: u64) -> bool {
        n != 0 && is_even(n - 1)
    }
}
