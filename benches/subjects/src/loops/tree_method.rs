//! A tree insert as a method on the child, which needs the lifetime cast.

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

    /// Another receiver has to be an argument, and then tailcall uses its trampoline.
    #[tailcall::tailcall]
    fn with_tailcall(&mut self, key: isize) {
        if key == self.key {
            self.count += 1
        } else {
            let link = if key < self.key { &mut self.left } else { &mut self.right };
            match link {
                Some(child) => tailcall::call! { Self::with_tailcall(child, key) },
                None => *link = Some(Node::leaf(key)),
            }
        }
    }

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
        ("tailcall", Node::with_tailcall),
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
