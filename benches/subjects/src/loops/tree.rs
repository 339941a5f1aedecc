//! A search tree that counts its keys.

pub type Link = Option<Box<Node>>;

#[derive(Hash)]
pub struct Node {
    pub key: isize,
    pub count: usize,
    pub left: Link,
    pub right: Link,
}

impl Node {
    pub fn leaf(key: isize) -> Box<Node> {
        Box::new(Node { key, count: 1, left: None, right: None })
    }

    /// A tree in which key 0 lies `depth` alternating turns down. Inserting that key again
    /// allocates nothing, so the allocator stays out of the count.
    pub fn zigzag(depth: usize) -> Box<Node> {
        (1..=depth as isize).fold(Node::leaf(0), |below, level| {
            let mut node = Node::leaf(if level % 2 == 0 { level } else { -level });
            *(if node.key > 0 { &mut node.left } else { &mut node.right }) = Some(below);
            node
        })
    }
}
