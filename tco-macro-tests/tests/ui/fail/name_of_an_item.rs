// error: cannot take address of a temporary
// error: cannot take address of a temporary
// error: `T` is ambiguous
use tco_macro::tailrec;

mod other {
    pub fn step() {}
}

#[tailrec]
pub fn behind_a_glob(step: fn()) {
    step();
    {
        use other::*;
        behind_a_glob(step)
    }
}

fn guard() {}

macro_rules! define {
    ($outside:expr) => {
        #[tailrec]
        pub fn by_hygiene(guard: String) {
            $outside;
            by_hygiene(String::new())
        }
    };
}

define!(Some(guard));

#[tailrec]
pub mod beside_a_generic {
    type T = u64;

    macro_rules! size { () => { size_of::<T>() }; }

    pub fn first<T>(item: T, n: u8) -> usize {
        second(item, n)
    }

    pub fn second<U>(item: U, n: u8) -> usize {
        if n == 0 { size!() } else { first(item, n - 1) }
    }
}

fn main() {}
