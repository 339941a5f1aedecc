// error: the destructor of `_copy`
// error: the destructor of `text`
#![allow(non_upper_case_globals)]
use tco_macro::tailrec;

const Empty: Option<String> = Some(String::new());

#[tailrec]
pub fn constant(n: u8) {
    let _copy = Empty;
    if n > 0 { constant(n - 1) }
}

#[tailrec]
pub fn refilled(n: u8) {
    let mut text: Option<String> = None;
    match &mut text {
        Some(_) => {}
        slot => {
            *slot = Some(String::new());
            if n > 0 { refilled(n - 1) }
        }
    }
}

fn main() {}
