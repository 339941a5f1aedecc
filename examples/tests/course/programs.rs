use crate::{results, run};

#[test]
fn the_main_job_finishes_where_plain_recursion_overflows() {
    let expected = [
        "sum of 1 to 1000000 = 500000500000",
        "gcd(540000001, 2) by subtraction = 1",
        "digits of 100000! = 456574",
        "the same sum overflowed its stack",
    ];
    assert_eq!(results("main-job"), expected);
}

#[test]
fn the_interpreter_agrees_with_a_loop_after_a_hundred_million_steps() {
    let hash = (1..25_000_000_u64).rev().fold(0, |hash, n| (hash * 31 + n) % 1_000_003);
    let expected = format!("100000000 steps on a 64 KiB stack, with the result {hash}\n");
    assert_eq!(run("interpreter"), expected);
}
