//! Walks of a `&mut` down a structure. Most borrow-check as recursion but not as a plain loop, so
//! they rest on the attribute's lifetime cast, and they free nodes on the way to expose a bad one.

use crate::case::{Case, Contract, tail_call};
use crate::template::{Pick, braced, expand, substitute};
use fastrand::Rng;

const PROGRAM: &str = "\
#[derive(Debug, Default)]
pub struct Node {
    key: u32,
    left: Option<Box<Node>>,
    right: Option<Box<Node>>,
    children: std::collections::BTreeMap<u32, Node>,
}

fn grown(key: u32, depth: u32) -> Node {
    let child = |turn| (depth > 0 && (key + turn) % 5 != 0).then(|| grown(key * 3 + turn, depth - 1));
    Node {
        key,
        left: child(0).map(Box::new),
        right: child(1).map(Box::new),
        children: (1..3).filter_map(|turn| Some((turn, child(turn)?))).collect(),
    }
}

$function

pub fn drive() {
    let mut root = grown(1, 3);
    let mut trail = Vec::<u32>::new();
    for key in $keys {
        finish($path(&mut root, key$first));
    }
    println!(\"{root:?} {trail:?}\");
}";

/// Steps through `$slot`, an `Option<Box<Node>>`. `$call` goes on from `next`, and `$stop` does not.
const SLOT_STEPS: &[&str] = &[
    "match &mut $slot { Some(next) => $call, None => $stop }",
    "match $slot { Some(ref mut next) => $call, None => $stop }",
    "match $slot.as_mut() { Some(next) => $call, None => $stop }",
    "match $slot.as_deref_mut() { Some(next) => $call, _ => $stop }",
    "match &mut $slot { Some(next) if next.key % 4 != key % 4 => $call, _ => $stop }",
    "if let Some(next) = &mut $slot { $call } else $stop",
    "if let Some(next) = $slot.as_mut() { return $call; }\n$stop",
    "if let Some(next) = &mut $slot { if next.key != key { return $call; } }\n$stop",
    "let Some(next) = &mut $slot else { return $stop };\n$call",
    "for next in $slot.iter_mut() { return $call; }\n$stop",
];

const TRIE_STEPS: &[&str] = &[
    "match $this.children.get_mut(&(key % 3)) { Some(next) => $call, None => $stop }",
    "if let Some(next) = $this.children.get_mut(&(key % 3)) { return $call; }\n$stop",
    "for next in $this.children.values_mut() { if next.key % 2 == key % 2 { return $call; } }\n$stop",
    "if key == 0 { return $stop; }\nlet next = $this.children.entry(key % 3).or_default();\n$call",
];

/// A step that must be rejected: after the jump, `next` would point into a frame that has ended.
const STEP_INTO_FRAME: &str = "\
if key == 0 { return $stop; }
let mut local = ManuallyDrop::new(Node::default());
let next = &mut *local;
$call";

/// What happens at the end of a walk.
const EDITS: &[&str] = &[
    "$slot = Some(Box::new(grown(key, 1)));",
    "$slot = Some(Box::new(Node { key, left: $slot.take(), ..Node::default() }));",
    "$slot = None;",
    "$this.children.insert(key % 3, grown(key, 1));",
    "$this.children.clear();",
    "*$this = grown(key, 2);",
];

/// What happens at each node on the way.
const VISITS: &[&str] = &[
    "",
    "$this.key += 1;",
    "std::mem::swap(&mut $this.left, &mut $this.right);",
    "if key % 7 == 0 { $this.right = None; }",
];

/// A further parameter.
#[derive(Clone, Copy)]
struct Luggage {
    parameter: &'static str,
    first: &'static str,
    visit: &'static str,
    next: &'static str,
}

const LUGGAGE: &[Luggage] = &[
    Luggage { parameter: "", first: "", visit: "", next: "" },
    Luggage {
        parameter: ", value: Loud",
        first: ", loud()",
        visit: "value.peek();",
        next: ", value",
    },
    Luggage {
        parameter: ", trail: &mut Vec<u32>",
        first: ", &mut trail",
        visit: "trail.push($this.key);",
        next: ", trail",
    },
    // This one borrows from the node that the walk leaves.
    Luggage {
        parameter: ", above: &mut u32",
        first: ", &mut 0",
        visit: "*above += 1;",
        next: ", &mut $this.key",
    },
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Unit,
    Number,
    /// It keeps the node borrowed, so not even recursion can edit the node at the end.
    Borrow,
}

#[derive(Clone, Copy)]
enum Home {
    Method,
    Free,
}

struct Walk {
    home: Home,
    output: Output,
    luggage: Luggage,
}

pub fn generate(rng: &mut Rng) -> Case {
    let home = rng.pick(&[Home::Method, Home::Method, Home::Free]);
    let output = rng.pick(&[Output::Unit, Output::Unit, Output::Number, Output::Borrow]);
    let walk = Walk { home, output, luggage: rng.pick(LUGGAGE) };

    let (descent, contract) = walk.descent(rng);
    let enter = "enter($this.key);".to_owned();
    let visit = format!("{} {}", rng.pick(VISITS), walk.luggage.visit);
    let function = walk.function(&braced(&[enter, visit, descent]));

    let (this, path) = match home {
        Home::Method => ("self", "Node::walk"),
        Home::Free => ("node", "walk"),
    };
    let keys: Vec<_> = (0..12).map(|_| rng.u32(..200)).collect();
    let fillings = [
        ("function", &*substitute(&function, &[("this", this)])),
        ("keys", &format!("{keys:?}")),
        ("path", path),
        ("first", walk.luggage.first),
    ];
    Case { template: substitute(PROGRAM, &fillings), contract }
}

impl Walk {
    fn descent(&self, rng: &mut Rng) -> (String, Contract) {
        let descent = match rng.usize(..12) {
            0 if self.output != Output::Borrow => {
                return (self.step(rng, &[STEP_INTO_FRAME], "$this.left"), Contract::Reject);
            }
            0..4 => self.step(rng, SLOT_STEPS, "$this.left"),
            4..8 => {
                let [left, right] = ["$this.left", "$this.right"]
                    .map(|slot| braced(&[self.step(rng, SLOT_STEPS, slot)]));
                format!("if key % 2 == 0 {left} else {right}")
            }
            _ => self.step(rng, TRIE_STEPS, "$this.left"),
        };
        (descent, Contract::Accept)
    }

    fn step(&self, rng: &mut Rng, forms: &[&str], slot: &str) -> String {
        let step = expand(rng.pick(forms), |hole| match hole {
            "call" => self.call(rng),
            "stop" => self.stop(rng),
            later => format!("${later}"),
        });
        substitute(&step, &[("slot", slot)])
    }

    fn call(&self, rng: &mut Rng) -> String {
        let start = match self.home {
            Home::Method => rng.pick(&["next.walk(", "next.walk(", "Self::walk(next, "]),
            Home::Free => "walk(next, ",
        };
        tail_call(&format!("{start}key / 2{})", self.luggage.next))
    }

    fn stop(&self, rng: &mut Rng) -> String {
        match self.output {
            Output::Unit => format!("{{ {} }}", rng.pick(EDITS)),
            Output::Number => format!("{{ {} $this.key }}", rng.pick(EDITS)),
            Output::Borrow => "{ &mut $this.key }".to_owned(),
        }
    }

    fn function(&self, body: &str) -> String {
        let (generics, borrow, arrow) = match self.output {
            Output::Unit => ("", "&mut", ""),
            Output::Number => ("", "&mut", " -> u32"),
            Output::Borrow => ("<'a>", "&'a mut", " -> &'a mut u32"),
        };
        let rest = format!("key: u32{}){arrow} {body}", self.luggage.parameter);
        match self.home {
            Home::Method => {
                let method = format!("$tailrec\nfn walk{generics}({borrow} self, {rest}");
                format!("impl Node {}", braced(&[method]))
            }
            Home::Free => format!("$tailrec\nfn walk{generics}(node: {borrow} Node, {rest}"),
        }
    }
}
