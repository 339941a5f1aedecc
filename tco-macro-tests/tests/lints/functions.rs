//! Free functions.

use std::fmt::Display;
use std::task::{Poll, ready};
use tco_macro::{on_stack, tailrec};
use tco_macro_tests::block_on;

#[tailrec]
const fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[tailrec]
fn ackermann(m: u64, n: u64) -> u64 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, on_stack!(ackermann(m, n - 1))),
    }
}

#[tailrec]
fn fill(items: &mut [u8], value: u8) {
    if let [first, rest @ ..] = items {
        *first = value;
        fill(rest, value);
    }
}

#[tailrec]
fn contains(items: &[u8], wanted: u8) -> bool {
    let [first, rest @ ..] = items else { return false };
    *first == wanted || contains(rest, wanted)
}

#[tailrec]
fn swap<T>((left, right): (T, T), _: bool, mut n: u8) -> T {
    n -= 1;
    if n == 0 { left } else { swap((right, left), true, n) }
}

#[tailrec]
fn join(mut items: impl Iterator<Item = impl Display>, text: String) -> String {
    let Some(next) = items.next().map(|item| item.to_string()) else { return text };
    join(items, [text, next].into_iter().collect())
}

#[tailrec]
fn total(words: &[&str], sum: u8) -> Result<u8, String> {
    match words {
        [] => Ok(sum),
        [word, rest @ ..] => {
            total(rest, sum + word.parse::<u8>().map_err(|error| error.to_string())?)
        }
    }
}

struct Job {
    name: String,
    attempts: u8,
}

#[tailrec]
fn retry(job: Job) -> String {
    if job.attempts == 0 { job.name } else { retry(Job { attempts: job.attempts - 1, ..job }) }
}

#[tailrec]
fn halve(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.len() < 2 { bytes } else { halve(bytes.into_iter().step_by(2).collect()) }
}

#[tailrec(drop_early)]
fn shorten(text: String) -> String {
    if text.len() < 2 { text } else { shorten(text[1..].to_owned()) }
}

#[tailrec]
fn logged(n: u8, text: String) -> String {
    log::trace!("{n} {text}");
    #[cfg(test)]
    let next = n.saturating_sub(1);
    if n == 0 { text } else { logged(next, text) }
}

#[tailrec]
fn by_path(n: u8) -> u8 {
    #[expect(unused_qualifications, reason = "the path is what is tested")]
    if n == 0 { 0 } else { self::by_path(n - 1) }
}

#[tailrec]
fn digits(n: u8) -> impl Iterator<Item = u8> {
    if n < 10 { 0..n } else { digits(n / 10) }
}

#[tailrec]
async fn wait(n: u8, text: String) -> String {
    tco_macro_tests::yield_now().await;
    if n == 0 { text } else { Box::pin(wait(n - 1, text)).await }
}

#[tailrec]
unsafe fn length(text: *const u8, n: usize) -> usize {
    // SAFETY: the caller passes a text that ends in a zero.
    if unsafe { *text } == 0 {
        return n;
    }
    // SAFETY: the zero is still ahead.
    unsafe { length(text.wrapping_add(1), n + 1) }
}

#[tailrec]
fn spin(n: u8) -> ! {
    if n == 0 { tco_macro_tests::fail() } else { spin(n - 1) }
}

/// Each statement rests on a name that the expansion has to prove.
#[tailrec]
fn proved(items: &mut [u8], mut text: Option<String>) -> Poll<Vec<String>> {
    let (length, is_unix) = (items.len(), cfg!(unix));
    let Some(taken) = text.take() else { return Poll::Pending };
    let mut texts = vec![taken];
    let half = ready!(Poll::Ready(str::len(&format!("{length}{is_unix}"))));
    for item in &*items {
        assert!(*item < 9, "a digit");
    }
    let is_last = matches!(length, 0);
    match (texts.pop(), texts) {
        (None, rest) => Poll::Ready(rest),
        (Some(only), _) if is_last => Poll::Ready(vec![only, half.to_string()]),
        (Some(only), rest) => {
            drop(rest);
            proved(&mut items[1..], Some(only))
        }
    }
}

#[test]
fn each_gives_its_result() {
    let mut items = [0_u8; 2];
    fill(&mut items, 1);
    assert!(contains(&items, 1), "filled");
    assert_eq!((gcd(12, 18), ackermann(2, 2), by_path(3)), (6, 7, 0), "scalars");
    assert_eq!(swap(('a', 'b'), true, 2), 'b', "patterns");
    assert_eq!(join("ab".chars(), String::new()), "ab", "generics");
    assert_eq!(total(&["1", "2"], 0), Ok(3), "`?`");
    assert_eq!(retry(Job { name: "a".into(), attempts: 2 }), "a", "a partial move");
    assert_eq!(halve(vec![1, 2, 3]), [1], "a consuming method");
    assert_eq!(shorten(logged(2, "ab".into())), "b", "options and macros");
    assert_eq!(digits(34).count(), 3, "`impl Trait`");
    assert_eq!(block_on(wait(2, "a".into())), "a", "`async`");
    assert!(proved(&mut items, Some(String::new())).is_ready(), "assumptions");
    // SAFETY: the text ends in a zero.
    assert_eq!(unsafe { length(c"ab".as_ptr().cast(), 0) }, 2, "`unsafe`");
    assert_eq!(tco_macro_tests::record::<()>(|| spin(2)), ["panicked"], "`!`");
}
