//! Lesson 4: a destructor is work after the call that the source does not show.

use tco_macro::tailrec;

/// Stands for a lock, a file or a `String`: anything with a destructor.
struct Guard(u32);

impl Guard {
    fn open(n: u32) -> Self {
        print!("  open {n}");
        Guard(n)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        print!("  close {}", self.0);
    }
}

/// `#[tailrec]` would refuse this: `_guard` is dropped after the call returns.
fn held(n: u32) {
    let _guard = Guard::open(n);
    if n > 1 {
        held(n - 1);
    }
}

#[tailrec]
fn dropped_first(n: u32) {
    let guard = Guard::open(n);
    drop(guard);
    if n > 1 {
        dropped_first(n - 1);
    }
}

#[tailrec(drop_early)]
fn dropped_early(n: u32) {
    let _guard = Guard::open(n);
    if n > 1 {
        dropped_early(n - 1);
    }
}

fn main() {
    println!("A local is dropped when its scope ends, which is after the last call returns:\n");
    held(3);

    println!("\n\nA loop would change that order, so #[tailrec] refuses the function.");
    println!("End the value before the call, with `drop(guard)` or an inner block:\n");
    dropped_first(3);

    println!("\n\nOr write #[tailrec(drop_early)] to drop what is left just before each jump:\n");
    dropped_early(3);

    println!("\n\nA value that moves into the call is no obstacle: the next frame owns it.");
}
