// error: `A` is ambiguous
// error: `step` is ambiguous
// error: `inner!` is defined again
// error: they differ in the number or names of their generic parameters
use tco_macro::tailrec;

pub enum Side {
    A,
    B,
}

#[tailrec]
pub mod variant_like_a_generic {
    use super::Side::{self, *};

    pub fn first<A>(item: A, n: u8) -> Side {
        if n == 9 { A } else { second(item, n) }
    }

    fn second<B>(item: B, n: u8) -> Side {
        if n == 0 { B } else { first(item, n - 1) }
    }
}

macro_rules! step { () => { 1 }; }
macro_rules! outer { () => { step!() }; }

#[tailrec]
pub mod macro_by_way_of_another {
    pub fn first(n: u8) -> u8 {
        if n == 0 { outer!() } else { second(n - 1) }
    }

    fn second(n: u8) -> u8 {
        first(n)
    }

    macro_rules! step { () => { 2 }; }
    pub const LATER: u8 = step!();
}

macro_rules! inner { () => { 1 }; }

#[tailrec]
pub mod macro_from_a_module {
    pub fn first(n: u8) -> u8 {
        if n == 0 { inner!() } else { second(n - 1) }
    }

    fn second(n: u8) -> u8 {
        first(n)
    }

    #[macro_use]
    mod later {
        macro_rules! inner { () => { 2 }; }
    }
    pub const LATER: u8 = inner!();
}

#[tailrec]
pub mod captured_by_a_string {
    const M: usize = 7;

    pub fn first<const M: usize>(n: u8) -> String {
        second::<M>(n)
    }

    fn second<const N: usize>(n: u8) -> String {
        if n == 0 { format!("{M}") } else { first::<N>(n - 1) }
    }
}

fn main() {}
