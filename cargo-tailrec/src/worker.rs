//! Threads with room for the most deeply nested code that the nesting limit lets through.

use std::io;
use std::thread::{self, Scope, ScopedJoinHandle};

/// Only the pages that are touched take memory.
const STACK_BYTES: usize = 128 << 20;

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
}

/// Does `work` on such a thread, and waits for it.
pub fn run<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        spawn(scope, work)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
