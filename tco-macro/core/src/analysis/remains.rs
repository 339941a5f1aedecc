//! How much of a value the frame may still own.
//!
//! Every operation keeps an upper bound: forgetting something errs towards [`Remains::All`],
//! and so towards rejecting.

use std::collections::HashSet;
use syn::Member;

/// Past this many different outcomes for one value, all of it counts as owned.
const MAX_ALTERNATIVES: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Remains {
    Nothing,
    All,
    /// All of it, unless this use consumed it. Indexes `Body::uses`.
    Unless(usize),
    /// All of it, unless a `move` closure had to take all of it to get at this field.
    UnlessCaptured(Member, Box<Remains>),
    /// If it is a `Box`, this much of the contents; otherwise all of it.
    Contents(Box<Remains>),
    Parts(Parts),
    /// One of these variants without fields, in `Body::constructors`: only a `Drop` impl of the
    /// enum itself could still run.
    Unit(Vec<usize>),
    /// All of it, but it is not this variant.
    Without(Variant),
    /// This much before edition 2024, and nothing from then on. Indexes `Body::editions`.
    Before2024(usize, Box<Remains>),
    /// One of these, by the path taken.
    Either(Vec<Remains>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parts {
    /// The pattern that it matched, in `Body::constructors`; `None` for a known struct or tuple.
    pub constructor: Option<usize>,
    pub fields: Vec<(Member, Remains)>,
    /// Whether `fields` has all that is left. If not, the other fields are whole.
    pub is_complete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Some,
    Ok,
    Err,
}

/// One step from a place to a part of it.
#[derive(Clone, PartialEq, Eq)]
pub enum Step {
    Field(Member),
    Deref,
}

impl Step {
    pub fn field(&self) -> Option<Member> {
        match self {
            Step::Field(field) => Some(field.clone()),
            Step::Deref => None,
        }
    }
}

#[derive(Clone)]
pub enum Change {
    Move,
    /// A use that may or may not take its receiver by value.
    MaybeMove(usize),
    /// A `move` closure took the place, or the whole of what it is a field of.
    Capture,
    /// An assignment or a mutable borrow: anything may be there now.
    Refill,
    /// A pattern matched, or failed to, and left this much.
    Match(Remains),
    /// A struct update took every field but these.
    KeepOnly(Vec<Member>),
}

impl Remains {
    fn is_empty(&self) -> bool {
        matches!(self, Remains::Nothing | Remains::Without(Variant::Some) | Remains::Unit(_))
    }

    pub fn either(alternatives: impl IntoIterator<Item = Remains>) -> Remains {
        let (mut distinct, mut units) = (Vec::new(), Vec::new());
        for alternative in alternatives {
            let flattened = match alternative {
                Remains::All => return Remains::All,
                Remains::Nothing => continue,
                Remains::Either(inner) => inner,
                single => vec![single],
            };
            for single in flattened {
                match single {
                    Remains::Unit(variants) => units.extend(variants),
                    _ if distinct.contains(&single) => {}
                    _ => distinct.push(single),
                }
            }
        }
        let mut seen = HashSet::new();
        units.retain(|variant| seen.insert(*variant));
        distinct.extend((!units.is_empty()).then_some(Remains::Unit(units)));
        match distinct.len() {
            0 => Remains::Nothing,
            1 => distinct.swap_remove(0),
            2..=MAX_ALTERNATIVES => Remains::Either(distinct),
            _ => Remains::All,
        }
    }

    /// What is left after `change` happens to the part at the end of `steps`.
    pub fn after(self, steps: &[Step], change: &Change) -> Remains {
        match (self, steps) {
            (Remains::Either(alternatives), _) => {
                Remains::either(alternatives.into_iter().map(|one| one.after(steps, change)))
            }
            (this, []) => this.changed(change),
            (Remains::Nothing, _) => Remains::Nothing,
            (Remains::Contents(inner), [Step::Deref, rest @ ..])
            | (Remains::Contents(inner), rest @ [Step::Field(_), ..]) => {
                Remains::contents(inner.after(rest, change))
            }
            (parts @ Remains::Parts(Parts { constructor: None, .. }), [Step::Deref, rest @ ..]) => {
                Remains::contents(parts.after(rest, change))
            }
            (_, [Step::Deref, rest @ ..]) => Remains::contents(Remains::All.after(rest, change)),
            (this, [Step::Field(field), rest @ ..]) => {
                let may_be_enum =
                    matches!(this, Remains::Parts(Parts { constructor: Some(_), .. }));
                let mut parts = this.into_struct();
                // An enum has fields only by way of `DerefMut`, which may change its variant.
                parts.is_complete &= !may_be_enum;
                let parts = parts.after(field, rest, change);
                match change {
                    Change::Capture if rest.is_empty() => {
                        Remains::UnlessCaptured(field.clone(), Box::new(parts))
                    }
                    _ => parts,
                }
            }
        }
    }

    fn changed(self, change: &Change) -> Remains {
        match change {
            Change::Move | Change::Capture => Remains::Nothing,
            Change::MaybeMove(_) if self.is_empty() => self,
            Change::MaybeMove(usage) => Remains::Unless(*usage),
            Change::Refill => Remains::All,
            Change::Match(left) => self.meet(left.clone()),
            Change::KeepOnly(kept) => {
                let before = self.into_struct();
                let fields = kept.iter().map(|field| (field.clone(), before.get(field)));
                Remains::Parts(Parts {
                    constructor: None,
                    fields: fields.collect(),
                    is_complete: true,
                })
            }
        }
    }

    /// Combines two upper bounds on the same value. Either alone would be right.
    fn meet(self, other: Remains) -> Remains {
        match (self, other) {
            (Remains::Nothing, _) | (_, Remains::Nothing) => Remains::Nothing,
            (this, Remains::All) => this,
            (Remains::Either(alternatives), other) | (other, Remains::Either(alternatives)) => {
                Remains::either(alternatives.into_iter().map(|one| one.meet(other.clone())))
            }
            (Remains::Parts(old), Remains::Parts(new)) => Remains::Parts(old.meet(new)),
            (unit @ Remains::Unit(_), Remains::Without(_) | Remains::Parts(_)) => unit,
            // A `Result` is one or the other, so no run gets here; any other type keeps all.
            (_, other) => other,
        }
    }

    fn contents(inner: Remains) -> Remains {
        match inner {
            Remains::All => Remains::All,
            inner => Remains::Contents(Box::new(inner)),
        }
    }

    /// The parts of a value that has just been seen to have fields.
    fn into_struct(self) -> Parts {
        match self {
            Remains::Parts(parts) => Parts { constructor: None, ..parts },
            Remains::UnlessCaptured(_, inner) => inner.into_struct(),
            _ => Parts { constructor: None, fields: Vec::new(), is_complete: false },
        }
    }
}

impl Parts {
    fn get(&self, field: &Member) -> Remains {
        match self.fields.iter().find(|(name, _)| name == field) {
            Some((_, remains)) => remains.clone(),
            None if self.is_complete => Remains::Nothing,
            None => Remains::All,
        }
    }

    fn after(mut self, field: &Member, steps: &[Step], change: &Change) -> Remains {
        let remains = self.get(field).after(steps, change);
        self.fields.retain(|(name, _)| name != field);
        if self.is_complete || remains != Remains::All {
            self.fields.push((field.clone(), remains));
        }
        if self.fields.is_empty() && !self.is_complete {
            Remains::All
        } else {
            Remains::Parts(self)
        }
    }

    fn meet(self, mut new: Parts) -> Parts {
        match (self.constructor, new.constructor) {
            (Some(old), Some(other)) if old != other => return new,
            (None, _) => new.constructor = None,
            _ => {}
        }
        for (field, remains) in &mut new.fields {
            *remains = self.get(field).meet(remains.clone());
        }
        if !new.is_complete {
            let is_unlisted = |field: &Member| new.fields.iter().all(|(name, _)| name != field);
            let unlisted: Vec<_> =
                self.fields.into_iter().filter(|(field, _)| is_unlisted(field)).collect();
            new.fields.extend(unlisted);
            new.is_complete = self.is_complete;
        }
        new
    }
}
