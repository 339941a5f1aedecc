struct Loud(u32);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn with_result(n: u32) -> u32 {
    if n > 0 {
        return with_result(n - 1);
    }
    let local = Loud(1);
    Loud(2).0 + local.0
}

fn without_result(n: u32) {
    let local = Loud(3);
    if n > 0 {
        drop(local);
        return without_result(n - 1);
    }
    drop(Loud(4).0)
}

fn main() {
    println!("{} {:?}", with_result(2), without_result(2));
}
