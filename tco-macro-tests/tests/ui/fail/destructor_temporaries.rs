// error: the destructor of the temporary from `unwrap(..)`
// error: the destructor of the temporary from `to_string(..)`
// error: the destructor of the iterator
// error: the destructor of a temporary

use tco_macro::tailrec;

#[tailrec]
pub fn scrutinee(lock: &std::sync::Mutex<u8>) {
    match *lock.lock().unwrap() {
        0 => {}
        _ => scrutinee(lock),
    }
}

#[tailrec]
pub fn argument(n: usize) {
    if n > 1 {
        argument(n.to_string().len())
    }
}

#[tailrec]
pub fn iterated(items: Vec<u8>) {
    for item in items {
        if item > 0 {
            return iterated(vec![item - 1]);
        }
    }
}

#[tailrec]
pub fn extended(n: u8) {
    let pair = &(n, String::new());
    if pair.0 > 0 {
        extended(n - 1)
    }
}

fn main() {}
