//! Lesson 6: mutual recursion, and a state machine with a function for each state.

use examples::stack;
use tco_macro::tailrec;

#[tailrec]
mod parity {
    pub fn is_even(n: u32) -> bool {
        if n == 0 { true } else { is_odd(n - 1) }
    }

    pub fn is_odd(n: u32) -> bool {
        if n == 0 { false } else { is_even(n - 1) }
    }
}

/// Adds up the numbers in a text, except those in quotes.
#[tailrec]
mod numbers {
    pub fn between(text: &[u8], total: u64) -> u64 {
        match text {
            [] => total,
            [b'0'..=b'9', ..] => in_number(text, total, 0),
            [b'"', rest @ ..] => in_quotes(rest, total),
            [_, rest @ ..] => between(rest, total),
        }
    }

    fn in_number(text: &[u8], total: u64, number: u64) -> u64 {
        match text {
            [digit @ b'0'..=b'9', rest @ ..] => {
                in_number(rest, total, number * 10 + u64::from(digit - b'0'))
            }
            _ => between(text, total + number),
        }
    }

    fn in_quotes(text: &[u8], total: u64) -> u64 {
        match text {
            [] => total,
            [b'"', rest @ ..] => between(rest, total),
            [_, rest @ ..] => in_quotes(rest, total),
        }
    }
}

const TEXT: &str = r#"12 pears, "99 problems", 30 plums"#;

fn main() {
    println!("Functions that call each other need one loop between them, so #[tailrec] goes on");
    println!("the `mod` or `impl` around them. Each can still be called. On a 64 KiB stack:\n");
    stack::small(|| {
        println!("  is_even(1000000) = {}", parity::is_even(1_000_000));
        println!("  is_odd(1000000) = {}", parity::is_odd(1_000_000));
    });

    println!("\nIn a state machine a function is a state, its parameters are what that state");
    println!("remembers, and a tail call is a transition. This one adds the unquoted numbers:\n");
    stack::small(|| {
        println!("  {TEXT} = {}", numbers::between(TEXT.as_bytes(), 0));
        let long = TEXT.repeat(100_000);
        println!("  the same, 100000 times over = {}", numbers::between(long.as_bytes(), 0));
    });
}
