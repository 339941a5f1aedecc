// error: borrows `next`
// error: borrows `own`
// error: borrows `text`

use tco_macro::tailrec;

#[tailrec]
fn local(n: &u64) -> u64 {
    let next = *n / 2;
    if next == 0 { 0 } else { local(&next) }
}

#[tailrec]
fn parameter(own: u64, last: &u64) -> u64 {
    if own == 0 { *last } else { parameter(own - 1, &own) }
}

#[tailrec(drop_early)]
fn owner(rest: &str) -> usize {
    let text = format!("{rest}.");
    if text.len() > 9 { text.len() } else { owner(&text) }
}

fn main() {}
