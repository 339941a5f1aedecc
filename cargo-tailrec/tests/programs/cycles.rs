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

fn keep<A: Copy, B: Copy>(a: A, b: B, n: u8) -> (A, B) {
    if n == 0 { (a, b) } else { reordered(a, b, n - 1) }
}

fn reordered<B: Copy, A: Copy>(a: A, b: B, n: u8) -> (A, B) {
    keep(a, b, n)
}

fn short<'a>(text: &'a str, n: u8) -> &'a str {
    if n == 0 { text } else { long(text, "other", n - 1) }
}

fn long<'a, 'b>(text: &'a str, other: &'b str, n: u8) -> &'a str
where
    'b: 'a,
{
    if n == 1 { other } else { short(text, n) }
}

struct ClashState;

fn run_clash() {}

fn clash(n: u8) -> u8 {
    if n < 2 { n } else { _clash(n - 2) }
}

fn _clash(n: u8) -> u8 {
    self_(n)
}

fn self_(n: u8) -> u8 {
    clash(n)
}

struct Loud(u8);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn ends(_first: Loud, _: Loud, _third: Loud, n: u8) {
    if n == 99 {
        restarts()
    }
}

fn restarts() {
    ends(Loud(1), Loud(2), Loud(3), 0)
}

struct Number(u32);

impl Number {
    fn add(mut self) -> u32 {
        self.0 += 1;
        if self.0 > 20 { self.0 } else { self.double() }
    }

    fn double(mut self) -> u32 {
        self.0 *= 2;
        self.add()
    }
}

#[derive(Debug)]
struct Shown(Option<Box<Shown>>);

impl Shown {
    fn shows(&self) -> String {
        if let Some(next) = &self.0 { next.skips() } else { format!("{self:?}") }
    }

    fn skips(&self) -> String {
        if let Some(next) = &self.0 { next.shows() } else { String::new() }
    }
}

trait Turns {
    type Count;
    fn mine(&self, n: Self::Count) -> bool;
    fn yours(&self, n: Self::Count) -> bool;
}

impl Turns for Number {
    type Count = u8;

    fn mine(&self, n: Self::Count) -> bool {
        n == 0 || self.yours(n - 1)
    }

    fn yours(&self, n: Self::Count) -> bool {
        n != 0 && self.mine(n - 1)
    }
}

fn main() {
    restarts();
    println!("{:?} {} {}", reordered(1, 'b', 3), short("text", 3), clash(7));
    println!("{} {}", Number(0).add(), Number(0).mine(5));
    println!("{}", Shown(Some(Box::new(Shown(None)))).skips());
    println!("{} {} {:?}", is_even(10), is_odd(10), skip_spaces("  # note\n x"));
    println!("{} {:?}", ping(&[1, 2, 3, 4], 0), skip_comment("a; b", ';'));
    let mut counter = Counter { bytes: b"a bc  def".to_vec().into_iter(), words: 0 };
    counter.between();
    let chain = Link(Some(Box::new(Link(None))));
    println!("{} {} {}", counter.words, chain.has_odd_length(), chain.has_even_length());
}
