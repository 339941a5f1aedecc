//! Walks with a `&mut` that borrow-check as recursion and not as a plain loop.

#![forbid(unsafe_code)]

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, on_small_stack};

struct Tree<K> {
    key: K,
    left: Option<Box<Tree<K>>>,
    right: Option<Box<Tree<K>>>,
}

impl<K: Ord> Tree<K> {
    fn leaf(key: K) -> Option<Box<Self>> {
        Some(Box::new(Tree { key, left: None, right: None }))
    }

    #[tailrec]
    fn insert(&mut self, key: K) -> bool {
        match key.cmp(&self.key) {
            Ordering::Equal => return false,
            Ordering::Less => match &mut self.left {
                Some(left) => return left.insert(key),
                None => self.left = Self::leaf(key),
            },
            Ordering::Greater => match self.right {
                Some(ref mut right) => return right.insert(key),
                None => self.right = Self::leaf(key),
            },
        }
        true
    }

    #[tailrec]
    fn push(&mut self, key: K) {
        if let Some(right) = self.right.as_mut() {
            right.push(key);
        } else {
            self.right = Self::leaf(key);
        }
    }

    fn height(&self) -> u64 {
        std::iter::successors(Some(self), |tree| tree.right.as_deref()).count() as u64
    }
}

/// The keys below `DEEP`, each to the right of the last. Leaked, since dropping it would recurse.
fn spine() -> &'static mut Tree<u64> {
    let above = |right, key| Some(Box::new(Tree { key, left: None, right }));
    Box::leak((0..DEEP).rev().fold(None, above).unwrap())
}

#[test]
fn tree_insert() {
    on_small_stack(|| {
        let tree = spine();
        assert_eq!((tree.insert(DEEP), tree.insert(DEEP), tree.height()), (true, false, DEEP + 1));
    });
}

#[test]
fn as_mut() {
    on_small_stack(|| {
        let tree = spine();
        tree.push(0);
        assert_eq!(tree.height(), DEEP + 1);
    });
}

#[test]
fn a_guard() {
    #[tailrec]
    fn cut(tree: &mut Tree<u64>, limit: u64) {
        match &mut tree.right {
            Some(right) if right.key < limit => cut(right, limit),
            _ => tree.right = None,
        }
    }
    on_small_stack(|| {
        let tree = spine();
        cut(tree, DEEP - 5);
        assert_eq!(tree.height(), DEEP - 5);
    });
}

#[test]
fn a_slot_is_returned() {
    #[tailrec]
    fn end<K>(slot: &mut Option<Box<Tree<K>>>) -> &mut Option<Box<Tree<K>>> {
        match slot {
            Some(tree) => end(&mut tree.right),
            None => slot,
        }
    }
    on_small_stack(|| {
        let tree = spine();
        *end(&mut tree.right) = Tree::leaf(0);
        assert_eq!(tree.height(), DEEP + 1);
    });
}

#[test]
fn a_reference_inside_an_option() {
    #[tailrec]
    fn graft(tree: Option<&mut Tree<u64>>) {
        let Some(tree) = tree else { return };
        match tree.right.as_deref_mut() {
            Some(right) => graft(Some(right)),
            None => tree.right = Tree::leaf(0),
        }
    }
    on_small_stack(|| {
        let tree = spine();
        graft(Some(tree));
        assert_eq!(tree.height(), DEEP + 1);
    });
}

#[test]
fn two_walks_and_an_output() {
    #[tailrec]
    fn zip(a: &mut Tree<u64>, b: &mut Tree<u64>, seen: &mut Vec<u64>) {
        seen.push(a.key);
        match (&mut a.right, &mut b.right) {
            (Some(a), Some(b)) => zip(a, b, seen),
            _ => a.right = Tree::leaf(b.key),
        }
    }
    on_small_stack(|| {
        let (a, b, mut seen) = (spine(), spine(), Vec::new());
        zip(a, b, &mut seen);
        assert_eq!((seen.len() as u64, a.height()), (DEEP, DEEP + 1));
    });
}

#[test]
fn a_trie_with_get_mut() {
    #[derive(Default)]
    struct Trie {
        count: u32,
        children: HashMap<u8, Trie>,
    }
    impl Trie {
        #[tailrec]
        fn add(&mut self, word: &[u8]) -> u32 {
            let [first, rest @ ..] = word else {
                self.count += 1;
                return self.count;
            };
            if let Some(child) = self.children.get_mut(first) {
                return child.add(rest);
            }
            self.children.insert(*first, Trie::default());
            self.add(word)
        }
    }
    on_small_stack(|| {
        let (trie, word) = (Box::leak(Box::<Trie>::default()), vec![1; 10_000]);
        assert_eq!((trie.add(&word), trie.add(&word)), (1, 2));
    });
}

#[test]
fn a_trie_with_entry() {
    #[derive(Default)]
    struct Trie(BTreeMap<char, Trie>);
    impl Trie {
        #[tailrec]
        fn reach(&mut self, mut word: impl Iterator<Item = char>) -> &mut Self {
            match word.next() {
                Some(letter) => self.0.entry(letter).or_default().reach(word),
                None => self,
            }
        }
    }
    on_small_stack(|| {
        assert_eq!(
            Box::leak(Box::<Trie>::default()).reach(std::iter::repeat_n('a', 10_000)).0.len(),
            0
        )
    });
}

#[test]
fn an_enum_is_overwritten() {
    #[derive(Debug)]
    enum List {
        Nil,
        Cons(Box<List>),
    }
    impl List {
        #[tailrec]
        fn grow(&mut self, n: u64) -> u64 {
            match self {
                List::Cons(rest) => rest.grow(n + 1),
                List::Nil => {
                    assert_eq!(format!("{self:?}"), "Nil");
                    *self = List::Cons(Box::new(List::Nil));
                    n
                }
            }
        }
    }
    on_small_stack(|| {
        let list =
            Box::leak(Box::new((0..DEEP).fold(List::Nil, |rest, _| List::Cons(Box::new(rest)))));
        assert_eq!((list.grow(0), list.grow(0)), (DEEP, DEEP + 1));
    });
}

#[test]
fn a_cycle() {
    #[tailrec]
    mod walk {
        use super::Tree;
        pub fn even(tree: &mut Tree<u64>) {
            match &mut tree.right {
                Some(right) => odd(right, 1),
                None => tree.right = Tree::leaf(0),
            }
        }
        fn odd(tree: &mut Tree<u64>, key: u64) {
            match &mut tree.right {
                Some(right) => even(right),
                None => tree.right = Tree::leaf(key),
            }
        }
    }
    on_small_stack(|| {
        let tree = spine();
        walk::even(tree);
        assert_eq!(tree.height(), DEEP + 1);
    });
}

#[test]
fn a_reference_behind_an_alias() {
    type Cursor<'a> = &'a mut Tree<u64>;
    #[tailrec]
    fn graft(tree: Cursor<'_>) {
        match &mut tree.right {
            Some(right) => graft(right),
            None => tree.right = Tree::leaf(0),
        }
    }
    on_small_stack(|| {
        let tree = spine();
        graft(tree);
        assert_eq!(tree.height(), DEEP + 1);
    });
}
