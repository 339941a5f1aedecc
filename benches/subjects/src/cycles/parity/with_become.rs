pub fn is_even(n: u64) -> bool {
    if n == 0 { true } else { become is_odd(n - 1) }
}

fn is_odd(n: u64) -> bool {
    if n == 0 { false } else { become is_even(n - 1) }
}
