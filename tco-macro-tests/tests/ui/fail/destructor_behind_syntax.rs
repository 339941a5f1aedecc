// error: the destructor of `_guard`
// error: the destructor of `_kept`

use tco_macro::tailrec;

macro_rules! define {
    ($statement:stmt) => {
        #[tailrec]
        pub fn in_a_fragment(n: u8) {
            $statement
            if n > 0 { in_a_fragment(n - 1) }
        }
    };
}

define!(let _guard = String::new());

#[tailrec]
pub fn not_dropped(n: u8, _kept: String) {
    #[cfg(any())]
    drop(_kept);
    if n > 0 {
        not_dropped(n - 1, String::new())
    }
}

fn main() {}
