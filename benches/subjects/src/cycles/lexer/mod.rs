//! A lexer of six states that counts the tokens of each kind.

#[cfg(feature = "nightly")]
mod with_become;
mod with_tailcall;

use super::{Bench, STEPS};

#[derive(Default, Hash)]
pub struct Counts {
    words: usize,
    numbers: usize,
    strings: usize,
    symbols: usize,
}

with_and_without_attribute! {
    use super::Counts;

    pub fn start(text: &[u8], counts: &mut Counts) {
        match text {
            [] => {}
            [b' ' | b'\n', rest @ ..] => start(rest, counts),
            [b'a'..=b'z' | b'_', rest @ ..] => word(rest, counts),
            [b'0'..=b'9', rest @ ..] => number(rest, counts),
            [b'"', rest @ ..] => string(rest, counts),
            [b'#', rest @ ..] => comment(rest, counts),
            [_, rest @ ..] => {
                counts.symbols += 1;
                start(rest, counts)
            }
        }
    }

    fn word(text: &[u8], counts: &mut Counts) {
        match text {
            [b'a'..=b'z' | b'0'..=b'9' | b'_', rest @ ..] => word(rest, counts),
            _ => {
                counts.words += 1;
                start(text, counts)
            }
        }
    }

    fn number(text: &[u8], counts: &mut Counts) {
        match text {
            [b'0'..=b'9', rest @ ..] => number(rest, counts),
            _ => {
                counts.numbers += 1;
                start(text, counts)
            }
        }
    }

    fn string(text: &[u8], counts: &mut Counts) {
        match text {
            [] => {}
            [b'"', rest @ ..] => {
                counts.strings += 1;
                start(rest, counts)
            }
            [b'\\', rest @ ..] => escape(rest, counts),
            [_, rest @ ..] => string(rest, counts),
        }
    }

    fn escape(text: &[u8], counts: &mut Counts) {
        match text {
            [] => {}
            [_, rest @ ..] => string(rest, counts),
        }
    }

    fn comment(text: &[u8], counts: &mut Counts) {
        match text {
            [] => {}
            [b'\n', rest @ ..] => start(rest, counts),
            [_, rest @ ..] => comment(rest, counts),
        }
    }
}

/// One inner loop for each kind of token, so there is no state to dispatch on.
fn by_hand(mut text: &[u8], counts: &mut Counts) {
    while let [first, rest @ ..] = text {
        text = rest;
        match first {
            b' ' | b'\n' => {}
            b'a'..=b'z' | b'_' => {
                while let [b'a'..=b'z' | b'0'..=b'9' | b'_', rest @ ..] = text {
                    text = rest;
                }
                counts.words += 1;
            }
            b'0'..=b'9' => {
                while let [b'0'..=b'9', rest @ ..] = text {
                    text = rest;
                }
                counts.numbers += 1;
            }
            b'"' => loop {
                match text {
                    [] => return,
                    [b'"', rest @ ..] => {
                        text = rest;
                        counts.strings += 1;
                        break;
                    }
                    [b'\\', _, rest @ ..] | [_, rest @ ..] => text = rest,
                }
            },
            b'#' => {
                while let [first, rest @ ..] = text {
                    text = rest;
                    if *first == b'\n' {
                        break;
                    }
                }
            }
            _ => counts.symbols += 1,
        }
    }
}

/// Fragments in a scrambled order, so that the branch predictor has no short pattern to learn.
fn source() -> String {
    const FRAGMENTS: [&str; 8] = [
        "let total_2 = ",
        "if x < 10 ",
        "31415 * radius",
        "print(name, 7);\n",
        "\"a \\\"quoted\\\" word\" ",
        "# to the end of the line\n",
        "{ items[i] += 1 }\n",
        "    return ",
    ];
    let (mut text, mut random) = (String::new(), 1);
    while text.len() < STEPS {
        random = random * 75 % 65_537;
        text += FRAGMENTS[random % FRAGMENTS.len()];
    }
    text
}

pub fn run(bench: &Bench) {
    let source = source();
    let text = source.as_bytes();
    bench.compare("lexer", &variants!(start as fn(&[u8], &mut Counts)), |lex, clock| {
        let mut counts = Counts::default();
        measure!(clock, lex(text, &mut counts));
        counts
    });
}
