// error: call of `under_a_projection` is not a tail call
// error: call of `behind_a_raw_borrow` is not a tail call
// error: call of `filled_variant` is not a tail call
// error: call of `compared` is not a tail call
// error: this macro gives a raw pointer
use tco_macro::tailrec;

#[tailrec]
pub fn under_a_projection(n: u8) {
    let _all = &(&[n.to_string()])[..];
    if n > 0 { under_a_projection(n - 1) }
}

#[tailrec]
pub fn behind_a_raw_borrow(n: u8) {
    let _pointer = &raw const *Box::new(n.to_string());
    if n > 0 { behind_a_raw_borrow(n - 1) }
}

#[tailrec]
pub fn filled_variant(n: usize) {
    if n > 0 { filled_variant(Option::insert(&mut None, String::new()).len()) }
}

#[tailrec]
pub fn compared(n: usize) {
    match assert_eq!(n.to_string().len(), 1) {
        () => compared(n - 1),
    }
}

macro_rules! address { ($value:expr) => { &$value as *const String }; }

#[tailrec]
pub fn behind_a_macro(n: u8) {
    let _pointer = address!(n.to_string());
    if n > 0 { behind_a_macro(n - 1) }
}

fn main() {}
