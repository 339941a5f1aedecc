// error: the destructor of `self`
// error: the destructor of `text`

use tco_macro::tailrec;

struct Name(String);

impl Name {
    #[tailrec]
    fn shorten(self) -> usize {
        if self.0.is_empty() { 0 } else { Name(self.0[1..].to_owned()).shorten() }
    }
}

#[tailrec]
async fn shorten(text: String) {
    if !text.is_empty() {
        Box::pin(shorten(text[1..].to_owned())).await
    }
}

fn main() {
    Name(String::new()).shorten();
    drop(shorten(String::new()));
}
