// error: needs it in a block of its own
macro_rules! spell {
    ($number:ident) => {
        let $number = $number.to_string();
    };
}

#[tco_macro::tailrec]
pub fn down(n: u8) {
    let _text = {
        spell!(n);
        n
    };
    if n > 0 { down(n - 1) }
}

fn main() {}
