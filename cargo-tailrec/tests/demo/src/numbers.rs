pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn fact(n: u64) -> u64 {
    if n == 0 { 1 } else { n * fact(n - 1) }
}

pub fn fib(n: u64) -> u64 {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

pub fn is_even(n: u64) -> bool {
    n == 0 || is_odd(n - 1)
}

pub fn is_odd(n: u64) -> bool {
    n != 0 && is_even(n - 1)
}
