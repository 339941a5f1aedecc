//! A function `walk` that varies in its receiver, in where a namesake lives, and in what an argument
//! borrows. A namesake logs that it was reached, so a jump that takes its place changes the log.

use crate::case::Contract::{self, Accept, Either, Reject};
use crate::case::{Case, tail_call};
use crate::template::{Pick, braced, substitute};
use fastrand::Rng;

const PROGRAM: &str = "\
pub struct Node { id: u32, tag: Loud, items: Items, next: Option<$link> }

#[derive(Clone, Copy)]
pub struct Items;

pub struct Smart(Box<Node>);

impl std::ops::Deref for Smart {
    type Target = Node;
    fn deref(&self) -> &Node { &self.0 }
}

impl std::ops::DerefMut for Smart {
    fn deref_mut(&mut self) -> &mut Node { &mut self.0 }
}

static STATIC: u32 = 5;

fn chain(id: u32) -> Node {
    Node { id, tag: loud(), items: Items, next: (id > 0).then(|| $linked) }
}

$namesake

$home

pub fn drive() {
    explore(|| finish($path($first, &STATIC, 0)));
}";

const SIGNATURE: &str = "fn walk($receiver, seen: $pointer, count: u32) -> u32";

/// How the nodes of the chain point at each other: the type, and an expression of it.
type Link = (&'static str, &'static str);

const BOX: Link = ("Box<Node>", "Box::new(chain(id - 1))");
const RC: Link = ("Rc<Node>", "Rc::new(chain(id - 1))");
const PIN: Link = ("Pin<Box<Node>>", "Box::pin(chain(id - 1))");
const SMART: Link = ("Smart", "Smart(Box::new(chain(id - 1)))");

/// A way to the next receiver: statements, the expression, and what the contract makes of it.
type Route = (&'static str, &'static str, Contract);

struct Receiver {
    declaration: &'static str,
    /// The receiver of the driver's call.
    first: &'static str,
    links: &'static [Link],
    /// Routes to a value of the receiver's own type, which suit any syntax of call.
    exact: &'static [Route],
    /// Routes that leave the rest to method lookup.
    adjusted: &'static [Route],
}

const RECEIVERS: &[Receiver] = &[
    Receiver {
        declaration: "&self",
        first: "&chain(4)",
        links: &[BOX, RC, PIN, SMART],
        exact: &[
            ("", "self", Accept),
            ("", "self.next.as_deref().unwrap()", Accept),
            ("let Some(next) = &self.next else { return 0 };", "(&**next)", Accept),
            ("let node = ManuallyDrop::new(chain(3));", "(&*node)", Reject),
        ],
        adjusted: &[
            ("", "(*self)", Accept),
            ("", "(&self)", Accept),
            ("", "self.next.as_ref().unwrap()", Accept),
            ("let Some(next) = &self.next else { return 0 };", "next", Accept),
            ("let Some(next) = &self.next else { return 0 };", "(**next)", Accept),
            ("", "chain(3)", Reject),
        ],
    },
    Receiver {
        declaration: "&mut self",
        first: "&mut chain(4)",
        links: &[BOX, PIN, SMART],
        exact: &[
            ("", "self", Accept),
            ("self.id += 1;", "(&mut *self)", Accept),
            ("", "self.next.as_deref_mut().unwrap()", Accept),
        ],
        adjusted: &[
            ("", "self.next.as_mut().unwrap()", Accept),
            ("let Some(next) = &mut self.next else { return 0 };", "next", Accept),
            ("let mut node = ManuallyDrop::new(chain(3));", "node", Reject),
        ],
    },
    Receiver {
        declaration: "self",
        first: "chain(4)",
        links: &[BOX],
        exact: &[
            ("", "self", Accept),
            ("", "(Node { id: 9, ..self })", Accept),
            ("", "chain(3)", Accept),
            ("drop(self);", "chain(3)", Accept),
            ("drop(self.tag);", "(*self.next.unwrap())", Accept),
        ],
        adjusted: &[
            ("", "Box::new(self)", Accept),
            ("", "self.next.unwrap()", Accept),
            ("drop(self.tag); let Some(next) = self.next else { return 0 };", "next", Accept),
        ],
    },
    Receiver {
        declaration: "self: Box<Self>",
        first: "Box::new(chain(4))",
        links: &[BOX],
        exact: &[
            ("", "self", Accept),
            ("", "self.next.unwrap()", Accept),
            ("drop(self.tag);", "self.next.unwrap()", Accept),
        ],
        adjusted: &[("let Node { next, tag, .. } = *self; drop(tag);", "next.unwrap()", Accept)],
    },
    Receiver {
        declaration: "self: Rc<Self>",
        first: "Rc::new(chain(4))",
        links: &[RC],
        exact: &[
            ("", "self", Accept),
            ("", "Rc::clone(&self)", Accept),
            ("", "self.next.clone().unwrap()", Accept),
        ],
        adjusted: &[("let next = self.next.clone().unwrap(); drop(self);", "next", Accept)],
    },
    Receiver {
        declaration: "self: Pin<&mut Self>",
        first: "Pin::new(&mut chain(4))",
        links: &[PIN],
        exact: &[
            ("", "self", Accept),
            ("", "self.get_mut().next.as_mut().unwrap().as_mut()", Accept),
        ],
        adjusted: &[("let mut pin = self;", "pin.as_mut()", Reject)],
    },
];

