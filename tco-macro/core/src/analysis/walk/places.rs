//! Expressions that name a value of the frame or a part of one, and what is done to them.

use super::*;
use crate::syntax::{bare_ident, is_all_capitals, is_capitalised, path_in, same_hygiene};
use syn::{ExprArray, ExprTuple, Member, UnOp};

#[derive(Clone)]
pub struct Place {
    /// `None` for a place that the frame does not own, such as a static.
    pub root: Option<ValueId>,
    pub steps: Vec<Step>,
    /// Whether `steps` stop short of it, at something that is indexed.
    pub is_indexed: bool,
    /// What it holds, as far as is known.
    pub content: Evaluated,
    /// Whether anything taken out of it is a copy.
    pub is_copied: bool,
    /// The variable that it shows the variant of: it is `&x` or `x.as_ref()`.
    pub view_of: Option<ValueId>,
}

/// A use of a variable.
pub struct Mention {
    pub variable: ValueId,
    pub field: Option<Member>,
    pub is_assignment: bool,
}

impl Place {
    pub fn holding(content: Evaluated) -> Self {
        let is_copied = content.kind.is_plain();
        Place {
            root: None,
            steps: Vec::new(),
            is_indexed: false,
            content,
            is_copied,
            view_of: None,
        }
    }

    pub fn of_kind(kind: Kind) -> Self {
        Place::holding(kind.into())
    }

    /// The kind of a value that is moved or copied out of it.
    pub fn taken_kind(&self) -> Kind {
        if self.content.kind == Kind::Unknown && self.is_copied {
            Kind::Plain
        } else {
            self.content.kind
        }
    }

    fn then(mut self, step: Step) -> Self {
        // A field of a value with a pointer in it may be that pointer; its target is not.
        let keeps_loan =
            |loan: Loan| (loan.form == LoanForm::Pointer && step != Step::Deref).then_some(loan);
        self.content = Evaluated::new(Kind::Unknown, self.content.loans.map(keeps_loan));
        self.view_of = None;
        if !self.is_indexed {
            self.steps.push(step);
        }
        self
    }
}

