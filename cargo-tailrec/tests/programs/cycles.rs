fn is_even(n: u32) -> bool {
    n == 0 || is_odd(n - 1)
}

fn is_odd(n: u32) -> bool {
    n != 0 && is_even(n - 1)
}

fn skip_spaces(text: &str) -> &str {
    match text.strip_prefix(' ') {
        Some(rest) => skip_spaces(rest),
        None if text.starts_with('#') => skip_comment(text, '\n'),
        None => text,
    }
}

fn skip_comment<'t>(text: &'t str, end: char) -> &'t str {
    skip_spaces(text.split_once(end).map_or("", |(_, rest)| rest))
}

fn ping<T: Copy>(items: &[T], last: T) -> T {
    if items.is_empty() { last } else { pong(&items[1..], items[0]) }
}

fn pong<U: Copy>(items: &[U], last: U) -> U {
    if items.is_empty() { last } else { ping(&items[1..], last) }
}

struct Counter {
    bytes: std::vec::IntoIter<u8>,
    words: u32,
}

impl Counter {
    fn between(&mut self) {
        match self.bytes.next() {
            Some(b' ') => self.between(),
            Some(_) => self.within(1),
            None => {}
        }
    }

    fn within(&mut self, length: u32) {
        self.words += u32::from(length == 1);
        match self.bytes.next() {
            Some(b' ') => self.between(),
            Some(_) => self.within(length + 1),
            None => {}
        }
    }
}

struct Link(Option<Box<Link>>);

impl Link {
    fn has_odd_length(&self) -> bool {
        match &self.0 {
            Some(next) => next.has_even_length(),
            None => true,
        }
    }

    fn has_even_length(&self) -> bool {
        match &self.0 {
            Some(next) => next.has_odd_length(),
            None => false,
        }
    }
}

fn main() {
    println!("{} {} {:?}", is_even(10), is_odd(10), skip_spaces("  # note\n x"));
    println!("{} {:?}", ping(&[1, 2, 3, 4], 0), skip_comment("a; b", ';'));
    let mut counter = Counter { bytes: b"a bc  def".to_vec().into_iter(), words: 0 };
    counter.between();
    let chain = Link(Some(Box::new(Link(None))));
    println!("{} {} {}", counter.words, chain.has_odd_length(), chain.has_even_length());
}