/// What the argument `seen` may be. `local` and `count` are part of the frame.
const BORROWS: &[(&str, Contract)] = &[
    ("seen", Accept),
    ("&*seen", Accept),
    ("&STATIC", Accept),
    ("&7", Accept),
    ("outer", Accept),
    ("std::convert::identity(seen)", Accept),
    ("&local", Reject),
    ("&count", Reject),
    ("&(count + 1)", Reject),
    ("inner", Reject),
    ("std::cmp::max(seen, &local)", Reject),
];

/// The same, where `seen` is a raw pointer and the borrow checker is no help.
const POINTERS: &[(&str, Contract)] = &[
    ("seen", Accept),
    ("&STATIC", Accept),
    ("&raw const STATIC", Accept),
    ("&local", Reject),
    ("&raw const local", Reject),
    ("&count as *const u32", Reject),
    ("std::ptr::addr_of!(count)", Reject),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Namesake {
    Nowhere,
    OnField,
    /// An inherent method, while ours belongs to a trait.
    Inherent,
    /// A method of a trait for the given type, while ours is inherent.
    InTrait(&'static str),
    OnSmartPointer,
    /// A statement that gives the bare name a meaning of its own.
    InBody(&'static str),
}

const NAMESAKES: &[Namesake] = &[
    Namesake::Nowhere,
    Namesake::Nowhere,
    Namesake::OnField,
    Namesake::OnField,
    Namesake::Inherent,
    Namesake::Inherent,
    Namesake::InTrait("Node"),
    Namesake::InTrait("&Node"),
    Namesake::InTrait("$link"),
    Namesake::OnSmartPointer,
    Namesake::InBody("let walk = |_: (), _: $pointer, count: u32| namesake(count);"),
    Namesake::InBody("fn walk(_: (), _: $pointer, count: u32) -> u32 { namesake(count) }"),
    Namesake::InBody("use elsewhere::walk;"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Inherent,
    Trait,
    /// A free function, whose first parameter stands in for `self`.
    Free,
}

struct Walk {
    receiver: &'static Receiver,
    namesake: Namesake,
    home: Home,
    borrows: &'static [(&'static str, Contract)],
}

pub fn generate(rng: &mut Rng) -> Case {
    let receiver = &RECEIVERS[rng.pick(&[0, 0, 0, 1, 1, 2, 3, 4, 5])];
    let namesake = rng.pick(NAMESAKES);
    let home = match namesake {
        Namesake::Inherent => Home::Trait,
        Namesake::InTrait(_) => Home::Inherent,
        Namesake::InBody(_) => rng.pick(&[Home::Free, Home::Free, Home::Inherent]),
        _ => rng.pick(&[Home::Inherent, Home::Inherent, Home::Trait]),
    };
    let (pointer, read, borrows) = if rng.one_in(6) {
        ("*const u32", "unsafe { *seen }", POINTERS)
    } else {
        ("&u32", "*seen", BORROWS)
    };
    let (link, linked) = match namesake {
        Namesake::OnSmartPointer if receiver.links.contains(&SMART) => SMART,
        _ => rng.pick(receiver.links),
    };

    let walk = Walk { receiver, namesake, home, borrows };
    let (body, contract) = walk.body(rng);
    let (items, path) = walk.items(rng, &body);
    let program = substitute(PROGRAM, &[("namesake", &walk.namesake_items(rng)), ("home", &items)]);
    let fillings = [
        ("link", link),
        ("linked", linked),
        ("pointer", pointer),
        ("read", read),
        ("path", path),
        ("first", receiver.first),
    ];
    Case { template: substitute(&program, &fillings), contract }
}

impl Walk {
    fn body(&self, rng: &mut Rng) -> (String, Contract) {
        let mut lines = vec![
            "if enter(self.id + $read + count) { return count; }".to_owned(),
            "let local = count + 10;\nlet (inner, outer) = (&local, seen);".to_owned(),
        ];
        lines.extend(self.namesake_call(rng));
        let (early, early_contract) = self.call(rng);
        let (last, last_contract) = self.call(rng);
        lines.push(format!("if flip() {} else {}", braced(&early), braced(&last)));

        let contract = match self.namesake {
            Namesake::Nowhere | Namesake::OnField => early_contract.max(last_contract),
            Namesake::InBody(_) => early_contract.max(last_contract).max(Either),
            // Only the compiler knows which calls reach the namesake, where anything goes.
            Namesake::Inherent | Namesake::InTrait(_) | Namesake::OnSmartPointer => Either,
        };
        (braced(&lines), contract)
    }

    fn call(&self, rng: &mut Rng) -> (Vec<String>, Contract) {
        let paths: &[&str] = match self.home {
            Home::Inherent => &["Self::walk", "Node::walk", "<Node>::walk"],
            Home::Trait if self.namesake == Namesake::Inherent => &[],
            Home::Trait => &["Self::walk", "Node::walk"],
            Home::Free => &["walk"],
        };
        let path = rng.choice(paths).filter(|_| self.home == Home::Free || rng.one_in(4));
        let is_exact = path.is_some() || rng.bool();
        let routes = if is_exact { self.receiver.exact } else { self.receiver.adjusted };
        let (setup, target, route) = mostly_accepted(rng, routes, |route| route.2);
        let (seen, borrow) = mostly_accepted(rng, self.borrows, |borrow| borrow.1);

        let call = match path {
            Some(path) => format!("{path}({target}, {seen}, count + 1)"),
            None => format!("{target}.walk({seen}, count + 1)"),
        };
        let (result, position) = match rng.usize(..24) {
            0 => (format!("1 + {call}"), Reject),
            1..8 => (format!("return {};", tail_call(&call)), Accept),
            _ => (tail_call(&call), Accept),
        };
        (vec![setup.to_owned(), result], route.max(borrow).max(position))
    }

    /// A call that plainly reaches the namesake, and so may borrow the frame or leave work to do.
    fn namesake_call(&self, rng: &mut Rng) -> Option<String> {
        let (declaration, call) = match self.namesake {
            Namesake::OnField => ("", "self.items.walk(&local, count)"),
            Namesake::InBody(declaration) => (declaration, "walk((), &local, count)"),
            _ => return None,
        };
        let form = rng.pick(&["return $call;", "return 1 + $call;", "note($call);"]);
        let statement = substitute(form, &[("call", call)]);
        Some(format!("if flip() {}", braced(&[declaration.to_owned(), statement])))
    }

    fn namesake_items(&self, rng: &mut Rng) -> String {
        let method = |receiver| format!("{} {{ namesake(count) }}", signature(receiver));
        let shared = method("&self");
        match self.namesake {
            Namesake::Nowhere => String::new(),
            Namesake::OnField => format!("impl Items {{ {shared} }}"),
            Namesake::OnSmartPointer => format!("impl Smart {{ {shared} }}"),
            Namesake::Inherent => {
                let receiver = rng.pick(&["&self", self.receiver.declaration]);
                format!("impl Node {{ {} }}", method(receiver))
            }
            Namesake::InTrait(ty) => {
                format!("trait Other {{ {shared} }}\nimpl Other for {ty} {{}}")
            }
            Namesake::InBody(_) => "mod elsewhere {
    pub fn walk(_: (), _: $pointer, count: u32) -> u32 { crate::support::namesake(count) }
}"
            .to_owned(),
        }
    }

    /// The items that define the function, and the path by which the driver calls it.
    fn items(&self, rng: &mut Rng, body: &str) -> (String, &'static str) {
        let signature = signature(self.receiver.declaration);
        let function = format!("{signature} {body}");
        let (on_impl, on_method) =
            rng.pick(&[("", "$tailrec\n"), ("", "$tailrec\n"), ("$tailrec\n", "")]);
        let block = braced(&[format!("{on_method}{function}")]);
        match self.home {
            Home::Inherent => (format!("{on_impl}impl Node {block}"), "Node::walk"),
            Home::Trait => (
                format!("trait Walk {{ {signature}; }}\n\n{on_impl}impl Walk for Node {block}"),
                "<Node as Walk>::walk",
            ),
            Home::Free => (format!("$tailrec\n{}", without_self(&function)), "walk"),
        }
    }
}

fn signature(receiver: &str) -> String {
    substitute(SIGNATURE, &[("receiver", receiver)])
}

fn without_self(method: &str) -> String {
    method
        .replace("walk(&self, seen:", "walk(self: &Self, seen:")
        .replace("walk(&mut self, seen:", "walk(self: &mut Self, seen:")
        .replace("walk(self, seen:", "walk(self: Self, seen:")
        .replace("self", "this")
        .replace("Self", "Node")
}

/// A function has several such choices, and one that must be rejected hides all the others.
fn mostly_accepted<T: Copy>(rng: &mut Rng, choices: &[T], contract: fn(&T) -> Contract) -> T {
    loop {
        let choice = rng.pick(choices);
        if contract(&choice) == Accept || rng.one_in(6) {
            return choice;
        }
    }
}
