// error: the destructor of `value`

use tco_macro::tailrec;

#[tailrec]
fn repeat<T: Clone>(n: u8, value: T) -> T {
    if n == 0 { value } else { repeat(n - 1, value.clone()) }
}

// Only the second instance has a destructor.
fn main() {
    repeat(1, 'a');
    repeat(1, vec!['a']);
}
