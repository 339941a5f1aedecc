fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn shadowed(items: &[u64], total: u64) -> u64 {
    match items {
        [] => total,
        [first, items @ ..] => shadowed(items, total + first),
    }
}

fn patterns((a, b): (u64, u64), _: u8, n: u32) -> u64 {
    if n == 0 {
        return a;
    }
    patterns((b, a + b), 0, n - 1)
}

fn ignores(_spare: u8, n: u32) -> u32 {
    if n == 0 { 1 } else { ignores(7, n - 1) }
}

fn swaps(first: &str, second: &str, n: u32) -> usize {
    if n == 0 { first.len() } else { swaps(second, first, n - 1) }
}

fn all_even(items: &[u32]) -> bool {
    items.is_empty() || (items[0] % 2 == 0 && all_even(&items[1..]))
}

fn from_inner_loop(n: u32, seen: u32) -> u32 {
    for divisor in 2..n {
        if n % divisor == 0 {
            return from_inner_loop(n / divisor, seen + 1);
        }
    }
    seen
}

fn from_break(n: u32) -> u32 {
    'again: {
        if n > 10 {
            break 'again from_break(n - 7);
        }
        n
    }
}

fn unit(n: u32, out: &mut Vec<u32>) {
    if n > 0 {
        out.push(n);
        unit(n - 1, out);
    }
}

fn unit_with_return(n: u32, out: &mut String) {
    if n % 2 == 1 {
        out.push('o');
        unit_with_return(n - 1, out);
        return;
    }
    match n {
        0 => out.push('.'),
        _ => unit_with_return(n / 2, out),
    }
}

fn tries(words: &[&str], total: i32) -> Result<i32, std::num::ParseIntError> {
    let Some((word, rest)) = words.split_first() else { return Ok(total) };
    tries(rest, total + word.parse::<i32>()?)
}

fn generic<T: Clone, F: Fn(T) -> T>(value: T, step: F, n: u8) -> T {
    if n == 0 { value } else { generic(step(value), step, n - 1) }
}

const fn constant<T>(a: T, b: T, n: u8) -> (T, T) {
    if n == 0 { (a, b) } else { constant(b, a, n - 1) }
}

fn owned(mut text: String, n: u8) -> String {
    text.push('x');
    match n {
        0 => text,
        200 => unreachable!("{text}"),
        _ => owned(text, n - 1),
    }
}

fn two_phase(items: &mut [u32], n: usize) -> usize {
    if n == 0 { items.len() } else { two_phase(&mut items[1..], n - 1) }
}

fn ackermann(m: u64, n: u64) -> u64 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, on_stack!(ackermann(m, n - 1))),
    }
}

async fn awaits(n: u32, total: u32) -> u32 {
    if n == 0 { total } else { Box::pin(awaits(n - 1, total + n)).await }
}

fn größe(länge: u32, r#in: u32) -> u32 {
    if länge == 0 { r#in } else { größe(länge / 2, r#in + 1) }
}

fn continues(n: u64, then: Box<dyn FnOnce(u64) -> u64>) -> u64 {
    if n == 0 { then(1) } else { continues(n - 1, Box::new(move |r| then(r.pow(2) + n))) }
}

fn takes_closure(n: u8, trim: fn(&str) -> &str) -> usize {
    if n == 0 { trim(" a ").len() } else { takes_closure(n - 1, |text| text.trim()) }
}

fn coerces_inside(n: u8, shown: Option<&dyn std::fmt::Debug>) -> String {
    if n == 0 { format!("{shown:?}") } else { coerces_inside(n - 1, Some(&7)) }
}

fn in_labelled_block(n: u8) -> u8 {
    'unused: {
        if n < 5 { n } else { in_labelled_block(n - 5) }
    }
}

type Unit = ();

fn aliases_unit(n: u8) -> Unit {
    if n > 0 {
        return aliases_unit(n - 1);
    }
    println!("done");
}

fn has_alternatives(n: u8) -> u8 {
    #[cfg(all())]
    {
        if n < 5 { n } else { has_alternatives(n - 5) }
    }
    #[cfg(any())]
    {
        has_alternatives(n)
    }
}

fn has_conditional_jump(n: u8) {
    assert!(n > 0);
    #[cfg(any())]
    has_conditional_jump(n - 1);
}

fn has_thread_local(n: u8) -> u8 {
    thread_local!(static LAST: u8 = 3);
    if n == 0 { LAST.with(|last| *last) } else { has_thread_local(n - 1) }
}

#[track_caller]
fn is_tracked(n: u8) -> u32 {
    if n == 0 { std::panic::Location::caller().column() } else { is_tracked(n - 1) }
}

fn main() {
    println!("{} {}", continues(3, Box::new(|r| r)), takes_closure(2, |text| text));
    println!("{} {} {}", coerces_inside(1, None), in_labelled_block(13), has_alternatives(13));
    println!("{:?} {:?}", aliases_unit(2), has_conditional_jump(1));
    println!("{} {}", is_tracked(0) == is_tracked(0), has_thread_local(2));
    let (mut numbers, mut text) = (Vec::new(), String::new());
    unit(4, &mut numbers);
    unit_with_return(11, &mut text);
    println!("{numbers:?} {text}");
    println!("{} {} {}", gcd(1071, 462), shadowed(&[1, 2, 3], 0), patterns((0, 1), 0, 20));
    println!("{} {} {}", swaps("a", "bcd", 3), all_even(&[2, 4]), all_even(&[2, 3]));
    println!("{} {}", from_inner_loop(360, 0), from_break(100));
    println!("{:?} {:?}", tries(&["1", "2"], 0), tries(&["1", "x"], 0));
    println!("{} {:?} {}", generic(1, |n| n * 3, 4), constant('a', 'b', 3), owned(text, 2));
    println!("{} {} {}", two_phase(&mut [0; 9], 4), ackermann(2, 3), größe(1000, 0));
    println!("{}", ignores(0, 3));
    let mut context = std::task::Context::from_waker(std::task::Waker::noop());
    println!("{:?}", std::pin::pin!(awaits(5, 0)).poll(&mut context));
}
