//! Cycles, in a module and in both kinds of `impl`.

use tco_macro::tailrec;

#[tailrec]
mod words {
    pub(super) fn between(text: &str, count: u8) -> (&str, u8) {
        match text.as_bytes() {
            [] => (text, count),
            [b' ', ..] => between(&text[1..], count),
            _ => inside(count + 1, text, true),
        }
    }

    fn inside(count: u8, text: &str, is_first: bool) -> (&str, u8) {
        if is_first || text.starts_with(char::is_alphabetic) {
            inside(count, &text[1..], false)
        } else {
            between(text, count)
        }
    }

    pub(super) const fn is_even(n: u8) -> bool {
        n == 0 || is_odd(n - 1)
    }

    const fn is_odd(n: u8) -> bool {
        n != 0 && is_even(n - 1)
    }
}

struct Stack<T>(Vec<T>);

#[tailrec]
impl<T> Stack<T> {
    fn keep(&mut self, mut kept: Vec<T>) -> Vec<T> {
        let Some(item) = self.0.pop() else { return kept };
        kept.push(item);
        self.skip(kept)
    }

    fn skip(&mut self, kept: Vec<T>) -> Vec<T> {
        drop(self.0.pop());
        self.keep(kept)
    }
}

trait Rally {
    fn ping(&self, n: u8, hits: &mut u8);
    fn pong(&self, n: u8, hits: &mut u8);
}

#[tailrec]
impl<T> Rally for Stack<T> {
    fn ping(&self, n: u8, hits: &mut u8) {
        if n > 0 {
            self.pong(n - 1, hits);
        }
    }

    fn pong(&self, n: u8, hits: &mut u8) {
        *hits += 1;
        self.ping(n, hits);
    }
}

#[test]
fn each_gives_its_result() {
    assert_eq!(words::between("ab c", 0), ("", 2), "a module");
    assert!(words::is_even(4), "`const`");
    let (mut stack, mut hits) = (Stack(vec!['a', 'b', 'c']), 0);
    assert_eq!(stack.keep(Vec::new()), ['c', 'a'], "an inherent impl");
    stack.ping(3, &mut hits);
    assert_eq!(hits, 3, "a trait impl");
}
