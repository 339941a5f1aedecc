// error: the destructor of `guard`
// error: the destructor of `text`
// error: the destructor of `maybe`
// error: the destructor of `refilled`
// error: the destructor of `print`
// error: the destructor of `ignored`

use tco_macro::tailrec;

#[tailrec]
pub fn local(n: u8, lock: &std::sync::Mutex<u8>) {
    let guard = lock.lock().unwrap();
    if n > *guard {
        local(n - 1, lock)
    }
}

#[tailrec]
pub fn borrowed(text: String) {
    if !text.is_empty() {
        borrowed(text[1..].to_owned())
    }
}

#[tailrec]
pub fn on_one_path(n: u8, maybe: Vec<u8>) {
    if n == 1 {
        drop(maybe);
    }
    if n > 0 {
        on_one_path(n - 1, Vec::new())
    }
}

#[tailrec]
pub fn assigned_again(n: u8, mut refilled: String) {
    drop(refilled);
    refilled = n.to_string();
    if refilled.len() > 1 {
        assigned_again(n - 1, String::new())
    }
}

#[tailrec]
pub fn captured(n: u8, text: String) {
    let print = move || println!("{text}");
    print();
    if n > 0 {
        captured(n - 1, String::new())
    }
}

#[tailrec]
pub fn not_moved(n: u8, ignored: String) {
    let _ = ignored;
    if n > 0 {
        not_moved(n - 1, String::new())
    }
}

fn main() {}
