// error: their generic parameters
// error: each `impl Trait` result
// error: differ in `unsafe`
// error: differ in `extern`
// error: differ in `#[track_caller]`
// error: differ in their receivers
// error: `#[instrument]` would no longer apply

use tco_macro::tailrec;

#[tailrec]
mod generics {
    pub fn ping<T>(n: u8, _: Option<T>) {
        if n > 0 {
            pong(n - 1)
        }
    }
    fn pong(n: u8) {
        ping(n, None::<u8>)
    }
}

#[tailrec]
mod opaque {
    pub fn ping(n: u8) -> impl Copy {
        if n > 0 { pong(n - 1) } else { n }
    }
    fn pong(n: u8) -> impl Copy {
        ping(n)
    }
}

#[tailrec]
mod qualifiers {
    pub extern "C" fn foreign(n: u8) {
        if n > 0 {
            native(n - 1)
        }
    }
    fn native(n: u8) {
        foreign(n)
    }

    pub unsafe fn risky(n: u8) {
        if n > 0 {
            safe(n - 1)
        }
    }
    fn safe(n: u8) {
        unsafe { risky(n) }
    }

    #[track_caller]
    pub fn tracked(n: u8) {
        if n > 0 {
            untracked(n - 1)
        }
    }
    fn untracked(n: u8) {
        tracked(n)
    }
}

#[derive(Debug)]
struct Unit;

#[tailrec]
impl Unit {
    fn method(&self, n: u8) {
        println!("{self:?}");
        if n > 0 {
            Self::function(self, n - 1)
        }
    }
    fn function(unit: &Self, n: u8) {
        Self::method(unit, n)
    }
}

#[tailrec]
mod traced {
    #[tracing::instrument]
    pub fn ping(n: u8) {
        if n > 0 {
            pong(n - 1)
        }
    }
    fn pong(n: u8) {
        ping(n)
    }
}

fn main() {}
