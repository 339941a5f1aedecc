//! Free functions that call each other, in a module.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, block_on, fail, record};

jumps! { entered_at_any_member: [ring::a(DEEP), ring::b(DEEP, true), ring::c((DEEP, 'x'))] => ['b', 'c', 'a'];
    #[tailrec]
    mod ring {
        pub fn a(n: u64) -> char { if n == 0 { 'a' } else { b(n - 1, true) } }
        pub fn b(n: u64, on: bool) -> char { if n == 0 && on { 'b' } else { self::c((n - 1, 'c')) } }
        pub fn c((n, name): (u64, char)) -> char { if n == 0 { name } else { a(n - 1) } }
    }
}

jumps! { a_lexer_with_owned_state: lexer::between(&"ab 12 ".repeat(20_000), Vec::new()).len() => 40_000;
    #[tailrec]
    mod lexer {
        pub fn between(text: &str, tokens: Vec<String>) -> Vec<String> {
            match text.bytes().next() {
                None => tokens,
                Some(b' ') => between(&text[1..], tokens),
                Some(_) => word(text, String::new(), tokens),
            }
        }
        fn word(text: &str, mut token: String, mut tokens: Vec<String>) -> Vec<String> {
            match text.chars().next() {
                Some(letter) if is_part(letter) => { token.push(letter); word(&text[1..], token, tokens) }
                _ => { tokens.push(token); between(text, tokens) }
            }
        }
        fn is_part(letter: char) -> bool { letter != ' ' }
    }
}

jumps! { several_cycles_and_a_bystander: (many::up(DEEP), many::alone(DEEP), many::Unit.down(DEEP)) => (8, 0, 0);
    #[tailrec]
    mod many {
        pub fn up(n: u64) -> u64 { if n == 0 { 1 + left(super::DEEP) } else { down(n - 1) } }
        fn down(n: u64) -> u64 { if n == 0 { left(0) } else { up(n - 1) } }
        fn left(n: u64) -> u64 { if n == 0 { seven() } else { right(n - 1) } }
        fn right(n: u64) -> u64 { left(n) }
        fn seven() -> u64 { 7 }
        pub fn alone(n: u64) -> u64 { if n == 0 { 0 } else { alone(n - 1) } }
        pub struct Unit;
        impl Unit {
            pub fn down(&self, n: u64) -> u64 { if n == 0 { 0 } else { self.down(n - 1) } }
        }
    }
}

jumps! { lifetimes_in_results: (trim::spaces(&format!("{}x", " \t".repeat(50_000))), trim::tabs(0, "\ty")) => ("x", "y");
    #[tailrec]
    mod trim {
        pub fn spaces(text: &str) -> &str {
            match text.strip_prefix(' ') { Some(rest) => tabs(0, rest), None => text }
        }
        pub fn tabs<'t>(_depth: u8, text: &'t str) -> &'t str {
            match text.strip_prefix('\t') { Some(rest) => spaces(rest), None => text }
        }
    }
}

jumps! { generics_under_other_names: alternate::keep(0..DEEP, Vec::new()).len() => 50_000;
    #[tailrec]
    mod alternate {
        pub fn keep<I: Iterator>(mut items: I, mut kept: Vec<I::Item>) -> Vec<I::Item> {
            let Some(item) = items.next() else { return kept };
            kept.push(item);
            skip(kept, items)
        }
        fn skip<J>(kept: Vec<J::Item>, mut items: J) -> Vec<J::Item> where J: Iterator {
            items.next();
            keep(items, kept)
        }
    }
}

jumps! { impl_trait_parameters: { let mut calls = 0; visit::ping(DEEP, &mut || calls += 1); calls } => DEEP;
    #[tailrec]
    mod visit {
        pub fn ping(n: u64, each: &mut impl FnMut()) { if n > 0 { pong(each, n) } }
        fn pong(each: &mut impl FnMut(), n: u64) { each(); ping(n - 1, each) }
    }
}

jumps! { const_members: (const { parity::even(1001) }, parity::even(DEEP)) => (false, true);
    #[tailrec]
    mod parity {
        pub const fn even(n: u64) -> bool { n == 0 || odd(n - 1) }
        const fn odd(n: u64) -> bool { n != 0 && even(n - 1) }
    }
}

jumps! { async_members: block_on(parity::even(DEEP, "name")) => true;
    #[tailrec]
    mod parity {
        pub async fn even(n: u64, name: &str) -> bool {
            tco_macro_tests::yield_now().await;
            n == 0 || Box::pin(odd(n - 1, name)).await
        }
        async fn odd(n: u64, name: &str) -> bool { n != 0 && even(n - 1, name).await }
    }
}

jumps! { unsafe_members: unsafe { scan::low([vec![1; 100_000], vec![0]].concat().as_ptr(), 0) } => DEEP;
    #[tailrec]
    mod scan {
        pub unsafe fn low(at: *const u8, n: u64) -> u64 {
            if unsafe { *at } == 0 { n } else { unsafe { high(at.add(1), n + 1) } }
        }
        unsafe extern "C" fn high(at: *const u8, n: u64) -> u64 { unsafe { low(at, n) } }
    }
}

jumps! { members_that_never_return: record(|| forever::ping(DEEP)) => ["panicked"];
    #[tailrec]
    mod forever {
        pub fn ping(n: u64) -> ! { pong(n.checked_sub(1).unwrap_or_else(super::fail)) }
        fn pong(n: u64) -> ! { ping(n); }
    }
}

jumps! { results_that_are_spelled_differently: fallible::ping(DEEP) => Err(());
    #[tailrec]
    mod fallible {
        type Outcome = Result<u64, ()>;
        pub fn ping(n: u64) -> Outcome { pong(n.checked_sub(1).ok_or(())?) }
        fn pong(n: u64) -> Result<u64, ()> { ping(n) }
    }
}

jumps! { members_keep_their_items_to_themselves: items::ping(DEEP, 0) => 3 * DEEP;
    #[tailrec]
    mod items {
        const STEP: u64 = 2;
        pub fn ping(n: u64, sum: u64) -> u64 {
            const STEP: u64 = 1;
            if n == 0 { sum } else { pong(n - 1, sum + STEP) }
        }
        fn pong(n: u64, sum: u64) -> u64 { ping(n, sum + STEP) }
    }
}

jumps! { a_parameter_of_one_member_hides_no_function_from_another: scoped::ping(DEEP, 1) => 5;
    #[tailrec]
    mod scoped {
        fn size() -> u64 { 5 }
        pub fn ping(n: u64, size: u64) -> u64 { if n == 0 { size } else { pong(n - 1) } }
        fn pong(n: u64) -> u64 { ping(n, size()) }
    }
}

jumps! { members_stay_function_pointers: [table::ping, table::pong].map(|entry: fn(u64) -> u8| entry(DEEP)) => [1, 2];
    #[tailrec]
    mod table {
        pub fn ping(n: u64) -> u8 { if n == 0 { 1 } else { pong(n - 1) } }
        pub fn pong(n: u64) -> u8 { if n == 0 { 2 } else { ping(n - 1) } }
    }
}

jumps! { a_marked_call_inside_a_cycle: nested::outer(DEEP) => 1;
    #[tailrec]
    mod nested {
        pub fn outer(n: u64) -> u64 { if n == 0 { 0 } else { inner(n) } }
        fn inner(n: u64) -> u64 { if n == 1 { 1 + tco_macro::on_stack!(outer(0)) } else { outer(n - 1) } }
    }
}
