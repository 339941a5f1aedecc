#![no_std]

use tco_macro::{on_stack, tailrec};

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

pub struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {}
}

pub struct Held {
    guard: Guard,
    count: u32,
}

#[tailrec]
pub fn release(held: Held) -> u32 {
    let guard = held.guard;
    if held.count == 0 {
        return 0;
    }
    #[cfg(not(keeps_guard))]
    drop(guard);
    release(Held { guard: Guard, count: held.count - 1 })
}

#[tailrec]
pub const fn ackermann(m: u32, n: u32) -> u32 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, on_stack!(ackermann(m, n - 1))),
    }
}

pub struct Link<'a>(Option<&'a mut Link<'a>>);

impl<'a> Link<'a> {
    #[tailrec]
    pub fn append(&mut self, last: &'a mut Self) {
        match &mut self.0 {
            Some(next) => next.append(last),
            None => self.0 = Some(last),
        }
    }
}

pub struct NonZero<I>(I);

impl<I: Iterator<Item = u8>> Iterator for NonZero<I> {
    type Item = u8;

    #[tailrec]
    fn next(&mut self) -> Option<u8> {
        match self.0.next()? {
            0 => self.next(),
            item => Some(item),
        }
    }
}

#[tailrec]
pub mod parity {
    pub fn is_even(n: u32) -> bool {
        n == 0 || is_odd(n - 1)
    }

    pub fn is_odd(n: u32) -> bool {
        n != 0 && is_even(n - 1)
    }
}
