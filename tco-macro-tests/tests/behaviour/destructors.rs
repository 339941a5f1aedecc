//! Frames that own nothing at the call, and the order of drops on every other way out.

use std::mem::ManuallyDrop;
use tco_macro_tests::{Loud, fail, note};

fn loud(name: impl std::fmt::Display) -> Loud {
    Loud::new(name)
}

struct Pair {
    left: Loud,
    right: Loud,
    count: u64,
}

fn pair(count: u64) -> Pair {
    Pair { left: loud("left"), right: loud("right"), count }
}

same_events!(dropped_or_scoped_before_the_call, f(2), {
    fn f(n: u64) {
        let first = loud("first");
        {
            let _inner = loud("inner");
        }
        let _ = loud("unbound");
        loud("statement").peek();
        if n > 0 {
            drop(first);
            f(n - 1)
        }
    }
});

same_events!(
    parameters_end_from_right_to_left,
    f(loud("a"), 3, loud("b"), loud("c"), loud("d")),
    {
        fn f(a: Loud, n: u64, b: Loud, c: Loud, d: Loud) {
            let _local = if n == 0 { loud("local") } else { return f(a, n - 1, c, b, d) };
        }
    }
);

same_events!(
    patterns_end_as_parameters_do,
    f((loud("a"), 1), (loud("b"), loud("c")), loud("d")),
    {
        fn f((a, n): (Loud, u64), (b, c): (Loud, Loud), d: Loud) {
            if n > 0 {
                f((d, n - 1), (c, a), b)
            }
        }
    }
);

same_events!(moved_in_every_branch, f(3, loud("first")), {
    fn f(n: u64, value: Loud) {
        match n {
            0 => return,
            1 => drop(value),
            2 => {
                value.spend();
            }
            _ => {
                let _moved = value;
            }
        }
        f(n - 1, loud(n))
    }
});

same_events!(moved_on_the_way_out_of_a_loop, f(2, loud("first")), {
    fn f(n: u64, mut value: Loud) {
        for round in 0..2 {
            drop(value);
            value = loud(round);
        }
        loop {
            if value.peek() == 1 {
                drop(value);
                break;
            }
        }
        if n > 0 {
            f(n - 1, loud(n))
        }
    }
});

same_events!(initialised_only_on_another_path, f(2), {
    fn f(n: u64) -> u64 {
        let late;
        if n > 0 {
            return f(n - 1);
        }
        late = loud("late");
        late.peek()
    }
});

same_events!(consumed_by_a_method_in_an_argument, f(2, loud("first")), {
    fn f(n: u64, value: Loud) {
        if n > 0 {
            f(n - value.spend(), loud(n))
        }
    }
});

same_events!(consumed_by_an_operator, f(2, Sum(loud("first"))), {
    fn f(n: u64, sum: Sum) {
        if n > 0 {
            f(n - 1, sum + n)
        }
    }
    struct Sum(Loud);
    impl std::ops::Add<u64> for Sum {
        type Output = Sum;
        fn add(self, n: u64) -> Sum {
            Sum(loud(n + self.0.spend()))
        }
    }
});

same_events!(consumed_by_a_closure, f(2, loud("first")), {
    fn f(n: u64, value: Loud) {
        let spend = move || value.spend();
        if n > 0 {
            f(n - spend(), loud(n))
        }
    }
});

same_events!(consumed_by_a_for_loop, f(2, vec![loud("a"), loud("b")]), {
    fn f(n: u64, values: Vec<Loud>) {
        for value in values {
            if value.peek() == n {
                break;
            }
        }
        if n > 0 {
            f(n - 1, vec![loud(n), loud("last")])
        }
    }
});

same_events!(every_field_moved, f(pair(2)), {
    fn f(both: Pair) {
        if both.count > 0 {
            f(Pair { left: both.right, right: both.left, count: both.count - 1 })
        }
    }
});

same_events!(struct_update, f(pair(2)), {
    fn f(both: Pair) {
        if both.count > 0 {
            f(Pair { count: both.count - 1, ..both })
        }
    }
});

same_events!(a_pattern_leaves_only_plain_fields, f(2, pair(0)), {
    fn f(n: u64, both: Pair) {
        let Pair { left, right, .. } = both;
        if n > 0 {
            f(n - 1, Pair { left: right, right: left, count: n })
        }
    }
});

same_events!(an_option_that_is_none, f(3, None), {
    fn f(n: u64, slot: Option<Loud>) {
        match slot {
            _ if n == 0 => {}
            None => f(n - 1, Some(loud(n))),
            Some(value) => f(n - value.spend(), None),
        }
    }
});

same_events!(an_option_that_was_taken, f(2, Some(loud("first"))), {
    fn f(n: u64, mut slot: Option<Loud>) {
        let next = slot.take();
        if n > 0 {
            f(n - 1, next)
        }
    }
});

same_events!(a_result_matched_on_both_sides, f(3), {
    fn f(n: u64) -> u64 {
        match if n % 2 == 0 { Ok(loud(n)) } else { Err(n) } {
            Ok(value) if n > 0 => f(n - value.spend()),
            Ok(value) => value.peek(),
            Err(n) => f(n - 1),
        }
    }
});

