//! What a pattern binds, and what it leaves in the place that it matches.

use super::*;
use crate::analysis::remains::{Parts, Variant};
use crate::model::whole_binding;
use crate::syntax::{is_all_capitals, is_capitalised, mentions_punct, mentions_word};
use syn::punctuated::Punctuated;
use syn::{ExprPath, FieldPat, Ident, Member, Pat, PatIdent, Path, QSelf, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// The pattern is irrefutable, so a capitalised name in it may well be a variable.
    Always,
    Maybe,
}

pub struct Matched {
    pub variables: Vec<ValueId>,
    /// The variables that are bound with `ref`.
    borrowers: Vec<ValueId>,
    left: Remains,
    /// Whether the pattern is `None`, matched against a view of a variable.
    is_none: bool,
    is_mutable: bool,
    /// What is known about the value, if one variable takes all of it.
    whole: Option<Evaluated>,
}

struct Reader<'w, 'a> {
    walker: &'w mut Walker<'a>,
    host: Host,
    fit: Fit,
    variables: Vec<ValueId>,
    borrowers: Vec<ValueId>,
    is_mutable: bool,
}

impl Walker<'_> {
    pub(super) fn bind(&mut self, pat: &Pat, place: &Place, host: Host, fit: Fit) {
        let matched = self.pattern(pat, place, host, fit);
        self.declare(&matched);
        self.settle(matched, place);
    }

    pub(super) fn pattern(&mut self, pat: &Pat, place: &Place, host: Host, fit: Fit) -> Matched {
        let whole = whole_binding(pat).map(|_| match pat {
            Pat::Type(typed) => self.ascribe(place.content.clone(), &typed.ty),
            _ => place.content.clone(),
        });
        let is_none =
            place.view_of.is_some() && matches!(pat, Pat::Ident(name) if name.ident == "None");
        let mut reader = Reader {
            walker: self,
            host,
            fit,
            variables: Vec::new(),
            borrowers: Vec::new(),
            is_mutable: false,
        };
        let left = reader.read(pat, place.taken_kind());
        Matched {
            variables: reader.variables,
            borrowers: reader.borrowers,
            is_none,
            left,
            is_mutable: reader.is_mutable,
            whole,
        }
    }

    /// Brings the variables into scope, still without their values.
    pub(super) fn declare(&mut self, matched: &Matched) {
        for &id in &matched.variables {
            self.adopt(self.variable_scope(), id);
            if let Some(name) = self.body[id].name() {
                self.names.declare_variable(name, id);
            }
        }
    }

    /// Gives the variables their values, out of `place`.
    pub(super) fn settle(&mut self, matched: Matched, place: &Place) {
        if matched.is_none {
            self.rule_out(Variant::Some, place);
        }
        // What is bound through a `&mut x` can put another variant in `x`.
        if let Some(viewed) = place.view_of.filter(|_| !matched.variables.is_empty()) {
            self.may_write(&self.place_of(viewed));
        }
        match place.root.filter(|_| matched.is_mutable) {
            Some(root) if !self.enclosures.is_empty() => self.may_refill(root),
            Some(_) => self.may_write(place),
            None => {}
        }
        self.change(
            place,
            if matched.whole.is_some() { Change::Move } else { Change::Match(matched.left) },
        );
        for id in matched.variables {
            self.begin(id);
            let variable = self.place_of(id);
            let loans = match &matched.whole {
                Some(whole) => {
                    self.note_shell(&variable, whole);
                    whole.loans.clone()
                }
                None if matched.borrowers.contains(&id) && place.content.loans.is_empty() => {
                    self.lend(place, LoanForm::Derived).weakened()
                }
                None => place.content.loans.clone().weakened(),
            };
            self.keep_loans(&variable, loans);
        }
    }

    /// What it tells about `place` that `pat` did not match.
    pub(super) fn refute(&mut self, pat: &Pat, place: &Place) {
        let variant = match pat {
            Pat::TupleStruct(variant) => variant,
            Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) => {
                return self.refute(inner, place);
            }
            Pat::Paren(inner) => return self.refute(&inner.pat, place),
            Pat::Or(any) => return any.cases.iter().for_each(|case| self.refute(case, place)),
            _ => return,
        };
        let absent = match last_ident(&variant.path).to_string().as_str() {
            "Some" => Variant::Some,
            "Ok" => Variant::Ok,
            "Err" => Variant::Err,
            _ => return,
        };
        let mut names = Vec::new();
        if !variant.elems.iter().all(|element| is_irrefutable(element, &mut names)) {
            return;
        }
        self.rule_out(absent, place);
        for name in names {
            let assumption = self.assume_variable(name);
            for value in place.root.into_iter().chain(place.view_of) {
                self.doubt_about(value, assumption);
            }
        }
    }

    pub(super) fn constructor(
        &mut self,
        qself: &Option<QSelf>,
        path: &Path,
        style: Style,
    ) -> usize {
        let path = ExprPath { attrs: Vec::new(), qself: qself.clone(), path: path.clone() };
        let items = self.item_scopes.last().copied();
        self.body.constructors.push(Constructor { path, style, items });
        self.body.constructors.len() - 1
    }

    fn rule_out(&mut self, absent: Variant, place: &Place) {
        let viewed = place.view_of.map(|variable| self.place_of(variable));
        for place in viewed.iter().chain([place]) {
            self.change(place, Change::Match(Remains::Without(absent)));
        }
    }
}

