//! Lesson 5: why not trust the optimiser. Run it with and without `--release`.
//!
//! Each function returns the position of the stack at its deepest call. `no_mangle` makes them
//! easy to find in the assembly.

use examples::stack;
use std::hint::black_box;
use tco_macro::tailrec;

#[unsafe(no_mangle)]
fn simple(n: u32) -> usize {
    if n == 0 { stack::position() } else { simple(n - 1) }
}

/// Lends a local to code that the optimiser cannot see into, as a line of logging would.
#[unsafe(no_mangle)]
fn lending(n: u32) -> usize {
    black_box(&n);
    if n == 0 { stack::position() } else { lending(n - 1) }
}

#[tailrec]
#[unsafe(no_mangle)]
fn annotated(n: u32) -> usize {
    black_box(&n);
    if n == 0 { stack::position() } else { annotated(n - 1) }
}

fn verdict(function: fn(u32) -> usize) -> &'static str {
    // Both measurements must run the same machine code, not two inlined copies.
    let function = black_box(function);
    if function(1_000) == function(0) { "stays flat" } else { "grows" }
}

fn main() {
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    println!("The optimiser may turn a tail call into a jump. In this {build} build, the stack:\n");
    println!("  simple tail call           {}", verdict(simple));
    println!("  after lending a local      {}", verdict(lending));
    println!("  the same, with #[tailrec]  {}", verdict(annotated));

    println!("\nA debug build does not try, and one harmless line can stop a release build.");
    println!("To be sure, look in the function's assembly for a `call` of itself (`bl` on Arm).");
    println!("#[tailrec] makes the loop before the optimiser runs, or fails the build.");
}
