//! Measures the stack, and makes it small.

use std::hint::black_box;
use std::thread;

/// Where the top of the stack is. The distance between two readings is the stack used between them.
#[inline(never)]
pub fn position() -> usize {
    let marker = 0_u8;
    black_box(&raw const marker).addr()
}

/// Runs `job` on a 64 KiB stack, which a few thousand frames would overflow.
pub fn small(job: fn()) {
    let thread = thread::Builder::new().stack_size(64 * 1024).spawn(job);
    thread.expect("a thread can start").join().expect("the job does not panic");
}
