// error: the destructor of `pair`
// error: the destructor of `refilled`
// error: the destructor of `a`
// error: the destructor of `shadowed`
// error: the destructor of `slot`
// error: the destructor of `lazy`
#![allow(non_upper_case_globals)]
use std::ops::{Deref, DerefMut};
use tco_macro::tailrec;

#[tailrec]
pub fn partly_captured(n: u8) {
    let mut pair = (0, n.to_string());
    (move || {
        let (ref mut count, _) = pair;
        *count += 1;
    })();
    if n > 0 { partly_captured(n - 1) }
}

pub struct Meal(String);

impl Meal {
    fn eat(self, _: ()) {}
}

#[tailrec]
pub fn refilled_in_an_argument(n: u8) {
    let mut refilled = (Meal(String::new()),);
    refilled.0.eat(refilled.0 = Meal(String::new()));
    if n > 0 { refilled_in_an_argument(n - 1) }
}

#[tailrec]
pub fn escape_is_no_capture(a: String) {
    drop(move || println!("\u{a}"));
    escape_is_no_capture(String::new())
}

#[tailrec]
pub fn constant_is_no_capture(shadowed: String) {
    drop(move || {
        const shadowed: u8 = 1;
        println!("{shadowed}")
    });
    constant_is_no_capture(String::new())
}

#[tailrec]
pub fn written_through_a_pointer(mut slot: Option<String>) {
    let pointer = &raw mut slot;
    if slot.is_none() {
        unsafe { *pointer = Some(String::new()) };
        written_through_a_pointer(None)
    }
}

pub enum Lazy {
    Waiting(u8),
    Full((u8, String)),
}

impl Deref for Lazy {
    type Target = (u8, String);
    fn deref(&self) -> &Self::Target {
        unimplemented!()
    }
}

impl DerefMut for Lazy {
    fn deref_mut(&mut self) -> &mut Self::Target {
        *self = Lazy::Full((0, String::new()));
        let Lazy::Full(inner) = self else { unreachable!() };
        inner
    }
}

#[tailrec]
pub fn filled_by_deref(mut lazy: Lazy) {
    if let Lazy::Waiting(n) = lazy {
        lazy.0 = n;
        filled_by_deref(Lazy::Waiting(n))
    }
}

fn main() {
    filled_by_deref(Lazy::Waiting(0));
    partly_captured(0);
}
