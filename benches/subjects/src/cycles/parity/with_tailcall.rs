use tailcall::tailcall;

#[tailcall]
pub fn is_even(n: u64) -> bool {
    if n == 0 {
        true
    } else {
        tailcall::call! { is_odd(n - 1) }
    }
}

#[tailcall]
fn is_odd(n: u64) -> bool {
    if n == 0 {
        false
    } else {
        tailcall::call! { is_even(n - 1) }
    }
}
