// error: destructor of `Named` cannot be evaluated
// error: destructor of `Named` cannot be evaluated
// error: destructor of `String` cannot be evaluated
// error: destructor of `Option<Guard>` cannot be evaluated
// error: let bindings cannot shadow tuple structs
// error: temporary value dropped while borrowed
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
use tco_macro::tailrec;

pub struct Named(String);

impl Named {
    const Nameless: Named = Named(String::new());
}

#[tailrec]
pub fn constant_like_a_variant(n: u8) {
    let _named = Named::Nameless;
    if n > 0 { constant_like_a_variant(n - 1) }
}

#[derive(PartialEq)]
pub struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {}
}

const Held: Option<Guard> = Some(Guard);

#[tailrec]
pub fn constant_in_a_pattern(guard: Option<Guard>) {
    if let Held = guard { constant_in_a_pattern(None) }
}

#[tailrec]
pub fn variable_like_a_variant(named: Option<Named>) {
    if let Some(N) = named { variable_like_a_variant(None) }
}

const name: String = String::new();

#[tailrec]
pub fn constant_like_a_variable(n: usize) {
    if n > 0 { constant_like_a_variable(name.len()) }
}

pub struct view<'a>(&'a String);

#[tailrec]
pub fn struct_like_a_function(n: u8) {
    let _view = view(&n.to_string());
    if n > 0 { struct_like_a_function(n - 1) }
}

pub enum View<'a> {
    of(&'a String),
}

#[tailrec]
pub fn variant_like_a_function(n: u8) {
    let _view = View::of(&n.to_string());
    if n > 0 { variant_like_a_function(n - 1) }
}

fn main() {}
