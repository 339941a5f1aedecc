struct Loud(&'static str);

impl Loud {
    fn zero(&self) -> u32 {
        0
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

#[cfg_attr(looped, tco_macro::tailrec)]
fn last_temporary(n: u32, (a, b): (Loud, Loud), c: Loud) -> u32 {
    if n > 0 {
        return last_temporary(n - 1, (b, c), a);
    }
    let _local = Loud("local");
    Loud("temporary").zero()
}

#[cfg_attr(looped, tco_macro::tailrec)]
fn captured_field(n: u32, pair: (Loud, Loud)) {
    if n > 0 {
        return captured_field(n - 1, (pair.1, pair.0));
    }
    let first = move || pair.0.zero();
    drop(first);
    println!("after the closure");
}

struct Link(Option<Box<Link>>);

impl Link {
    #[cfg_attr(looped, tco_macro::tailrec)]
    fn grow(&mut self, n: u32) -> u32 {
        match &mut self.0 {
            Some(next) => next.grow(n + 1),
            None => {
                self.0 = Some(Box::new(Link(None)));
                n
            }
        }
    }
}

#[cfg_attr(looped, tco_macro::tailrec)]
mod pair {
    use super::Loud;

    pub fn ping(n: u32, held: Loud) -> u32 {
        pong(held, n)
    }

    fn pong(held: Loud, n: u32) -> u32 {
        if n > 0 {
            return ping(n - 1, held);
        }
        let _local = Loud("local");
        Loud("temporary").zero()
    }
}

impl Loud {
    fn make(&self, name: &'static str) -> Loud {
        Loud(name)
    }

    fn nothing(&self) -> Option<u32> {
        None
    }

    #[cfg_attr(looped, tco_macro::tailrec(drop_early))]
    fn leaves(&self, other: &Loud, _a: Loud, n: u32) -> Option<u32> {
        match n {
            0 => other.leaves(self, Loud("t0").make("a"), Loud("t1").nothing()?),
            1 => return other.leaves(self, Loud("t0").make("a"), None?),
            _ => { other.leaves(self, Loud("t0").make("a"), Loud("t1").nothing()?) }
        }
    }
}

#[cfg_attr(looped, tco_macro::tailrec(drop_early))]
fn leaves(_a: Loud, _b: Loud, n: u32) -> Option<u32> {
    match n {
        0 => leaves(Loud("t0").make("a"), Loud("t1").make("b"), Loud("t2").nothing()?),
        1 => return leaves(Loud("t0").make("a"), Loud("t1").make("b"), Loud("t2").nothing()?),
        _ => {
            let _local = Loud("local");
            leaves(Loud("t0").make("a"), Loud("t1").make("b"), Loud("t2").nothing()?)
        }
    }
}

#[cfg_attr(looped, tco_macro::tailrec(drop_early))]
fn leaves_lazily(_a: Loud, n: u32) -> bool {
    n == 0 && leaves_lazily(Loud("a"), match Loud("t").nothing() { Some(n) => n, None => return false })
}

fn main() {
    for n in 0..3 {
        leaves(Loud("first"), Loud("second"), n);
        Loud("self").leaves(&Loud("other"), Loud("first"), n);
    }
    leaves_lazily(Loud("first"), 0);
    last_temporary(2, (Loud("a"), Loud("b")), Loud("c"));
    captured_field(1, (Loud("a"), Loud("b")));
    pair::ping(2, Loud("held"));
    let mut link = Link(None);
    println!("{} {}", link.grow(0), link.grow(0));
}
