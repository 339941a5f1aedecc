//! The three fixes that the message about a destructor offers.

use std::sync::Mutex;
use tco_macro::tailrec;

#[tailrec]
fn dropped(n: u8, total: &Mutex<u8>) {
    let mut guard = total.try_lock().unwrap();
    *guard += 1;
    drop(guard);
    if n > 1 {
        dropped(n - 1, total)
    }
}

#[tailrec]
fn scoped(n: u8, total: &Mutex<u8>) {
    {
        let mut guard = total.try_lock().unwrap();
        *guard += 1;
    }
    if n > 1 {
        scoped(n - 1, total)
    }
}

#[tailrec(drop_early)]
fn allowed(n: u8, total: &Mutex<u8>) {
    let mut guard = total.try_lock().unwrap();
    *guard += 1;
    if n > 1 {
        allowed(n - 1, total)
    }
}

fn main() {
    let total = Mutex::new(0);
    dropped(3, &total);
    scoped(3, &total);
    allowed(3, &total);
    assert_eq!(total.into_inner().unwrap(), 9);
}