same_events!(
    an_enum_is_taken_apart,
    f(Tree::Wrap(Box::new(Tree::Pair {
        kept: Box::new(Tree::Leaf(loud("leaf"))),
        other: loud("other")
    }))),
    {
        fn f(tree: Tree) -> u64 {
            match tree {
                Tree::Leaf(value) => value.peek(),
                Tree::Wrap(inner) => f(*inner),
                Tree::Pair { kept, other } => {
                    drop(other);
                    f(*kept)
                }
            }
        }
        enum Tree {
            Leaf(Loud),
            Wrap(Box<Tree>),
            Pair { kept: Box<Tree>, other: Loud },
        }
    }
);

same_events!(
    a_boxed_list_is_consumed,
    f(Some(Box::new(Node {
        value: loud("a"),
        next: Some(Box::new(Node { value: loud("b"), next: None }))
    }))),
    {
        fn f(list: Option<Box<Node>>) {
            if let Some(node) = list {
                node.value.spend();
                f(node.next)
            }
        }
        struct Node {
            value: Loud,
            next: Option<Box<Node>>,
        }
    }
);

same_events!(nothing_to_drop, f(2, Box::new(1), 0..1), {
    fn f(n: u64, boxed: Box<u64>, range: std::ops::Range<u64>) {
        let _kept = ManuallyDrop::new(loud("never"));
        if note(n) > 0 {
            f(n - *boxed, Box::new(1), range.clone())
        }
    }
});

same_events!(a_generic_value_without_a_destructor, f(2, 'x'), {
    fn f<T: Clone + std::fmt::Display>(n: u64, value: T) {
        if n > 0 {
            f(n - 1, note(value.clone()))
        }
    }
});

same_events!(temporaries_of_conditions_and_guards, f(3), {
    fn f(n: u64) {
        if loud("condition").peek() == n {
            return f(0);
        }
        match n {
            _ if loud("guard").peek() < n => f(n - 1),
            _ => {}
        }
    }
});

same_events!(the_scrutinee_of_if_let_ends_before_else, f(2), {
    fn f(n: u64) {
        if let 0 = n * loud(n).peek() {
            note("done");
        } else {
            f(n - 1)
        }
    }
});

same_events!(a_temporary_ends_with_its_block, f(2), {
    fn f(n: u64) {
        if n > 0 {
            f(n - { loud(n).peek() })
        }
    }
});

same_events!(standard_macros_only_borrow, f(2, loud("value")), {
    fn f(n: u64, value: Loud) {
        assert_ne!(value, loud("other"), "{value:?}");
        note(format!("{value:?} {}", loud("argument").peek()));
        if !matches!(loud("matched").peek() * n, 0) {
            f(n - 1, value)
        }
    }
});

same_events!(temporaries_of_the_base_case, f(1, loud("parameter")), {
    fn f(n: u64, value: Loud) -> u64 {
        if n > 0 {
            return f(n - 1, value);
        }
        let _local = loud("local");
        loud("temporary").peek()
    }
});

same_events!(a_panic_in_a_later_argument, f(loud("a"), loud("b"), 1, loud("c")), {
    fn f(a: Loud, b: Loud, n: u64, c: Loud) {
        if n < 9 {
            f(a, b, n.checked_sub(1).unwrap_or_else(fail), c)
        }
    }
});

same_events!(a_division_by_zero_in_a_later_argument, f(loud("a"), 2, loud("b")), {
    fn f(a: Loud, n: u64, b: Loud) {
        if n < 9 {
            f(a, 1 / n, b)
        }
    }
});

same_events!(a_question_mark_in_a_later_argument, f(loud("a"), loud("b"), 1), {
    fn f(a: Loud, b: Loud, n: u64) -> Option<()> {
        let local = loud("local");
        drop(a);
        f(local, b, n.checked_sub(1)?)
    }
});

same_events!(a_panic_in_the_body, f(loud("a"), loud("b"), 1), {
    fn f(a: Loud, b: Loud, n: u64) {
        if n > 0 {
            return f(b, a, n - 1);
        }
        let _local = loud("local");
        fail()
    }
});

same_events!(
    members_of_a_cycle_order_their_own_parameters,
    (pair::ping(loud("a"), loud("b"), 2), pair::ping(loud("a"), loud("b"), 3)),
    {
        mod pair {
            use super::Loud;
            pub fn ping(a: Loud, b: Loud, n: u64) {
                if n > 0 {
                    pong(n - 1, b, a)
                }
            }
            fn pong(n: u64, b: Loud, a: Loud) {
                if n > 0 {
                    ping(a, b, n - 1)
                }
            }
        }
    }
);

same_events!(a_state_is_replaced_and_taken_apart, Machine(State::Start(loud("value"))).step(), {
    impl Machine {
        fn step(&mut self) -> u64 {
            match std::mem::replace(&mut self.0, State::Done) {
                State::Start(value) => {
                    self.0 = State::Wait { value, rounds: 2 };
                    self.step()
                }
                State::Wait { value, rounds: 0 } => value.peek(),
                State::Wait { value, rounds } => {
                    self.0 = State::Wait { value, rounds: rounds - 1 };
                    self.step()
                }
                State::Done => 0,
            }
        }
    }
    struct Machine(State);
    enum State {
        Start(Loud),
        Wait { value: Loud, rounds: u8 },
        Done,
    }
});

same_events!(arrays_and_destructuring_assignment, f(2, [loud("a"), loud("b"), loud("c")]), {
    fn f(n: u64, values: [Loud; 3]) {
        let [mut a, rest @ ..] = values;
        let [mut b, c] = rest;
        (a, b) = (b, a);
        if n > 0 {
            f(n - 1, [c, a, b])
        }
    }
});
