// error: unknown option `drop_late`
// error: expected an option
// error: expected `,` after `drop_early`
// error: `crate` takes a path without quotes

use tco_macro::tailrec;

#[tailrec(drop_late)]
fn unknown(n: u8) {
    if n > 0 {
        unknown(n - 1)
    }
}

#[tailrec("drop_early")]
fn quoted(n: u8) {
    if n > 0 {
        quoted(n - 1)
    }
}

#[tailrec(drop_early = true)]
fn valued(n: u8) {
    if n > 0 {
        valued(n - 1)
    }
}

#[tailrec(crate = "tco_macro")]
fn quoted_path(n: u8) {
    if n > 0 {
        quoted_path(n - 1)
    }
}

// The functions are still there, so their callers get no errors of their own.
fn main() {
    unknown(1);
    quoted(1);
    valued(1);
    quoted_path(1);
}
