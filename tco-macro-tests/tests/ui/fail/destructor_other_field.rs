// error: the destructor of `pair`
// error: field by field

use tco_macro::tailrec;

pub struct Pair {
    left: String,
    pub right: String,
}

#[tailrec]
pub fn one_field(n: u8, pair: Pair) {
    if n > 0 {
        one_field(n - 1, Pair { left: pair.left, right: String::new() })
    }
}

fn main() {
    one_field(1, Pair { left: String::new(), right: String::new() });
}
