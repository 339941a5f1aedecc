//! Solution 6: on the module, the attribute sees the whole cycle.

use tco_macro::tailrec;

#[tailrec]
mod balance {
    pub fn credit(entries: &[i64], total: i64) -> i64 {
        let [first, rest @ ..] = entries else { return total };
        debit(rest, total + first)
    }

    fn debit(entries: &[i64], total: i64) -> i64 {
        let [first, rest @ ..] = entries else { return total };
        credit(rest, total - first)
    }
}

fn main() {
    assert_eq!(balance::credit(&[5, 3].repeat(500_000), 0), 1_000_000);
    println!("solved");
}
