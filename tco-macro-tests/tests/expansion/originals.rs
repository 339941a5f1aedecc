// The items that `mutation.rs` starts from. They are only parsed, and share names so that a piece
// of one means something in another.

const fn f(n: u64, mut a: u64) -> u64 {
    a += 1;
    if n == 0 { a } else if n % 2 == 0 { f(n - 1, a) } else { return f(a, n) }
}

fn f<'a, T: Clone, const N: usize>((a, _): (T, u8), n: &'a [T; N], g: impl Fn(T) -> T) -> T {
    'a: loop {
        let [x, ..] = n else { break 'a f::<T, N>((a, 0), n, g) };
        while let Some(x) = g(x.clone()).next() && x > 0 {
            continue 'a;
        }
        for x in 0..N {
            return f((g(a), x as u8), n, g);
        }
    }
}

fn f(a: Pair, n: Option<Box<Pair>>) -> Result<(), String> {
    let Pair { x, g: ref n2, .. } = a;
    let g = move |n| x.len() + n;
    match n {
        Some(a) if g(1)? > 0 => f(Pair { x: a.x, ..*a }, None),
        x @ (None | Some(_)) => f(Pair::new(vec![1; 2], &raw const X), x),
    }
}

fn f(&mut self, n: u8) {
    assert!(matches!(self.a, Some(x) if x > n), "{self:?} {}", n);
    log!(n, self.a);
    if let Some(a) = &mut self.a {
        a.f(n);
        return;
    }
    on_stack!(self.f(0));
    Self::f(self, self.x.f(n))
}

pub async unsafe fn f(mut self: Pin<&mut Self>, a: *const u8) -> impl Sized {
    let x;
    (x, _) = async { g().await }.await;
    unsafe { Box::pin(self.f(a.add(x))).await }
}

fn f(#[cfg(a)] a: u8, n: u8) -> ! {
    #![allow(unused)]
    use g::*;
    macro_rules! log {
        () => {};
    }
    fn g() {}
    #[cfg(not(a))]
    let x = const { 1 };
    f(#[cfg(a)] a, n)
}

mod g {
    pub fn f<T>(n: u64, a: &str, x: T) -> &str {
        if n == 0 { a } else { g(x, &a[1..], n) }
    }

    #[inline]
    fn g<'a, U>(x: U, a: &'a str, n: u64) -> &'a str {
        if a.is_empty() { self::f(n - 1, a, x) } else { g(x, a, n) }
    }
}

impl<'a, T> Trait<T> for Pair<'a, T> where T: ?Sized {
    type X = u8;

    fn f(&self, n: u8) -> bool {
        n == 0 || self.a.g(n)
    }

    fn g(&self, n: u8) -> bool {
        n != 0 && <Self as Trait<T>>::f(self, n - 1)
    }
}

impl Pair {
    fn f(self, a: &mut Pair) -> Self {
        match &mut a.x {
            Some(x) => Pair::g(x, self),
            None => self,
        }
    }

    fn g(a: &mut Pair, x: Self) -> Self {
        x.f(a)
    }
}
