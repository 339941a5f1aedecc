// error: takes this name for a primitive type, but here it means `String`
// error: takes this name for a primitive type, but here it means `Vec<u8>`
// error: expected `usize`, found `String`
// error: multiple `take` found
// error: does not diverge
// error: mismatched types
// error: the destructor of `text`
#![allow(non_camel_case_types)]
use tco_macro::tailrec;

type char = String;

#[tailrec]
pub fn alias(n: u8, _text: char) {
    if n > 0 { alias(n - 1, String::new()) }
}

#[tailrec]
pub fn alias_in_the_body(n: u8) {
    type u16 = Vec<u8>;
    let _bytes: u16 = Vec::new();
    if n > 0 { alias_in_the_body(n - 1) }
}

trait Measured {
    fn len(&mut self) -> String {
        String::new()
    }
    fn abs(&self) -> String {
        String::new()
    }
    fn take(&self) {}
}

impl Measured for [u8] {}
impl Measured for u8 {}
impl Measured for Option<String> {}

#[tailrec]
pub fn length(n: u8, bytes: &mut [u8]) {
    let _text = bytes.len();
    if n > 0 { length(n - 1, bytes) }
}

#[tailrec]
pub fn unsigned(n: u8) {
    let text = n.abs();
    if n > 0 { unsigned(n - 1) }
}

#[tailrec]
pub fn not_taken(n: u8) {
    let mut text = Some(String::new());
    text.take();
    if n > 0 { not_taken(n - 1) }
}

macro_rules! todo {
    () => {
        ()
    };
}

#[tailrec]
pub fn goes_on(n: u8, text: String) {
    if n > 9 { drop(text) } else { todo!() }
    if n > 0 { goes_on(n - 1, String::new()) }
}

struct Box;

impl Box {
    fn pin<T>(future: T) -> std::pin::Pin<std::boxed::Box<T>> {
        println!("pinned");
        std::boxed::Box::pin(future)
    }
}

#[tailrec]
pub async fn other_box(n: u8) {
    if n > 0 { Box::pin(other_box(n - 1)).await }
}

fn main() {}
