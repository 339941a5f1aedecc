// error: the destructor of parameter 2
// error: the destructor of `names`
// error: the destructor of the item of the `for` loop

use tco_macro::tailrec;

#[tailrec]
pub fn wildcard(n: u8, (kept, _): (String, String)) {
    if n > 0 {
        wildcard(n - 1, (kept, String::new()))
    }
}

#[tailrec]
pub fn pattern(names: (Option<String>, String)) {
    if let (Some(first), _) = names {
        pattern((None, first))
    }
}

#[tailrec]
pub fn item(source: &mut dyn Iterator<Item = (u8, String)>) {
    for (n, _) in &mut *source {
        if n > 0 {
            return item(source);
        }
    }
}

fn main() {}
