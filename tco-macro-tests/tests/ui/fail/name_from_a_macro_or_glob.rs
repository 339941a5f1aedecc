// error: `hidden` is ambiguous
// error: cannot take address of a temporary
// error: `#[tailrec]` needs it in a block of its own
#![allow(non_snake_case)]
use tco_macro::tailrec;

mod Slow {
    pub fn hidden() {}
}

#[tailrec]
pub fn hidden() {
    use Slow::*;
    hidden()
}

macro_rules! define { () => { fn text() {} }; }

#[tailrec]
pub fn not_moved(text: String) {
    {
        define!();
        drop(text);
    }
    not_moved(String::new())
}

macro_rules! shadow { ($name:ident) => { let $name = String::new(); }; }

#[tailrec]
pub fn in_a_closure(text: String) {
    (|| {
        shadow!(text);
        drop(text)
    })();
    in_a_closure(String::new())
}

fn main() {}
