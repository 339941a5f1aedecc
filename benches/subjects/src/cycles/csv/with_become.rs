use super::Reader;

/// `become` needs equal signatures, so the first state takes a width too.
pub fn field(reader: &mut Reader) {
    start(reader, 0)
}

fn start(reader: &mut Reader, _: usize) {
    match reader.bytes.next() {
        None => {}
        Some(b'"') => become quoted(reader, 0),
        Some(&separator @ (b',' | b'\n')) => {
            reader.end_field(0, separator);
            become start(reader, 0)
        }
        Some(_) => become plain(reader, 1),
    }
}

fn plain(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => {}
        Some(&separator @ (b',' | b'\n')) => {
            reader.end_field(width, separator);
            become start(reader, 0)
        }
        Some(_) => become plain(reader, width + 1),
    }
}

fn quoted(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => {}
        Some(b'"') => become after_quote(reader, width),
        Some(_) => become quoted(reader, width + 1),
    }
}

fn after_quote(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => {}
        Some(b'"') => become quoted(reader, width + 1),
        Some(&separator) => {
            reader.end_field(width, separator);
            become start(reader, 0)
        }
    }
}
