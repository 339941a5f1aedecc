//! Three deep recursions on a 64 KiB stack, and what happens to one without `#[tailrec]`.
//!
//! This file stands alone: it needs only the crates `tco-macro` and `num-bigint`.

use num_bigint::BigUint;
use std::process::Command;
use std::{env, io, thread};
use tco_macro::tailrec;

const STACK_KIB: usize = 64;
const WITHOUT_ATTRIBUTE: &str = "--without-attribute";

#[tailrec]
fn sum(n: u64, total: u64) -> u64 {
    if n == 0 { total } else { sum(n - 1, total + n) }
}

fn plain_sum(n: u64, total: u64) -> u64 {
    if n == 0 { total } else { plain_sum(n - 1, total + n) }
}

#[tailrec]
fn gcd(a: u64, b: u64) -> u64 {
    if a == b {
        a
    } else if a > b {
        gcd(a - b, b)
    } else {
        gcd(a, b - a)
    }
}

#[tailrec]
fn factorial(n: u32, product: BigUint) -> BigUint {
    if n == 0 { product } else { factorial(n - 1, product * n) }
}

fn main() -> io::Result<()> {
    if env::args().any(|argument| argument == WITHOUT_ATTRIBUTE) {
        return on_small_stack(|| println!("{}", plain_sum(1_000_000, 0)));
    }

    println!("With #[tailrec], on a {STACK_KIB} KiB stack:");
    on_small_stack(|| {
        println!("  sum of 1 to 1000000 = {}", sum(1_000_000, 0));
        println!("  gcd(540000001, 2) by subtraction = {}", gcd(540_000_001, 2));
        let digits = factorial(100_000, BigUint::from(1_u8)).to_string().len();
        println!("  digits of 100000! = {digits}");
    })?;

    // An overflow aborts the whole process, so a child takes the fall.
    println!("Without it, in a child process:");
    let child = Command::new(env::current_exe()?).arg(WITHOUT_ATTRIBUTE).output()?;
    if child.status.success() {
        println!("  the same sum survived: this time the optimiser made the loop");
    } else if String::from_utf8_lossy(&child.stderr).contains("overflowed its stack") {
        println!("  the same sum overflowed its stack");
    } else {
        println!("  the same sum ended with {}", child.status);
    }
    Ok(())
}

fn on_small_stack(job: fn()) -> io::Result<()> {
    let thread = thread::Builder::new().stack_size(STACK_KIB * 1024).spawn(job)?;
    thread.join().map_err(|_| io::Error::other("the job panicked"))
}
