// error: it is in an `async` block
// error: it is in an `async` block
// error: it is in an `async` block

use tco_macro::tailrec;

use async_trait::async_trait;

#[async_trait]
trait Down {
    async fn down(&self, n: u8);
}

#[async_trait]
#[tailrec]
impl Down for u8 {
    async fn down(&self, n: u8) {
        if n > 0 {
            self.down(n - 1).await
        }
    }
}

#[tailrec]
#[async_trait]
impl Down for u16 {
    async fn down(&self, n: u8) {
        if n > 0 {
            self.down(n - 1).await
        }
    }
}

#[async_trait]
impl Down for u32 {
    #[tailrec]
    async fn down(&self, n: u8) {
        if n > 0 {
            self.down(n - 1).await
        }
    }
}

fn main() {}
