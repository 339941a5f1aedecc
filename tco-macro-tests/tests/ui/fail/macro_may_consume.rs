// error: the destructor of `text`
// error: if a macro consumes it

use tco_macro::tailrec;

macro_rules! consume {
    ($value:expr) => {
        drop($value)
    };
}

#[tailrec]
pub fn down(n: u8, text: String) {
    consume!(text);
    if n > 0 {
        down(n - 1, String::new())
    }
}

fn main() {}
