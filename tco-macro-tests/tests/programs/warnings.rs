fn fallible() -> Result<(), ()> {
    Ok(())
}

#[deprecated]
fn old() {}

#[cfg_attr(looped, tco_macro::tailrec)]
fn parameters(mut n: u64, unused: u8, (part, mut other): (u8, u8), mut text: &str, Odd: u8) -> u8 {
    if n == 0 { Odd } else { parameters(n - 1, 0, (other, other), &text[1..], Odd) }
}

#[cfg_attr(looped, tco_macro::tailrec)]
fn body(n: u64, mut overwritten: u64) -> u64 {
    let unused = 1;
    let mut step = 1;
    fallible();
    old();
    overwritten = n;
    if overwritten == 0 {
        return 0;
        old();
    }
    overwritten += 1;
    body(n - step, 0)
}

#[cfg_attr(looped, tco_macro::tailrec)]
fn uncalled(n: u64) -> u64 {
    if n == 0 { 0 } else { uncalled(n - 1) }
}

struct Link(Option<Box<Link>>);

impl Link {
    #[cfg_attr(looped, tco_macro::tailrec)]
    fn walk(&mut self, unused: u8) {
        match &mut self.0 {
            Some(next) => next.walk({
                let in_an_argument = 1;
                0
            }),
            None => self.0 = None,
        }
    }

    #[cfg_attr(looped, tco_macro::tailrec)]
    fn pass(mut self, n: u64) -> Self {
        if n == 0 { self } else { self.pass(n - 1) }
    }
}

#[cfg_attr(looped, tco_macro::tailrec)]
mod cycle {
    pub fn ping(mut n: u64, unused: u8) {
        super::fallible();
        if n > 0 {
            pong(n - 1)
        }
    }

    fn pong(n: u64) {
        let local = 0;
        ping(n, 0)
    }

    fn uncalled_ping(n: u64) {
        if n > 0 {
            uncalled_pong(n - 1)
        }
    }

    fn uncalled_pong(n: u64) {
        uncalled_ping(n)
    }
}

fn main() {
    parameters(0, 0, (0, 0), "", 0);
    body(0, 0);
    Link(None).pass(0).walk(0);
    cycle::ping(0, 0);
}
