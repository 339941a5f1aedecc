//! A search with two self-calls, and parameters that are passed on unchanged.

use super::Bench;

with_each_attribute! {
    fn search(items: &[u32], key: u32, low: usize, high: usize) -> Option<usize> {
        if low == high {
            return None;
        }
        let middle = low + (high - low) / 2;
        if items[middle] < key {
            search(items, key, middle + 1, high)
        } else if items[middle] > key {
            search(items, key, low, middle)
        } else {
            Some(middle)
        }
    }
}

fn by_hand(items: &[u32], key: u32, mut low: usize, mut high: usize) -> Option<usize> {
    while low != high {
        let middle = low + (high - low) / 2;
        if items[middle] < key {
            low = middle + 1;
        } else if items[middle] > key {
            high = middle;
        } else {
            return Some(middle);
        }
    }
    None
}

#[tailcall::tailcall]
fn with_tailcall(items: &[u32], key: u32, low: usize, high: usize) -> Option<usize> {
    if low == high {
        return None;
    }
    let middle = low + (high - low) / 2;
    if items[middle] < key {
        tailcall::call! { with_tailcall(items, key, middle + 1, high) }
    } else if items[middle] > key {
        tailcall::call! { with_tailcall(items, key, low, middle) }
    } else {
        Some(middle)
    }
}

pub fn run(bench: &Bench) {
    let variants = variants!(search as fn(&[u32], u32, usize, usize) -> Option<usize>);
    for (size, levels) in [("small", 4), ("large", 18)] {
        let items: Vec<u32> = (0..(1 << levels) - 1).collect();
        let (items, length) = (items.as_slice(), items.len());
        // A third of the way along, the search turns left and right in turn, down to a leaf.
        let key = items[length / 3] & !1;
        bench.compare(&format!("binary-search/{size}"), &variants, |search, clock| {
            measure!(clock, search(items, key, 0, length))
        });
    }
}
