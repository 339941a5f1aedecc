use super::Counts;

pub fn start(text: &[u8], counts: &mut Counts) {
    match text {
        [] => {}
        [b' ' | b'\n', rest @ ..] => become start(rest, counts),
        [b'a'..=b'z' | b'_', rest @ ..] => become word(rest, counts),
        [b'0'..=b'9', rest @ ..] => become number(rest, counts),
        [b'"', rest @ ..] => become string(rest, counts),
        [b'#', rest @ ..] => become comment(rest, counts),
        [_, rest @ ..] => {
            counts.symbols += 1;
            become start(rest, counts)
        }
    }
}

fn word(text: &[u8], counts: &mut Counts) {
    match text {
        [b'a'..=b'z' | b'0'..=b'9' | b'_', rest @ ..] => become word(rest, counts),
        _ => {
            counts.words += 1;
            become start(text, counts)
        }
    }
}

fn number(text: &[u8], counts: &mut Counts) {
    match text {
        [b'0'..=b'9', rest @ ..] => become number(rest, counts),
        _ => {
            counts.numbers += 1;
            become start(text, counts)
        }
    }
}

fn string(text: &[u8], counts: &mut Counts) {
    match text {
        [] => {}
        [b'"', rest @ ..] => {
            counts.strings += 1;
            become start(rest, counts)
        }
        [b'\\', rest @ ..] => become escape(rest, counts),
        [_, rest @ ..] => become string(rest, counts),
    }
}

fn escape(text: &[u8], counts: &mut Counts) {
    match text {
        [] => {}
        [_, rest @ ..] => become string(rest, counts),
    }
}

fn comment(text: &[u8], counts: &mut Counts) {
    match text {
        [] => {}
        [b'\n', rest @ ..] => become start(rest, counts),
        [_, rest @ ..] => become comment(rest, counts),
    }
}
