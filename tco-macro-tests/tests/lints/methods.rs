//! Methods, on `self` and on other receivers.

#![forbid(unsafe_code)]

use std::ops::Range;
use tco_macro::tailrec;

#[derive(Debug, Default)]
struct List {
    items: Vec<u8>,
    next: Option<Box<Self>>,
}

impl List {
    #[tailrec]
    fn len(&self) -> usize {
        match &self.next {
            Some(next) if self.items.len() != 1 => next.len(),
            _ => self.items.len(),
        }
    }

    #[tailrec]
    fn append(&mut self, items: Vec<u8>) {
        match &mut self.next {
            Some(next) => next.append(items),
            None => self.next = Some(Box::new(Self { items, next: None })),
        }
    }

    #[tailrec]
    fn describe(&self) -> String {
        match &self.next {
            Some(next) => next.describe(),
            None => format!("{self:?}"),
        }
    }

    #[tailrec]
    fn find<F: Fn(&[u8]) -> bool>(&self, is_wanted: F) -> Option<&Self> {
        if is_wanted(&self.items) { Some(self) } else { self.next.as_ref()?.find(is_wanted) }
    }

    #[tailrec]
    fn into_last(self) -> Vec<u8> {
        let Some(next) = self.next else { return self.items };
        drop(self.items);
        next.into_last()
    }

    #[tailrec]
    fn nest(depth: u8, inner: Self) -> Self {
        if depth == 0 {
            return inner;
        }
        Self::nest(depth - 1, Self { items: Vec::new(), next: Some(Box::new(inner)) })
    }
}

struct Odd(Range<u8>);

impl Iterator for Odd {
    type Item = u8;

    #[tailrec]
    fn next(&mut self) -> Option<u8> {
        let item = self.0.next()?;
        if item % 2 == 1 { Some(item) } else { self.next() }
    }
}

#[test]
fn each_gives_its_result() {
    let mut list = List::nest(2, List::default());
    list.append(vec![1, 2]);
    assert_eq!(list.len(), 2, "a look-alike");
    assert_eq!(list.describe(), "List { items: [1, 2], next: None }", "`self` in a macro");
    assert!(list.find(|items| items.len() == 2).is_some(), "generics");
    assert_eq!(list.into_last(), [1, 2], "`self` by value");
    assert_eq!(Odd(0..4).sum::<u8>(), 4, "a trait");
}