impl Walker<'_> {
    pub(super) fn place_of(&self, id: ValueId) -> Place {
        let value = &self.body[id];
        Place { root: Some(id), ..Place::holding(Evaluated::new(value.kind, value.loans.clone())) }
    }

    pub(super) fn variable(&self, expr: &Expr) -> Option<ValueId> {
        match self.names.resolve(bare_ident(expr)?) {
            Meaning::Variable(id) => Some(id),
            _ => None,
        }
    }

    /// Whether hygiene is sure to let `expr` mean the variable that it names.
    pub(super) fn is_surely(&self, id: ValueId, expr: &Expr) -> bool {
        let names = self.body[id].name().zip(bare_ident(expr));
        names.is_some_and(|(declared, used)| used == "self" || same_hygiene(declared, used))
    }

    pub(super) fn place(&mut self, expr: &Expr, context: &Context) -> Place {
        self.place_in(expr, context, self.temporary_scope())
    }

    /// Evaluates `expr` as a place. If it needs a temporary, that lives in `scope`.
    pub(super) fn place_in(&mut self, expr: &Expr, context: &Context, scope: usize) -> Place {
        let expr = peel(expr);
        let part_of = |span| Context::before(WorkKind::Projection, span);
        match expr {
            Expr::Field(field) => {
                let base = self.place_in(&field.base, &part_of(field.dot_token.span), scope);
                if let (Some(_), Some(mention)) =
                    (self.variable(&field.base), self.mentions.last_mut())
                {
                    mention.field = Some(field.member.clone());
                }
                base.then(Step::Field(field.member.clone()))
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                self.place_in(&unary.expr, &part_of(start_of(expr)), scope).then(Step::Deref)
            }
            Expr::Index(index) => {
                let context = part_of(index.bracket_token.span.open());
                let base = self.place_in(&index.expr, &context, scope);
                self.value(&index.index, &context);
                Place {
                    is_indexed: true,
                    view_of: None,
                    is_copied: true,
                    content: Kind::Unknown.into(),
                    ..base
                }
            }
            Expr::Path(path) => {
                if let Some(id) = self.variable(expr) {
                    self.mention(id, Some(NodeId::of(expr)));
                    // In a closure, a proof that it is the variable would capture all of it.
                    if !self.enclosures.is_empty() && self.names.is_behind(id, Unseen::Glob) {
                        self.may_refill(id);
                        return Place::of_kind(Kind::Unknown);
                    }
                    self.doubt_mention(id, expr, last_ident(&path.path));
                    return self.place_of(id);
                }
                let name = last_ident(&path.path);
                if is_capitalised(name) && !is_all_capitals(name) {
                    return self.temporary(expr, context, scope);
                }
                self.own(
                    scope,
                    Origin::ConstantOrStatic(path.clone(), self.item_scopes.last().copied()),
                    Kind::Unknown,
                    name.span(),
                );
                self.function_as_value(expr, path);
                Place::of_kind(Kind::Unknown)
            }
            // An unknown macro may expand to a place, so its result cannot be tapped.
            Expr::Macro(invocation) if self.known(&invocation.mac).is_none() => {
                let content = self.invocation(&invocation.mac, &Context::new(context.next.clone()));
                self.hide_temporaries(scope, last_ident(&invocation.mac.path));
                let is_extending = context.extend_to.is_some();
                if is_extending {
                    self.hide_temporaries(
                        self.borrowed_scope(context),
                        last_ident(&invocation.mac.path),
                    );
                }
                Place::holding(content)
            }
            _ => self.temporary(expr, context, scope),
        }
    }

    fn temporary(&mut self, expr: &Expr, context: &Context, scope: usize) -> Place {
        // What lengthens the life of a place lengthens that of a temporary borrowed at its base.
        let content = match expr {
            _ if context.extend_to.is_some() => self.value(expr, context),
            Expr::Reference(borrow) => self.borrow(expr, borrow, context, scope),
            Expr::RawAddr(address) => self.address(&address.expr, context, scope),
            _ => self.value(expr, context),
        };
        let id = self.hold(expr, &content, scope);
        if context.extend_to.is_some_and(|extension| !extension.is_doubtful)
            && lends_a_temporary(expr)
        {
            self.body.extending.insert(NodeId::of(expr));
        }
        let viewed = match expr {
            Expr::Reference(borrow) => Some(&borrow.expr),
            Expr::MethodCall(call)
                if ["as_ref", "as_mut", "as_deref"].iter().any(|view| call.method == view) =>
            {
                Some(&call.receiver)
            }
            _ => None,
        };
        let view_of = viewed.and_then(|viewed| self.variable(viewed));
        if let (Some(viewed), Expr::MethodCall(call)) = (view_of, expr) {
            self.doubt_option_method(viewed, expr, &call.method);
        }
        Place { root: Some(id), view_of, ..Place::holding(content) }
    }

    /// Gives the result of `expr` to the frame, until the end of `scope`.
    pub(super) fn hold(&mut self, expr: &Expr, content: &Evaluated, scope: usize) -> ValueId {
        let expr = peel(expr);
        let (span, made) = match made_by(expr) {
            Some(name) => (name.span(), Made::ByCall(name.clone())),
            None => (start_of(expr), Made::Otherwise),
        };
        let id = self.own(scope, Origin::Temporary(NodeId::of(expr), made), content.kind, span);
        self.note_shell(&self.place_of(id), content);
        id
    }

    pub(super) fn note_shell(&mut self, place: &Place, content: &Evaluated) {
        if let Some(unit) = content.unit {
            self.change(place, Change::Match(Remains::Unit(vec![unit])));
        }
    }

    pub(super) fn mention(&mut self, id: ValueId, expr: Option<NodeId>) {
        self.body.values[id.0].is_mentioned = true;
        self.body.values[id.0].is_lent |= expr.is_none() || !self.enclosures.is_empty();
        self.mentions.push(Mention { variable: id, field: None, is_assignment: false });
        if id.0 == 0 && self.function.receiver().is_some() {
            self.body.self_mentions.extend(expr);
        }
        if self.body[id].is_in_macro {
            let suspects = self.scopes.iter().flat_map(|scope| &scope.suspects);
            let doubts = suspects.filter(|(variable, _)| *variable == id).map(|(_, doubt)| *doubt);
            doubts.collect::<Vec<_>>().into_iter().for_each(|doubt| self.raise(doubt));
        }
    }

    pub(super) fn change(&mut self, place: &Place, change: Change) {
        let Some(root) = place.root.filter(|root| !self.body[*root].kind.is_plain()) else {
            return;
        };
        if place.is_indexed && !matches!(change, Change::Refill | Change::Capture) {
            return self.read(place);
        }
        self.changed.push(root);
        if let Some(enclosure) = self.enclosures.last_mut() {
            return enclosure.note(root, &place.steps, Some(change));
        }
        if place.steps.is_empty() && matches!(change, Change::Move) {
            self.assumptions.end_doubts_about(root, &mut self.flow);
        }
        self.flow.push(Event::Change(root, place.steps.clone(), change));
    }

    /// A shared borrow, which changes nothing unless a `move` closure makes it.
    pub(super) fn read(&mut self, place: &Place) {
        if let (Some(root), Some(enclosure)) = (place.root, self.enclosures.last_mut()) {
            enclosure.note(root, &place.steps, None);
        }
    }

    /// Moves or copies the value out.
    pub(super) fn take(&mut self, place: Place) -> Evaluated {
        self.change(&place, Change::Move);
        Evaluated { kind: place.taken_kind(), ..place.content }
    }

    /// An assignment or a mutable borrow.
    pub(super) fn write(&mut self, place: &Place) {
        if let (Some(root), [], false) = (place.root, place.steps.as_slice(), place.is_indexed) {
            self.body.values[root.0].is_written = true;
        }
        self.change(place, Change::Refill);
    }

    /// Like [`Self::may_write`], but a `move` closure need not capture the variable for it.
    pub(super) fn may_refill(&mut self, id: ValueId) {
        if self.is_mutable(id) && !self.body[id].kind.is_plain() {
            match self.enclosures.first_mut() {
                Some(enclosure) => enclosure.refills.push(id),
                None => self.flow.push(Event::Change(id, Vec::new(), Change::Refill)),
            }
        }
    }

    fn is_mutable(&self, id: ValueId) -> bool {
        self.body[id].is_assignable || self.body[id].name().is_none()
    }

    /// A use that may borrow the place mutably, for all that the syntax shows.
    pub(super) fn may_write(&mut self, place: &Place) {
        if place.root.is_some_and(|root| self.is_mutable(root)) {
            self.change(place, Change::Refill);
        } else {
            self.read(place);
        }
    }
}

/// Whether it builds a value around `&f(..)` or the like.
fn lends_a_temporary(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Reference(borrow) => path_in(&borrow.expr).is_none(),
        Expr::Struct(literal) => literal.fields.iter().any(|field| lends_a_temporary(&field.expr)),
        Expr::Tuple(ExprTuple { elems, .. }) | Expr::Array(ExprArray { elems, .. }) => {
            elems.iter().any(lends_a_temporary)
        }
        Expr::Call(call) => {
            loans::is_constructor(&call.func) && call.args.iter().any(lends_a_temporary)
        }
        _ => false,
    }
}

fn made_by(expr: &Expr) -> Option<&syn::Ident> {
    match expr {
        Expr::MethodCall(call) => Some(&call.method),
        Expr::Call(call) => path_in(&call.func).map(|path| last_ident(&path.path)),
        _ => None,
    }
}
