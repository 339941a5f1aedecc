//! A control-flow graph of what happens to a frame's values, and what it leaves at each call.

use super::ValueId;
use super::remains::{Change, Remains, Step};
use std::rc::Rc;

pub enum Event {
    Begin(ValueId),
    End(ValueId),
    /// A temporary ends here from edition 2024 on, and later before that.
    EndFrom2024(ValueId, usize),
    Change(ValueId, Vec<Step>, Change),
    /// The index of a call in `Body::calls`.
    TailCall(usize),
}

/// A place in the graph that control can be sent on from.
#[derive(Clone, Copy)]
pub struct Point(usize);

#[derive(Default)]
struct Node {
    events: Vec<Event>,
    successors: Vec<usize>,
}

/// Grows at one end, in the order of the source.
pub struct Flow {
    nodes: Vec<Node>,
}

/// Sorted by value.
type Owned = Vec<(ValueId, Rc<Remains>)>;

impl Flow {
    pub fn new() -> Self {
        Flow { nodes: vec![Node::default()] }
    }

    pub fn push(&mut self, event: Event) {
        let last = self.nodes.len() - 1;
        self.nodes[last].events.push(event);
    }

    /// Ends the current path. What follows is unreachable until [`Flow::join`].
    pub fn leave(&mut self) -> Point {
        self.nodes.push(Node::default());
        Point(self.nodes.len() - 2)
    }

    /// Like [`Flow::leave`], but the current path goes on as well.
    pub fn fork(&mut self) -> Point {
        let point = self.leave();
        self.nodes[point.0].successors.push(point.0 + 1);
        point
    }

    /// Lets `points` arrive here, beside the current path, and names the meeting point.
    pub fn join(&mut self, points: impl IntoIterator<Item = Point>) -> Point {
        let here = Point(self.fork().0 + 1);
        for point in points {
            self.connect(point, here);
        }
        here
    }

    pub fn connect(&mut self, from: Point, to: Point) {
        self.nodes[from.0].successors.push(to.0);
    }

    /// Forgets what patterns and tests have told about some values.
    pub fn forget_matches(&mut self, is_unsure: impl Fn(ValueId) -> bool) {
        for node in &mut self.nodes {
            node.events.retain(
                |event| !matches!(event, Event::Change(id, _, Change::Match(_)) if is_unsure(*id)),
            );
        }
    }

    /// Calls `report` with what is owned at each tail call; a later report replaces an earlier.
    pub fn solve(&self, mut report: impl FnMut(usize, Owned)) {
        let mut entries: Vec<Option<Rc<Owned>>> = vec![None; self.nodes.len()];
        let mut is_stale = vec![false; self.nodes.len()];
        (entries[0], is_stale[0]) = (Some(Rc::default()), true);
        let mut index = 0;
        while index < self.nodes.len() {
            let mut resume = index + 1;
            if std::mem::take(&mut is_stale[index]) {
                let mut owned = entries[index].clone().unwrap_or_default();
                for event in &self.nodes[index].events {
                    match event {
                        Event::TailCall(call) => report(*call, owned.to_vec()),
                        event => apply(event, Rc::make_mut(&mut owned)),
                    }
                }
                for &next in &self.nodes[index].successors {
                    let grew = match &mut entries[next] {
                        Some(entry) => merge(entry, &owned),
                        unreached => unreached.replace(owned.clone()).is_none(),
                    };
                    if grew {
                        (is_stale[next], resume) = (true, resume.min(next));
                    }
                }
            }
            index = resume;
        }
    }
}

fn find(owned: &Owned, id: ValueId) -> Result<usize, usize> {
    owned.binary_search_by_key(&id, |(id, _)| *id)
}

fn set(owned: &mut Owned, id: ValueId, left: Rc<Remains>) {
    match (find(owned, id), *left == Remains::Nothing) {
        (Ok(at), true) => drop(owned.remove(at)),
        (Ok(at), false) => owned[at].1 = left,
        (Err(_), true) => {}
        (Err(at), false) => owned.insert(at, (id, left)),
    }
}

fn apply(event: &Event, owned: &mut Owned) {
    let current =
        |id: &ValueId| find(owned, *id).map_or(Remains::Nothing, |at| (*owned[at].1).clone());
    let (id, remains) = match event {
        Event::Begin(id) => (id, Remains::All),
        Event::End(id) => (id, Remains::Nothing),
        Event::EndFrom2024(id, edition) => match current(id) {
            ended @ (Remains::Nothing | Remains::Before2024(..)) => (id, ended),
            left => (id, Remains::Before2024(*edition, Box::new(left))),
        },
        Event::Change(id, steps, change) => (id, current(id).after(steps, change)),
        Event::TailCall(_) => return,
    };
    set(owned, *id, Rc::new(remains));
}

/// Widens `entry` to cover `arriving` too, and says whether that changed it.
fn merge(entry: &mut Rc<Owned>, arriving: &Rc<Owned>) -> bool {
    if Rc::ptr_eq(entry, arriving) {
        return false;
    }
    let mut grew = false;
    for (id, new) in arriving.iter() {
        let old = find(entry, *id).ok().map(|at| &entry[at].1);
        let joined = match old {
            Some(old) if Rc::ptr_eq(old, new) => continue,
            Some(old) => Rc::new(Remains::either([(**old).clone(), (**new).clone()])),
            None => new.clone(),
        };
        if old != Some(&joined) {
            set(Rc::make_mut(entry), *id, joined);
            grew = true;
        }
    }
    grew
}
