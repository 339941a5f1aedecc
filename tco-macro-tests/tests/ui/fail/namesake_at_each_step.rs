// error: method lookup finds another method of this name first
// error: multiple applicable items in scope

use tco_macro::tailrec;

pub struct Link<'a>(Option<&'a mut Box<Link<'a>>>);

pub trait Others: Sized {
    fn shared(&self) {}
    fn exclusive(&mut self) {}
}

// Lookup gets to these after the `&mut` itself, and before the `Box`.
impl Others for &mut Box<Link<'_>> {}

pub trait OnTheTarget: Sized {
    fn by_value(self) {}
    fn by_reference(&self) {}
}

impl OnTheTarget for Link<'_> {}

impl Link<'_> {
    #[tailrec]
    pub fn shared(&mut self) {
        if let Some(next) = self.0.take() {
            next.shared()
        }
    }

    #[tailrec]
    pub fn exclusive(&mut self) {
        if let Some(mut next) = self.0.take() {
            next.exclusive()
        }
    }

    #[tailrec]
    pub fn by_value(&self) {
        if let Some(next) = &self.0 {
            next.by_value()
        }
    }

    #[tailrec]
    pub fn by_reference(&mut self) {
        if let Some(next) = self.0.take() {
            next.by_reference()
        }
    }
}

fn main() {}
