// error: let bindings cannot shadow unit variants
// error: let bindings cannot shadow unit variants
#![allow(non_camel_case_types)]
use tco_macro::tailrec;

pub enum State {
    idle,
    busy(String),
}

use State::idle;

#[tailrec]
pub fn not_every_some(state: Option<State>) {
    match state {
        Some(idle) => {}
        _ => not_every_some(Some(State::idle)),
    }
}

#[tailrec]
pub fn not_moved(n: u8, state: State) {
    match state {
        idle if n > 0 => not_moved(n - 1, idle),
        _ => {}
    }
}

fn main() {}
