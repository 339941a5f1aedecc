// Each of these builds as recursion, and gets the lifetime cast. `hide` keeps the borrow from
// the analysis, so that the proofs beside the cast have to catch it.

// error: `local`
// error: `own`
// error: `self`
// error: `captured`
// error: `guard`

use tco_macro::tailrec;

fn hide<T>(value: T) -> T {
    value
}

#[tailrec]
pub fn a_local(n: &mut u8) {
    let mut local = *n / 2;
    let next = hide(&mut local);
    if *next > 0 {
        a_local(next)
    }
}

#[tailrec]
pub fn a_parameter(n: &mut u8, mut own: u8) {
    let next = hide(&mut own);
    if *n > 0 {
        a_parameter(next, 0)
    }
}

#[derive(Debug)]
pub struct Counter(u8);

impl Counter {
    #[tailrec]
    pub fn self_by_value(mut self, n: &mut u8) {
        println!("{self:?}");
        let next = hide(&mut self.0);
        if *n > 0 {
            Counter(0).self_by_value(next)
        }
    }
}

#[tailrec]
pub fn a_capture(n: &mut u8, read: Box<dyn FnOnce() -> u8 + '_>) {
    let captured = read();
    let next = hide(n);
    if captured > 0 {
        a_capture(next, Box::new(|| captured - 1))
    }
}

#[tailrec(drop_early)]
pub fn a_guard(n: &mut u8, cell: &std::cell::RefCell<u8>) {
    let mut guard = cell.borrow_mut();
    let next = hide(&mut *guard);
    if *n > 0 {
        a_guard(next, cell)
    }
}

fn main() {}
