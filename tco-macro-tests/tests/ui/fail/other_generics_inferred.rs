// error: other generic arguments
// error: other generic arguments

use tco_macro::tailrec;

#[tailrec]
fn named<T>(n: u8) -> usize {
    if n == 0 { size_of::<T>() } else { named::<String>(n - 1) }
}

#[tailrec]
fn shown(n: u8, value: impl ToString + Copy) -> String {
    if n == 0 { value.to_string() } else { shown(n - 1, "text") }
}

fn main() {}
