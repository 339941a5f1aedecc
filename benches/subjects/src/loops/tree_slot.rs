//! A tree insert that walks a `&mut` from link to link.

use super::tree::{Link, Node};
use super::{Bench, SIZES};

with_each_attribute! {
    fn insert(link: &mut super::Link, key: isize) {
        match link {
            None => *link = Some(super::Node::leaf(key)),
            Some(node) => {
                if key < node.key {
                    insert(&mut node.left, key)
                } else if key > node.key {
                    insert(&mut node.right, key)
                } else {
                    node.count += 1
                }
            }
        }
    }
}

fn by_hand(mut link: &mut Link, key: isize) {
    while let Some(node) = link {
        if key < node.key {
            link = &mut node.left;
        } else if key > node.key {
            link = &mut node.right;
        } else {
            node.count += 1;
            return;
        }
    }
    *link = Some(Node::leaf(key));
}

#[tailcall::tailcall]
fn with_tailcall(link: &mut Link, key: isize) {
    match link {
        None => {
            *link = Some(Node::leaf(key));
            return;
        }
        Some(node) => {
            if key < node.key {
                tailcall::call! { with_tailcall(&mut node.left, key) }
            } else if key > node.key {
                tailcall::call! { with_tailcall(&mut node.right, key) }
            } else {
                node.count += 1;
                return;
            }
        }
    }
}

pub fn run(bench: &Bench) {
    let variants = variants!(insert as fn(&mut Link, isize));
    for (size, depth) in SIZES {
        bench.compare(&format!("tree-slot/{size}"), &variants, |insert, clock| {
            let mut root = Some(Node::zigzag(depth));
            measure!(clock, insert(&mut root, 0));
            root
        });
    }
}
