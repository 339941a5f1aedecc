//! Lesson 1: what a call costs.

use examples::stack;
use tco_macro::tailrec;

fn plain(calls: u32, positions: &mut Vec<usize>) {
    positions.push(stack::position());
    if calls > 0 {
        plain(calls - 1, positions);
    }
}

#[tailrec]
fn annotated(calls: u32, positions: &mut Vec<usize>) {
    positions.push(stack::position());
    if calls > 0 {
        annotated(calls - 1, positions);
    }
}

/// How far the stack has grown at each call.
fn growth(function: fn(u32, &mut Vec<usize>)) -> Vec<usize> {
    let mut positions = Vec::new();
    function(5, &mut positions);
    positions.iter().map(|position| position.abs_diff(positions[0])).collect()
}

fn main() {
    println!("A call takes a frame on the stack, for its locals and the address to return to.");
    println!("These two functions have the same body. Bytes of stack used since the first call:\n");

    println!("  call  plain  #[tailrec]");
    for (call, (plain, annotated)) in growth(plain).iter().zip(growth(annotated)).enumerate() {
        println!("  {call:>4}  {plain:>5}  {annotated:>10}");
    }

    println!("\nThe stack has a fixed size, so enough frames overflow it and abort the program.");
    println!("When the call is the last thing a function does, its frame is no longer needed.");
    println!("#[tailrec] turns such a call into a jump, and one frame serves every call.");
}
