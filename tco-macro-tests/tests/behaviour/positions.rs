//! Every tail position, and the control flow around one.

use tco_macro::tailrec;
use tco_macro_tests::{DEEP, on_small_stack};

#[test]
fn either_branch() {
    #[tailrec]
    fn steps(n: u64, taken: u64) -> u64 {
        if n % 2 == 1 {
            steps(n - 1, taken + 1)
        } else if n > 0 {
            steps(n - 2, taken + 2)
        } else {
            taken
        }
    }
    on_small_stack(|| assert_eq!(steps(DEEP, 0), DEEP));
}

#[test]
fn arms_with_guards_and_bindings() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        match n {
            small @ (0 | 3) => small,
            odd if odd % 2 == 1 => down(odd - 2),
            even => down(even - 1),
        }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 3));
}

#[test]
fn return_inside_an_operand() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        3 + u64::max(4, if n > 0 { return down(n - 1) } else { 0 })
    }
    on_small_stack(|| assert_eq!(down(DEEP), 7));
}

#[test]
fn return_inside_the_arguments_of_a_tail_call() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        down(match n {
            0 => return 1,
            2.. => return down(n - 2),
            _ => 0,
        })
    }
    on_small_stack(|| assert_eq!(down(DEEP), 1));
}

#[test]
fn return_in_a_condition_and_a_guard() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        if n % 2 == 1 && return down(n - 1) {}
        match n {
            _ if n > 0 && return down(n - 1) => 1,
            _ => 0,
        }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn return_inside_a_standard_macro() {
    #[tailrec]
    fn down(n: u64) -> String {
        format!("{}", if n > 0 { return down(n - 1) } else { n })
    }
    on_small_stack(|| assert_eq!(down(DEEP), "0"));
}

#[test]
fn right_of_lazy_operators() {
    #[tailrec]
    fn all_even(items: &[u8]) -> bool {
        items.is_empty() || (items[0] % 2 == 0 && all_even(&items[1..]))
    }
    on_small_stack(|| assert_eq!((all_even(&vec![2; 100_000]), all_even(&[2, 3])), (true, false)));
}

#[test]
fn break_values() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        'block: {
            if n % 3 == 1 {
                break 'block down(n - 1);
            }
            'outer: loop {
                for _ in 0..n % 3 {
                    break 'outer down(n - 1);
                }
                break if n == 0 { 0 } else { down(n - 1) };
            }
        }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn the_users_loops_keep_their_exits() {
    #[tailrec]
    fn count(n: u64, mut seen: u64) -> u64 {
        'again: for round in 0..5 {
            while n > 0 {
                match round {
                    0 | 1 => {
                        seen += 1;
                        continue 'again;
                    }
                    2 => break,
                    _ => return count(n - 1, seen),
                }
            }
        }
        seen
    }
    on_small_stack(|| assert_eq!(count(DEEP, 0), 2 * DEEP));
}

#[test]
fn continue_inside_an_argument() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        for step in 0..2 {
            return down(if step == 0 {
                continue;
            } else if n == 0 {
                break;
            } else {
                n - step
            });
        }
        n
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn let_else() {
    #[tailrec]
    fn last(items: &[u8]) -> Option<u8> {
        let [only] = items else { return last(items.get(1..)?) };
        Some(*only)
    }
    on_small_stack(|| assert_eq!(last(&vec![7; 100_000]), Some(7)));
}

#[test]
fn question_mark_converts_the_error() {
    #[tailrec]
    fn total(
        words: &mut dyn Iterator<Item = &str>,
        sum: u32,
    ) -> Result<u32, Box<dyn std::error::Error>> {
        let Some(word) = words.next() else { return Ok(sum) };
        total(words, sum + word.parse::<u32>()?)
    }
    on_small_stack(|| {
        assert!(total(&mut std::iter::repeat_n("1", 100_000).chain(["x"]), 0).is_err())
    });
}

#[test]
fn unit_statements() {
    #[tailrec]
    fn tick(n: u64, seen: &mut u64) {
        *seen += 1;
        if n % 4 == 1 {
            tick(n - 1, seen);
            return;
        }
        match n % 4 {
            2 => {
                tick(n - 1, seen);
            }
            3 => tick(n - 1, seen),
            _ => {
                if n > 0 {
                    tick(n - 1, seen);
                }
            }
        };
    }
    on_small_stack(|| {
        let mut seen = 0;
        tick(DEEP, &mut seen);
        assert_eq!(seen, DEEP + 1);
    });
}

#[test]
fn unit_call_before_a_break_or_an_item() {
    #[tailrec]
    fn tick(n: &mut u64) -> () {
        while *n % 2 == 1 {
            *n -= STEP;
            tick(n);
            return;
        }
        loop {
            if *n > 0 {
                *n -= STEP;
                tick(n);
            }
            break;
        }
        const STEP: u64 = 1;
    }
    on_small_stack(|| {
        let mut n = DEEP;
        tick(&mut n);
        assert_eq!(n, 0);
    });
}

#[test]
fn parentheses_and_blocks() {
    #[tailrec]
    #[allow(unused_parens, unused_braces)]
    #[rustfmt::skip]
    fn down(n: u64) -> u64 {
        if n == 0 { 0 } else { ({ { ((down)(n - 1)) } }) }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn a_closure_keeps_its_own_return() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        let less = |n: u64| {
            return n - 1;
        };
        fn is_done(n: u64) -> bool {
            return n == 0;
        }
        if is_done(n) { 0 } else { down(less(n)) }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn one_annotated_function_inside_another() {
    #[tailrec]
    fn outer(n: u64) -> u64 {
        #[tailrec]
        fn inner(n: u64, sum: u64) -> u64 {
            if n == 0 { sum } else { inner(n - 1, sum + 1) }
        }
        if n == 0 { inner(DEEP, 0) } else { outer(n - 1) }
    }
    on_small_stack(|| assert_eq!(outer(DEEP), DEEP));
}

#[test]
fn base_cases_coerce_to_the_result() {
    #[tailrec]
    fn show(n: u64) -> Box<dyn std::fmt::Display> {
        match n {
            0 => Box::new("zero"),
            u64::MAX => Box::new(1.5),
            _ => show(n - 1),
        }
    }
    on_small_stack(|| assert_eq!(show(DEEP).to_string(), "zero"));
}

#[test]
fn a_body_that_is_only_a_loop() {
    #[tailrec]
    fn down(mut n: u64) -> u64 {
        loop {
            n -= 1;
            if n == 0 {
                return 0;
            }
            if n % 2 == 0 {
                return down(n);
            }
        }
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}

#[test]
fn let_chain() {
    #[tailrec]
    fn down(n: Option<u64>) -> u64 {
        if let Some(n) = n
            && n > 0
            && let next = n.checked_sub(1)
        {
            down(next)
        } else {
            0
        }
    }
    on_small_stack(|| assert_eq!(down(Some(DEEP)), 0));
}

#[test]
fn return_from_a_loop_over_an_array() {
    #[tailrec]
    fn down(n: u64) -> u64 {
        for step in [3, 1] {
            if n >= step {
                return down(n - step);
            }
        }
        n
    }
    on_small_stack(|| assert_eq!(down(DEEP), 0));
}
