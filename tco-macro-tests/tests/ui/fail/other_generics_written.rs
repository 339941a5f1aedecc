// error: has other generic arguments
// error: has other generic arguments
// error: has other generic arguments

use tco_macro::tailrec;

#[tailrec]
fn size<T>(n: u8) -> usize {
    if n == 0 { size_of::<T>() } else { size::<u8>(n - 1) }
}

#[tailrec]
fn swapped<A, B>(n: u8) -> usize {
    if n == 0 { size_of::<A>() } else { swapped::<B, A>(n - 1) }
}

#[tailrec]
fn constant<const N: u8>() -> u8 {
    if N == 0 { N } else { constant::<0>() }
}

fn main() {}
