// error: found `let` statement
// error: `lock!` expands to statements

use tco_macro::tailrec;

macro_rules! lock {
    ($mutex:expr) => {
        let _guard = $mutex.lock();
    };
}

#[tailrec]
pub fn down(n: u8, mutex: &std::sync::Mutex<()>) {
    lock!(mutex);
    if n > 0 {
        down(n - 1, mutex)
    }
}

fn main() {}
