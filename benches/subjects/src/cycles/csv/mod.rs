//! A reader of comma-separated values, whose states differ in their parameters.

#[cfg(feature = "nightly")]
mod with_become;
mod with_tailcall;

use super::{Bench, STEPS};

pub struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    records: usize,
    widest: usize,
}

impl Reader<'_> {
    fn end_field(&mut self, width: usize, separator: u8) {
        self.widest = self.widest.max(width);
        self.records += usize::from(separator == b'\n');
    }
}

with_and_without_attribute! {
    use super::Reader;

    pub fn field(reader: &mut Reader) {
        match reader.bytes.next() {
            None => {}
            Some(b'"') => quoted(reader, 0),
            Some(&separator @ (b',' | b'\n')) => {
                reader.end_field(0, separator);
                field(reader)
            }
            Some(_) => plain(reader, 1),
        }
    }

    fn plain(reader: &mut Reader, width: usize) {
        match reader.bytes.next() {
            None => {}
            Some(&separator @ (b',' | b'\n')) => {
                reader.end_field(width, separator);
                field(reader)
            }
            Some(_) => plain(reader, width + 1),
        }
    }

    fn quoted(reader: &mut Reader, width: usize) {
        match reader.bytes.next() {
            None => {}
            Some(b'"') => after_quote(reader, width),
            Some(_) => quoted(reader, width + 1),
        }
    }

    fn after_quote(reader: &mut Reader, width: usize) {
        match reader.bytes.next() {
            None => {}
            Some(b'"') => quoted(reader, width + 1),
            Some(&separator) => {
                reader.end_field(width, separator);
                field(reader)
            }
        }
    }
}

fn by_hand(reader: &mut Reader) {
    while let Some(&first) = reader.bytes.next() {
        let mut width = 0;
        let separator = match first {
            b',' | b'\n' => first,
            b'"' => loop {
                match reader.bytes.next() {
                    None => return,
                    Some(b'"') => match reader.bytes.next() {
                        None => return,
                        Some(b'"') => width += 1,
                        Some(&separator) => break separator,
                    },
                    Some(_) => width += 1,
                }
            },
            _ => loop {
                width += 1;
                match reader.bytes.next() {
                    None => return,
                    Some(&separator @ (b',' | b'\n')) => break separator,
                    Some(_) => {}
                }
            },
        };
        reader.end_field(width, separator);
    }
}

pub fn run(bench: &Bench) {
    const RECORDS: &str =
        "1024,north,\"a \"\"fine\"\" day, mostly\",,3.5\n7,south-east,\"\",yes,12\n";
    bench.compare("csv", &variants!(field as fn(&mut Reader)), |field, clock| {
        let text = RECORDS.repeat(STEPS / RECORDS.len());
        let mut reader = Reader { bytes: text.as_bytes().iter(), records: 0, widest: 0 };
        measure!(clock, field(&mut reader));
        (reader.records, reader.widest)
    });
}
