use super::Counts;
use tailcall::tailcall;

struct Unread<'a>(&'a [u8]);

/// tailcall panics past 16 bytes of arguments, so the slice goes behind a reference. Its feature
/// for more room would slow down every machine.
pub fn start(text: &[u8], counts: &mut Counts) {
    between(&mut Unread(text), counts)
}

#[tailcall]
fn between(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [] => (),
        [b' ' | b'\n', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { between(unread, counts) }
        }
        [b'a'..=b'z' | b'_', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { word(unread, counts) }
        }
        [b'0'..=b'9', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { number(unread, counts) }
        }
        [b'"', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { string(unread, counts) }
        }
        [b'#', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { comment(unread, counts) }
        }
        [_, rest @ ..] => {
            counts.symbols += 1;
            unread.0 = rest;
            tailcall::call! { between(unread, counts) }
        }
    }
}

#[tailcall]
fn word(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [b'a'..=b'z' | b'0'..=b'9' | b'_', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { word(unread, counts) }
        }
        _ => {
            counts.words += 1;
            tailcall::call! { between(unread, counts) }
        }
    }
}

#[tailcall]
fn number(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [b'0'..=b'9', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { number(unread, counts) }
        }
        _ => {
            counts.numbers += 1;
            tailcall::call! { between(unread, counts) }
        }
    }
}

#[tailcall]
fn string(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [] => (),
        [b'"', rest @ ..] => {
            counts.strings += 1;
            unread.0 = rest;
            tailcall::call! { between(unread, counts) }
        }
        [b'\\', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { escape(unread, counts) }
        }
        [_, rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { string(unread, counts) }
        }
    }
}

#[tailcall]
fn escape(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [] => (),
        [_, rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { string(unread, counts) }
        }
    }
}

#[tailcall]
fn comment(unread: &mut Unread, counts: &mut Counts) {
    match unread.0 {
        [] => (),
        [b'\n', rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { between(unread, counts) }
        }
        [_, rest @ ..] => {
            unread.0 = rest;
            tailcall::call! { comment(unread, counts) }
        }
    }
}
