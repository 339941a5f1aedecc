//! Exercise 5: the next call needs this frame, so no optimiser could reuse it. Change that.

use tco_macro::tailrec;

fn dance(steps: u32) -> (i32, i32) {
    walk(steps, &(0, 0))
}

#[tailrec]
fn walk(steps: u32, position: &(i32, i32)) -> (i32, i32) {
    if steps == 0 {
        return *position;
    }
    let next = (position.1 + 1, -position.0);
    walk(steps - 1, &next)
}

fn main() {
    assert_eq!(dance(1_000_002), (1, -1));
    println!("solved");
}
