// error: different `#[cfg]` conditions

#![allow(unexpected_cfgs)]

use tco_macro::tailrec;

macro_rules! conditional {
    ($($value:literal)*) => {
        #[tailrec]
        fn down(n: u8) {
            $(#[cfg(target_os = $value)] return; #[cfg(target_env = $value)] return; #[cfg(target_arch = $value)] return;)*
            if n > 0 { down(n - 1) }
        }
    };
}

conditional!("a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" "q" "r" "s" "t" "u" "v");

fn main() {}
