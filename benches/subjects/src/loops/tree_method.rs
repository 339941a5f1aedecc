//! A tree insert as a method on the child, which needs the lifetime cast. tailcall has no way.

use super::tree::Node;
use super::{Bench, SIZES};

macro_rules! insert_method {
    ($(#[$attribute:meta])? $insert:ident) => {
        $(#[$attribute])?
        pub fn $insert(&mut self, key: isize) {
            if key == self.key {
                self.count += 1;
                return;
            }
            let link = if key < self.key { &mut self.left } else { &mut self.right };
            match link {
                Some(child) => child.$insert(key),
                None => *link = Some(Node::leaf(key)),
            }
        }
    };
}

impl Node {
    insert_method!(recursion);
    insert_method!(
        #[tco_macro::tailrec]
        tailrec
    );
    insert_method!(
        #[stacksafe::stacksafe]
        stacksafe
    );

    fn by_hand(&mut self, key: isize) {
        let mut node = self;
        while key != node.key {
            let link = if key < node.key { &mut node.left } else { &mut node.right };
            match link {
                Some(child) => node = child,
                None => return *link = Some(Node::leaf(key)),
            }
        }
        node.count += 1;
    }
}

pub fn run(bench: &Bench) {
    let variants = [
        ("loop", Node::by_hand as fn(&mut Node, isize)),
        ("tailrec", Node::tailrec),
        ("recursion", Node::recursion),
        ("stacksafe", Node::stacksafe),
    ];
    for (size, depth) in SIZES {
        bench.compare(&format!("tree-method/{size}"), &variants, |insert, clock| {
            let mut root = *Node::zigzag(depth);
            measure!(clock, insert(&mut root, 0));
            root
        });
    }
}
