// error: `#[tailrec]` needs it in a block of its own
// error: `go` is in the input of `same!`
use tco_macro::tailrec;

macro_rules! hold { () => { let _guard = String::new(); }; }

macro_rules! define {
    ($statement:stmt) => {
        #[tailrec]
        pub fn down(n: u8) {
            $statement;
            if n > 0 { down(n - 1) }
        }
    };
}

define!(hold!());

macro_rules! same { ($value:expr) => { $value }; }

pub trait Go {
    fn go(self);
}

#[tailrec]
impl Go for u8 {
    fn go(self) {
        if self > 9 { self.go() } else { same!(u8::go(self + 1)) }
    }
}

fn main() {}
