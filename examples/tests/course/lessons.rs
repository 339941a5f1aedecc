use crate::results;

#[test]
fn each_plain_call_takes_a_frame_and_no_annotated_one_does() {
    let rows = results("lesson-1").split_off(1);
    let frame: usize = rows[1].split(' ').nth(1).unwrap().parse().unwrap();
    assert!(frame > 0);
    let expected: Vec<_> = (0..6).map(|call| format!("{call} {} 0", call * frame)).collect();
    assert_eq!(rows, expected);
}

#[test]
fn tail_positions_run_deep_and_additions_wait() {
    let expected = [
        "if .. { .. } else { f(..) } true",
        "match .. { .. => f(..) } true",
        "return f(..); true",
        ".. || f(..) true",
        "enter sum(3)",
        "enter sum(2)",
        "enter sum(1)",
        "enter sum(0)",
        "add 1 + 0",
        "add 2 + 1",
        "add 3 + 3",
    ];
    assert_eq!(results("lesson-2"), expected);
}

#[test]
fn accumulators_carry_the_result_and_regroup_it() {
    let expected = [
        "multiply(4, 1)",
        "multiply(3, 4)",
        "multiply(2, 12)",
        "multiply(1, 24)",
        "multiply(0, 24)",
        "factorial(4) = 24",
        "sum(1000000) = 500000500000",
        "fibonacci(90) = 2880067194370816120",
        "0.1 + (0.2 + 0.3) = 0.6",
        "(0.1 + 0.2) + 0.3 = 0.6000000000000001",
    ];
    assert_eq!(results("lesson-3"), expected);
}

#[test]
fn guards_close_in_reverse_unless_they_end_before_the_call() {
    let nested = "open 3 open 2 open 1 close 1 close 2 close 3";
    let in_turn = "open 3 close 3 open 2 close 2 open 1 close 1";
    assert_eq!(results("lesson-4"), [nested, in_turn, in_turn]);
}

#[test]
fn only_the_attribute_keeps_a_debug_build_flat() {
    let expected = [
        "simple tail call grows",
        "after lending a local grows",
        "the same, with #[tailrec] stays flat",
    ];
    assert_eq!(results("lesson-5"), expected);
}

#[test]
fn cycles_run_deep() {
    let expected = [
        "is_even(1000000) = true",
        "is_odd(1000000) = false",
        r#"12 pears, "99 problems", 30 plums = 42"#,
        "the same, 100000 times over = 4200000",
    ];
    assert_eq!(results("lesson-6"), expected);
}

#[test]
fn an_explicit_stack_takes_the_tree_that_on_stack_cannot() {
    let expected = [
        "1000000 deep to the right = 500000500000",
        "100 deep to the left = 5050",
        "1000000 deep to the left = 500000500000",
    ];
    assert_eq!(results("lesson-7"), expected);
}