impl Reader<'_, '_> {
    fn read(&mut self, pat: &Pat, kind: Kind) -> Remains {
        match pat {
            Pat::Ident(binding) => self.binding(binding, kind),
            Pat::Type(typed) => {
                let kind = self.walker.kind_of(&typed.ty);
                self.read(&typed.pat, kind)
            }
            Pat::Paren(inner) => self.read(&inner.pat, kind),
            Pat::Lit(_) | Pat::Range(_) => Remains::Nothing,
            Pat::Path(path) => self.named(&path.qself, &path.path),
            Pat::Reference(reference) => {
                self.read(&reference.pat, Kind::Plain);
                Remains::Nothing
            }
            Pat::Or(alternatives) => {
                let (mut left, mut bound) = (Vec::new(), None);
                for alternative in &alternatives.cases {
                    left.push(self.read(alternative, kind));
                    // Each alternative binds the same variables.
                    let count = *bound.get_or_insert(self.variables.len());
                    self.variables.truncate(count);
                }
                Remains::either(left)
            }
            Pat::Tuple(tuple) => self.positional(None, &tuple.elems, kind),
            Pat::TupleStruct(tuple) => {
                let constructor =
                    self.walker.constructor(&tuple.qself, &tuple.path, Style::Parentheses);
                self.positional(Some(constructor), &tuple.elems, kind)
            }
            Pat::Struct(braced) => {
                let constructor =
                    Some(self.walker.constructor(&braced.qself, &braced.path, Style::Braces));
                let read =
                    |field: &FieldPat| (field.member.clone(), self.read(&field.pat, kind.part()));
                let fields = braced.fields.iter().map(read).collect();
                Remains::Parts(Parts { constructor, fields, is_complete: braced.rest.is_none() })
            }
            Pat::Slice(slice) => {
                let left: Vec<_> =
                    slice.elems.iter().map(|element| self.read(element, kind.part())).collect();
                if left.iter().all(|left| *left == Remains::Nothing) {
                    Remains::Nothing
                } else {
                    Remains::All
                }
            }
            Pat::Wild(_) | Pat::Rest(_) | Pat::Const(_) => Remains::All,
            _ => {
                self.walker.unknown_pattern(pat);
                self.is_mutable = true;
                Remains::All
            }
        }
    }

    fn binding(&mut self, binding: &PatIdent, kind: Kind) -> Remains {
        let is_bare =
            binding.by_ref.is_none() && binding.mutability.is_none() && binding.subpat.is_none();
        let may_be_item = is_bare && is_capitalised(&binding.ident);
        if may_be_item && self.fit == Fit::Maybe {
            return self.named(&None, &binding.ident.clone().into());
        }
        let own_kind = if binding.by_ref.is_some() { Kind::Reference } else { kind };
        let origin = Origin::Variable(binding.ident.clone(), self.host);
        let id = self.walker.new_value(origin, own_kind, binding.ident.span());
        self.walker.body.values[id.0].is_assignable = binding.mutability.is_some();
        self.variables.push(id);
        if is_bare && !may_be_item {
            self.walker.doubt_binding(id, &binding.ident);
        }
        self.borrowers.extend(binding.by_ref.map(|_| id));
        let inner = binding.subpat.as_ref().map(|(_, inner)| self.read(inner, kind));
        match (binding.by_ref, binding.mutability) {
            _ if may_be_item => Remains::All,
            (None, _) => Remains::Nothing,
            (Some(_), None) => inner.unwrap_or(Remains::All),
            (Some(_), Some(_)) => {
                self.is_mutable = true;
                Remains::All
            }
        }
    }

    fn positional(
        &mut self,
        constructor: Option<usize>,
        elements: &Punctuated<Pat, Token![,]>,
        kind: Kind,
    ) -> Remains {
        let rest = elements.iter().position(|element| matches!(element, Pat::Rest(_)));
        let read = |(index, element)| (Member::from(index), self.read(element, kind.part()));
        let mut fields: Vec<_> = elements.iter().enumerate().map(read).collect();
        // What follows `..` has an index that the syntax does not tell.
        fields.truncate(rest.unwrap_or(fields.len()));
        Remains::Parts(Parts { constructor, fields, is_complete: rest.is_none() })
    }

    /// A unit variant has nothing in it; a constant may have.
    fn named(&mut self, qself: &Option<QSelf>, path: &Path) -> Remains {
        let name = last_ident(path);
        if is_all_capitals(name) && name.to_string().len() > 1 {
            Remains::All
        } else {
            Remains::Unit(vec![self.walker.constructor(qself, path, Style::UnitPattern)])
        }
    }
}

/// Whether the pattern matches anything, provided that the `names` in it are variables.
fn is_irrefutable<'p>(pat: &'p Pat, names: &mut Vec<&'p Ident>) -> bool {
    match pat {
        Pat::Wild(_) | Pat::Rest(_) => true,
        Pat::Ident(binding) => {
            names.push(&binding.ident);
            binding.subpat.is_none() && !is_capitalised(&binding.ident)
        }
        Pat::Tuple(tuple) => tuple.elems.iter().all(|element| is_irrefutable(element, names)),
        _ => false,
    }
}

/// Whether a `let` with this pattern may extend the temporary that it matches.
pub fn binds_by_reference(pat: &Pat) -> bool {
    mentions_word(pat, "ref") || mentions_punct(pat, '!')
}
