use super::Reader;
use tailcall::tailcall;

#[tailcall]
pub fn field(reader: &mut Reader) {
    match reader.bytes.next() {
        None => (),
        Some(b'"') => tailcall::call! { quoted(reader, 0) },
        Some(&separator @ (b',' | b'\n')) => {
            reader.end_field(0, separator);
            tailcall::call! { field(reader) }
        }
        Some(_) => tailcall::call! { plain(reader, 1) },
    }
}

#[tailcall]
fn plain(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => (),
        Some(&separator @ (b',' | b'\n')) => {
            reader.end_field(width, separator);
            tailcall::call! { field(reader) }
        }
        Some(_) => tailcall::call! { plain(reader, width + 1) },
    }
}

#[tailcall]
fn quoted(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => (),
        Some(b'"') => tailcall::call! { after_quote(reader, width) },
        Some(_) => tailcall::call! { quoted(reader, width + 1) },
    }
}

#[tailcall]
fn after_quote(reader: &mut Reader, width: usize) {
    match reader.bytes.next() {
        None => (),
        Some(b'"') => tailcall::call! { quoted(reader, width + 1) },
        Some(&separator) => {
            reader.end_field(width, separator);
            tailcall::call! { field(reader) }
        }
    }
}
