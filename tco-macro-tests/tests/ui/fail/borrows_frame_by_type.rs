// error: borrows `next`
// error: borrows `self`

use tco_macro::tailrec;

#[derive(Clone, Copy)]
pub struct Counter(u64);

impl Counter {
    #[tailrec]
    pub fn down(&self) -> u64 {
        if self.0 == 0 {
            return 0;
        }
        let next = Counter(self.0 - 1);
        next.down()
    }

    #[tailrec]
    pub fn compare(self, last: &u64) -> u64 {
        if self.0 == 0 { *last } else { Counter(self.0 - 1).compare(&self.0) }
    }
}

fn main() {}
