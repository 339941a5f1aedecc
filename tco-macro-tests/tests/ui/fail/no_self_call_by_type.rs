// error: this function has no self-call

use tco_macro::tailrec;

struct Stack(Vec<u8>);

impl Stack {
    #[tailrec]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

fn main() {
    Stack(Vec::new()).len();
}
