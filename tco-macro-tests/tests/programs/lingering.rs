use std::sync::Mutex;
use tco_macro::tailrec;

#[tailrec]
fn after_if_let(n: u8, step: &Mutex<u8>) -> u8 {
    if let 0 = n * *step.try_lock().unwrap() { 0 } else { after_if_let(n - 1, step) }
}

#[tailrec]
fn after_a_block(n: u8, step: &Mutex<u8>) -> u8 {
    if n == 0 { 0 } else { after_a_block(n - { *step.try_lock().unwrap() }, step) }
}

fn main() {
    println!("{} {}", after_if_let(3, &Mutex::new(1)), after_a_block(3, &Mutex::new(1)));
}
