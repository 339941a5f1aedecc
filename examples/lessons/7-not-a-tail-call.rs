//! Lesson 7: when the work after a call cannot be moved in front of it.

use examples::stack;
use tco_macro::{on_stack, tailrec};

/// Nodes name their children by index, so that dropping a deep tree does not recurse either.
struct Node {
    value: u64,
    left: Option<usize>,
    right: Option<usize>,
}

/// Only the calls to the left take a frame.
#[tailrec]
fn sum(tree: &[Node], at: Option<usize>, total: u64) -> u64 {
    let Some(index) = at else { return total };
    let node = &tree[index];
    let total = on_stack!(sum(tree, node.left, total + node.value));
    sum(tree, node.right, total)
}

/// `waiting` holds what the frames held: the subtrees that are still to be visited.
#[tailrec]
fn sum_with_list(tree: &[Node], mut waiting: Vec<usize>, total: u64) -> u64 {
    let Some(index) = waiting.pop() else { return total };
    let node = &tree[index];
    waiting.extend(node.right);
    waiting.extend(node.left);
    sum_with_list(tree, waiting, total + node.value)
}

enum Side {
    Left,
    Right,
}

/// A tree of the values 1 to `depth`, with every child on one side.
fn leaning(side: Side, depth: usize) -> Vec<Node> {
    let node = |n| {
        let child = (n < depth).then_some(n);
        match side {
            Side::Left => Node { value: n as u64, left: child, right: None },
            Side::Right => Node { value: n as u64, left: None, right: child },
        }
    };
    (1..=depth).map(node).collect()
}

fn main() {
    println!("A tree walk makes two calls, and only one can be last. Mark the other with");
    println!("`on_stack!(..)`: it stays an ordinary call. On a 64 KiB stack:\n");
    stack::small(|| {
        println!(
            "  1000000 deep to the right = {}",
            sum(&leaning(Side::Right, 1_000_000), Some(0), 0)
        );
        println!("  100 deep to the left = {}", sum(&leaning(Side::Left, 100), Some(0), 0));
    });

    println!("\nA tree that is deep to the left would still overflow. When the input decides the");
    println!("depth, keep the waiting work in an explicit stack, a `Vec` on the heap:\n");
    stack::small(|| {
        let tree = leaning(Side::Left, 1_000_000);
        println!("  1000000 deep to the left = {}", sum_with_list(&tree, vec![0], 0));
    });
}
