//! Closures and `async` blocks: their bodies do not run here, but they capture here.

use super::*;
use syn::{ExprAsync, ExprClosure};

pub struct Enclosure {
    /// Why a call in it is not a tail call.
    pub obstacle: Obstacle,
    /// Values before this one are from outside.
    first_own: ValueId,
    /// What it does to them. `None` is a shared borrow.
    uses: Vec<(ValueId, Vec<Step>, Option<Change>)>,
    /// Variables that a macro or a pattern in it may assign to, or may not use at all.
    pub refills: Vec<ValueId>,
    /// Values, each with an assumption that what it does to them rests on.
    pub doubts: Vec<(ValueId, usize)>,
}

impl Enclosure {
    pub fn note(&mut self, root: ValueId, steps: &[Step], change: Option<Change>) {
        if root < self.first_own {
            self.uses.push((root, steps.to_vec(), change));
        }
    }
}

impl Walker<'_> {
    pub(super) fn closure(&mut self, closure: &ExprClosure) -> Evaluated {
        self.enclose(Obstacle::Closure, closure.capture.is_some(), |this| {
            for input in &closure.inputs {
                this.bind(input, &Place::of_kind(Kind::Unknown), Host::Frame, Fit::Always);
            }
            this.value(&closure.body, &Context::new(Next::Return));
        });
        Kind::Unknown.into()
    }

    pub(super) fn async_block(&mut self, block: &ExprAsync) -> Evaluated {
        self.body.has_async_block = true;
        self.enclose(Obstacle::AsyncBlock, block.capture.is_some(), |this| {
            this.block(&block.block, &Context::new(Next::Return));
        });
        Kind::Unknown.into()
    }

    fn enclose(&mut self, obstacle: Obstacle, is_move: bool, walk: impl FnOnce(&mut Self)) {
        let first_own = ValueId(self.body.values.len());
        self.enclosures.push(Enclosure {
            obstacle,
            first_own,
            uses: Vec::new(),
            refills: Vec::new(),
            doubts: Vec::new(),
        });
        let flow = std::mem::replace(&mut self.flow, Flow::new());
        let targets = std::mem::take(&mut self.targets);
        self.within(ScopeKind::Temporaries, |this| this.within(ScopeKind::Variables, walk));
        (self.flow, self.targets) = (flow, targets);

        let Some(Enclosure { uses, refills, doubts, .. }) = self.enclosures.pop() else { return };
        for id in refills.into_iter().filter(|id| *id < first_own) {
            self.change(&self.place_of(id), Change::Refill);
        }
        // What it both writes to and moves, it has taken.
        let (written, rest): (Vec<_>, Vec<_>) = uses
            .into_iter()
            .partition(|(.., change)| !is_move && matches!(change, Some(Change::Refill)));
        for (root, mut steps, change) in written.into_iter().chain(rest) {
            let change = match change {
                // How much a pattern captures is not worked out, so it takes nothing.
                Some(Change::Match(_) | Change::KeepOnly(_)) => continue,
                _ if is_move => {
                    steps.truncate(
                        steps.iter().position(|step| *step == Step::Deref).unwrap_or(steps.len()),
                    );
                    Some(Change::Capture)
                }
                // An inner `move` closure that copies a field needs only a borrow from this one.
                Some(Change::Capture) if !steps.is_empty() => None,
                change => change,
            };
            let place = Place { steps, ..self.place_of(root) };
            match change {
                Some(change) => self.change(&place, change),
                None => self.read(&place),
            }
        }
        for (id, assumption) in doubts.into_iter().filter(|(id, _)| *id < first_own) {
            self.doubt_about(id, assumption);
        }
    }
}
