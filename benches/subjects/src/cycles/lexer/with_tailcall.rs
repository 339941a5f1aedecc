use super::Counts;
use tailcall::tailcall;

#[tailcall]
pub fn start(text: &[u8], counts: &mut Counts) {
    match text {
        [] => (),
        [b' ' | b'\n', rest @ ..] => tailcall::call! { start(rest, counts) },
        [b'a'..=b'z' | b'_', rest @ ..] => tailcall::call! { word(rest, counts) },
        [b'0'..=b'9', rest @ ..] => tailcall::call! { number(rest, counts) },
        [b'"', rest @ ..] => tailcall::call! { string(rest, counts) },
        [b'#', rest @ ..] => tailcall::call! { comment(rest, counts) },
        [_, rest @ ..] => {
            counts.symbols += 1;
            tailcall::call! { start(rest, counts) }
        }
    }
}

#[tailcall]
fn word(text: &[u8], counts: &mut Counts) {
    match text {
        [b'a'..=b'z' | b'0'..=b'9' | b'_', rest @ ..] => tailcall::call! { word(rest, counts) },
        _ => {
            counts.words += 1;
            tailcall::call! { start(text, counts) }
        }
    }
}

#[tailcall]
fn number(text: &[u8], counts: &mut Counts) {
    match text {
        [b'0'..=b'9', rest @ ..] => tailcall::call! { number(rest, counts) },
        _ => {
            counts.numbers += 1;
            tailcall::call! { start(text, counts) }
        }
    }
}

#[tailcall]
fn string(text: &[u8], counts: &mut Counts) {
    match text {
        [] => (),
        [b'"', rest @ ..] => {
            counts.strings += 1;
            tailcall::call! { start(rest, counts) }
        }
        [b'\\', rest @ ..] => tailcall::call! { escape(rest, counts) },
        [_, rest @ ..] => tailcall::call! { string(rest, counts) },
    }
}

#[tailcall]
fn escape(text: &[u8], counts: &mut Counts) {
    match text {
        [] => (),
        [_, rest @ ..] => tailcall::call! { string(rest, counts) },
    }
}

#[tailcall]
fn comment(text: &[u8], counts: &mut Counts) {
    match text {
        [] => (),
        [b'\n', rest @ ..] => tailcall::call! { start(rest, counts) },
        [_, rest @ ..] => tailcall::call! { comment(rest, counts) },
    }
}
