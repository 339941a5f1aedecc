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

fn main() {
    last_temporary(2, (Loud("a"), Loud("b")), Loud("c"));
    captured_field(1, (Loud("a"), Loud("b")));
    pair::ping(2, Loud("held"));
    let mut link = Link(None);
    println!("{} {}", link.grow(0), link.grow(0));
}
