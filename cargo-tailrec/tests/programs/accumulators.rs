fn fact(n: u64) -> u64 {
    if n == 0 { 1 } else { n * fact(n - 1) }
}

fn sum(items: &[i64]) -> i64 {
    match items {
        [] => 0,
        [first, rest @ ..] => first + sum(rest),
    }
}

fn squares(n: u32) -> u32 {
    if n == 0 {
        return 7;
    }
    return 1 + squares(n - 1) + n * n;
}

fn product_of_sums(n: u64) -> u64 {
    match n {
        0 => n + 2,
        99 => panic!("too large"),
        _ => (n + 1) * product_of_sums(n - 1),
    }
}

fn count<T: PartialEq>(items: &[T], wanted: &T) -> usize {
    let Some((first, rest)) = items.split_first() else { return 0 };
    if first == wanted { 1 + count(rest, wanted) } else { count(rest, wanted) }
}

fn largest(items: &[i32]) -> i32 {
    if items.len() == 1 { items[0] } else { largest(&items[1..]).max(items[0]) }
}

fn hash(n: u32) -> u32 {
    if n == 0 { 3 } else { n.wrapping_mul(hash(n - 1)) }
}

fn parity(bits: &[bool]) -> bool {
    if bits.is_empty() { false } else { bits[0] ^ parity(&bits[1..]) }
}

fn power(base: f64, (exponent, acc): (u32, u32)) -> f64 {
    if exponent == acc { 1.0 } else { base * power(base, (exponent - 1, acc)) }
}

fn drains(mut items: Vec<u32>) -> u32 {
    if items.is_empty() { 0 } else { items.pop().unwrap() + drains(items) }
}

struct Node {
    next: Option<Box<Node>>,
}

impl Node {
    fn len(&self) -> usize {
        match &self.next {
            Some(next) => 1 + next.len(),
            None => 1,
        }
    }

    fn digits(n: u64) -> u32 {
        if n < 10 { 1 } else { Self::digits(n / 10) + 1 }
    }
}

fn name_is_taken(n: u32) -> u32 {
    if n == 0 { 5 } else { n + name_is_taken(n - 1) }
}

fn name_is_taken_acc() {}

fn by_reference(items: &[u8]) -> u8 {
    match items {
        [] => 0,
        [first, rest @ ..] => first.wrapping_add(by_reference(rest)).wrapping_add(1),
    }
}

fn fail() -> ! {
    panic!()
}

fn infers(items: &[u32]) -> u32 {
    match items.len() {
        0 => fail(),
        1 | 2 => items.iter().sum(),
        _ => items[0] + infers(&items[1..]),
    }
}

fn highest(items: &[u8]) -> u8 {
    if items.is_empty() { 0 } else { std::cmp::max(items[0], highest(&items[1..])) }
}

fn before_branches(n: u32) -> u32 {
    n * n + if n == 0 { 4 } else { 1 + before_branches(n - 1) }
}

async fn awaits(n: u32) -> u32 {
    if n == 0 { 0 } else { n + Box::pin(awaits(n - 1)).await }
}

struct Stack(Vec<u32>);

impl Stack {
    fn pop(&mut self) -> u32 {
        self.0.pop().unwrap()
    }

    fn popped(&mut self) -> &mut Self {
        self.pop();
        self
    }

    fn empty(&mut self) -> u32 {
        if self.0.is_empty() { 0 } else { self.pop() + self.empty() }
    }

    fn lengths(&mut self) -> usize {
        if self.0.is_empty() { 0 } else { self.0.len() + self.popped().lengths() }
    }
}

impl Node {
    fn height(&self) -> usize {
        1 + match &self.next {
            Some(next) => next.height(),
            None => 0,
        }
    }
}

trait Twice {
    type Count;
    fn twice(&self, n: Self::Count) -> u32;
}

impl Twice for Node {
    type Count = u8;

    fn twice(&self, n: Self::Count) -> u32 {
        if n == 0 { 0 } else { 2 + <Self as Twice>::twice(self, n - 1) }
    }
}

fn main() {
    println!("{} {} {}", name_is_taken(3), by_reference(&[200, 100]), infers(&[1, 2, 3, 4]));
    println!("{} {}", highest(&[3, 9, 2]), before_branches(3));
    println!("{} {}", Stack(vec![1, 2]).empty(), Stack(vec![1, 2, 3]).lengths());
    let mut context = std::task::Context::from_waker(std::task::Waker::noop());
    println!("{:?}", std::pin::pin!(awaits(5)).poll(&mut context));
    for n in 0..12 {
        println!("{} {} {}", fact(n), squares(n as u32), product_of_sums(n));
        println!("{} {}", hash(n as u32 * 2), power(1.5, (n as u32, 0)));
    }
    println!("{} {} {}", sum(&[]), sum(&[3, -4, 9]), count(&['a', 'b', 'a'], &'a'));
    println!("{} {}", largest(&[-7, -2, -5]), parity(&[true, true, true]));
    let list = Node { next: Some(Box::new(Node { next: None })) };
    println!("{} {} {}", list.len(), Node::digits(12345), drains(vec![1, 2, 3]));
    println!("{} {}", list.height(), list.twice(4));
}
