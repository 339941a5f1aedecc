// error: this argument points at a temporary
// error: this argument points at `second`
// error: this argument points at `later`
// error: this argument points at `items`
// error: this argument points at `items`
use tco_macro::tailrec;

#[tailrec]
pub fn at_a_literal(_: *mut u8) {
    at_a_literal(&mut 0)
}

#[tailrec]
pub fn in_either_branch(_: *const u8, first: &(u8,), second: u8) {
    in_either_branch(if second > 9 { &first.0 } else { &second }, first, 0)
}

#[tailrec]
pub fn from_an_earlier_round(given: *const u8, later: u8) {
    let (mut previous, mut current) = (given, given);
    for round in 0..3 {
        if round == 2 {
            return from_an_earlier_round(previous, 0);
        }
        previous = current;
        current = &raw const later;
    }
}

#[tailrec]
pub fn from_a_loop(_: *const u8, items: [u8; 1]) {
    for item in &items {
        return from_a_loop(item, [0]);
    }
}

#[tailrec]
pub fn from_a_method(_: *const u8, items: [u8; 1]) {
    from_a_method(items.first().unwrap(), [0])
}

fn main() {}
