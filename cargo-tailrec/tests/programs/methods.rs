#[derive(Debug)]
struct Tree {
    key: u32,
    left: Option<Box<Tree>>,
    right: Option<Box<Tree>>,
}

impl Tree {
    fn leaf(key: u32) -> Box<Tree> {
        Box::new(Tree { key, left: None, right: None })
    }

    fn insert(&mut self, key: u32) {
        if key < self.key {
            match &mut self.left {
                Some(child) => child.insert(key),
                None => self.left = Some(Tree::leaf(key)),
            }
        } else {
            match &mut self.right {
                Some(child) => child.insert(key),
                None => self.right = Some(Tree::leaf(key)),
            }
        }
    }

    fn least(&self) -> &u32 {
        match &self.left {
            Some(child) => child.least(),
            None => &self.key,
        }
    }

    fn greatest(&self) -> String {
        match &self.right {
            Some(child) => child.greatest(),
            None => format!("{self:?}"),
        }
    }

    fn into_least(self: Box<Self>) -> u32 {
        match self.left {
            Some(child) => child.into_least(),
            None => self.key,
        }
    }

    fn halve(n: u32) -> u32 {
        if n % 2 == 1 { n } else { Self::halve(n / 2) }
    }
}

struct Folder {
    names: Vec<u8>,
    children: Vec<Folder>,
}

impl Folder {
    fn len(&self) -> usize {
        if self.children.is_empty() { self.names.len() } else { self.children[0].len() }
    }
}

struct Odd(std::ops::Range<u32>);

impl Iterator for Odd {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let n = self.0.next()?;
        if n % 2 == 1 { Some(n) } else { self.next() }
    }
}

struct Countdown(u8);

impl Countdown {
    fn poll(mut self: std::pin::Pin<&mut Self>, polls: u8) -> u8 {
        if self.0 == 0 {
            return polls;
        }
        self.0 -= 1;
        self.as_mut().poll(polls + 1)
    }
}

fn main() {
    println!("{}", std::pin::pin!(Countdown(3)).poll(0));
    let mut tree = Tree::leaf(5);
    [3, 8, 1, 4, 9].into_iter().for_each(|key| tree.insert(key));
    println!("{tree:?} {} {} {}", tree.least(), tree.greatest(), Tree::halve(48));
    println!("{}", tree.into_least());
    let inner = Folder { names: vec![1, 2, 3], children: Vec::new() };
    println!("{}", Folder { names: Vec::new(), children: vec![inner] }.len());
    println!("{:?}", Odd(0..8).collect::<Vec<_>>());
}
