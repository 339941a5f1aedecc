//! A stack on which only a loop survives.

/// More calls than fit on the small stack, however small a frame is.
pub const DEEP: u64 = 100_000;

/// Runs `job` on a stack of 64 KiB. An overflow aborts the process and names the test.
pub fn on_small_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let thread = std::thread::Builder::new().name(test).stack_size(64 * 1024);
    std::thread::scope(|scope| thread.spawn_scoped(scope, job).unwrap().join().unwrap())
}
