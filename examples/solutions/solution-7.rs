//! Solution 7: the shorter side is at most half, so the depth is at most the logarithm.

use tco_macro::{on_stack, tailrec};

#[tailrec]
fn quicksort(items: &mut [u32]) {
    if items.len() < 2 {
        return;
    }
    let (left, right) = partition(items);
    let (shorter, longer) = if left.len() < right.len() { (left, right) } else { (right, left) };
    on_stack!(quicksort(shorter));
    quicksort(longer);
}

/// Puts the first item in its place, and returns the items on either side of it.
fn partition(items: &mut [u32]) -> (&mut [u32], &mut [u32]) {
    let mut place = 0;
    for index in 1..items.len() {
        if items[index] < items[0] {
            place += 1;
            items.swap(place, index);
        }
    }
    items.swap(0, place);
    let (left, rest) = items.split_at_mut(place);
    (left, &mut rest[1..])
}

fn main() {
    // Reversed input gives the most uneven partitions.
    let mut items: Vec<u32> = (0..5_000).rev().collect();
    let small_stack = std::thread::Builder::new().stack_size(64 * 1024);
    let sorter = small_stack.spawn(move || {
        quicksort(&mut items);
        items
    });
    assert!(sorter.unwrap().join().unwrap().into_iter().eq(0..5_000));
    println!("solved");
}
