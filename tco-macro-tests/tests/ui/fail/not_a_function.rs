// error: belongs on a function with a body
// error: belongs on a function with a body
// error: belongs on a function with a body

use tco_macro::tailrec;

#[tailrec]
struct Unit;

#[tailrec]
const LIMIT: u8 = 0;

trait Walk {
    #[tailrec]
    fn walk(&self);
}

fn main() {
    let _ = (Unit, LIMIT);
}
