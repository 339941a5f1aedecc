//! Follows references and raw pointers from the frame's values into the arguments of a call.
//!
//! The borrow checker has the last word on references; this only gets there first, with a
//! better message. On raw pointers it is the only check.

use super::*;
use crate::model::Passing;
use crate::syntax::{Extent, is_all_capitals, is_capitalised, mentions_punct, path_in, peel_type};
use syn::{ExprReference, Ident, PathSegment, Type, UnOp};

impl Walker<'_> {
    /// `&operand`, where a temporary for the operand lives in `scope`.
    pub(super) fn borrow(
        &mut self,
        expr: &Expr,
        borrow: &ExprReference,
        context: &Context,
        scope: usize,
    ) -> Evaluated {
        let context = context.extending(WorkKind::Construction, borrow.and_token.span);
        if self.may_be_static(borrow) {
            let (first_mention, first_own) = (self.mentions.len(), self.body.values.len());
            let content = self.value(&borrow.expr, &context);
            // It has nothing to drop, and a tap would hide the types expected of its parameters.
            if matches!(peel(&borrow.expr), Expr::Closure(_))
                && self.mentions[first_mention..].iter().all(|it| it.variable.0 >= first_own)
            {
                return Kind::Reference.into();
            }
            let origin = Origin::Promotable(NodeId::of(expr));
            let id = self.own(scope, origin, content.kind, borrow.and_token.span);
            self.note_shell(&self.place_of(id), &content);
            return Kind::Reference.into();
        }
        let place = self.place_in(&borrow.expr, &context, scope);
        self.body.has_mutable_borrow |= borrow.mutability.is_some();
        match borrow.mutability {
            Some(_) => self.write(&place),
            None => self.read(&place),
        }
        Evaluated::new(Kind::Reference, self.lend(&place, LoanForm::Reference))
    }

    fn may_be_static(&self, borrow: &ExprReference) -> bool {
        match peel(&borrow.expr) {
            Expr::Array(array) if array.elems.is_empty() => true,
            _ if borrow.mutability.is_some() => false,
            Expr::Path(path) if is_all_capitals(last_ident(&path.path)) => false,
            operand => self.is_constant(operand),
        }
    }

    /// `&raw const operand` and its kin.
    pub(super) fn address(&mut self, operand: &Expr, context: &Context, scope: usize) -> Evaluated {
        let place = self.place_in(operand, context, scope);
        self.may_write(&place);
        if let Some(root) = place.root {
            self.body.values[root.0].is_aliased |= self.body[root].is_assignable;
        }
        Evaluated::new(Kind::Reference, self.lend(&place, LoanForm::Pointer))
    }

    /// Whether `expr` is built from constants alone, so that `&expr` may be `'static`.
    pub(super) fn is_constant(&self, expr: &Expr) -> bool {
        let is_constant = |part: &Expr| self.is_constant(part);
        match peel(expr) {
            Expr::Lit(_) | Expr::Closure(_) | Expr::Const(_) => true,
            Expr::Path(_) => self.variable(expr).is_none(),
            Expr::Reference(inner) => is_constant(&inner.expr),
            Expr::Cast(inner) => is_constant(&inner.expr),
            Expr::Repeat(inner) => is_constant(&inner.expr),
            Expr::Unary(inner) => !matches!(inner.op, UnOp::Deref(_)) && is_constant(&inner.expr),
            Expr::Binary(both) => is_constant(&both.right) && is_constant(&both.left),
            Expr::Range(range) => range.start.iter().chain(&range.end).all(|end| is_constant(end)),
            Expr::Tuple(tuple) => tuple.elems.iter().all(is_constant),
            Expr::Array(array) => array.elems.iter().all(is_constant),
            Expr::Struct(literal) => {
                literal.rest.is_none()
                    && literal.fields.iter().all(|field| is_constant(&field.expr))
            }
            Expr::Call(call) => is_constructor(&call.func) && call.args.iter().all(is_constant),
            _ => false,
        }
    }

    pub(super) fn lend(&mut self, place: &Place, form: LoanForm) -> Loans {
        let Some(root) = place.root else { return Loans::default() };
        let is_whole = place.steps.is_empty() && !place.is_indexed;
        self.body.values[root.0].is_lent |= is_whole || !self.body[root].kind.is_reference();
        let derefs = place.steps.iter().filter(|step| **step == Step::Deref).count();
        let is_inside = derefs == usize::from(place.steps.first() == Some(&Step::Deref));
        if !is_whole && is_inside && !self.body[root].loans.is_empty() {
            // A part of what a loan leads to is lent from the same value.
            return self.body[root].loans.clone().map(|loan| match (loan.form, form) {
                (LoanForm::Pointer, _) | (LoanForm::Reference, LoanForm::Pointer) => {
                    loan.into_pointer()
                }
                _ => Loan { form: LoanForm::Derived, ..loan },
            });
        }
        let mut fields: Vec<_> = place.steps.iter().map_while(Step::field).collect();
        // The address of a field is in the frame even if the field holds a reference.
        if form == LoanForm::Pointer && derefs == 0 && !place.is_indexed {
            fields.pop();
        }
        // Further on there may be a reference that leads out of the frame.
        let goes_further = place.is_indexed || place.steps.len() > fields.len() + 1;
        let form =
            if form == LoanForm::Reference && goes_further { LoanForm::Partial } else { form };
        if derefs < 2 { Loan { root, fields, is_whole, form }.into() } else { Loans::default() }
    }

    /// A value whose type is written out: a reference may become a pointer, and a number is neither.
    pub(super) fn ascribe(&mut self, value: Evaluated, ty: &Type) -> Evaluated {
        let kind = self.kind_of(ty);
        let loans = match peel_type(ty) {
            Type::Ptr(_) => value.loans.map(Loan::into_pointer),
            _ if kind.is_scalar() => Loans::default(),
            _ => value.loans,
        };
        Evaluated { kind, loans, ..value }
    }

    /// A variable that has once held a loan may still hold it, on some path.
    pub(super) fn keep_loans(&mut self, place: &Place, stored: Loans) {
        let Some(root) = place.root else { return };
        let value = &mut self.body.values[root.0];
        let earlier = std::mem::take(&mut value.loans).weakened();
        let stored = match value.kind {
            kind if kind.is_scalar() => Loans::default(),
            _ if place.steps.is_empty() && !place.is_indexed => stored,
            kind if kind.is_reference() => Loans::default(),
            _ => stored.weakened(),
        };
        self.has_late_loan |=
            value.is_assignable && !self.targets.is_empty() && !earlier.covers(&stored);
        value.loans = earlier.with(stored);
    }

    /// The loans in the result of a method call.
    pub(super) fn loans_after_method(&mut self, receiver: &Place, method: &Ident) -> Loans {
        const LENDERS: [&str; 6] = ["get", "first", "last", "iter", "borrow", "deref"];
        let method = method.to_string();
        let makes_pointer = method.starts_with("as_") && method.contains("_ptr");
        let keeps_pointer = ["add", "sub", "offset", "cast", "unwrap", "expect", "as_", "clone"]
            .iter()
            .any(|part| method.contains(part));
        let lends = method.starts_with("as_") || LENDERS.contains(&method.trim_end_matches("_mut"));
        let given = match receiver.content.loans.clone() {
            none if none.is_empty() && lends => self.lend(receiver, LoanForm::Reference),
            carried => carried,
        };
        given.map(|loan| match loan.form {
            _ if makes_pointer => Some(loan.derived().into_pointer()),
            LoanForm::Pointer => keeps_pointer.then_some(loan),
            _ => Some(loan.derived()),
        })
    }

    /// Notes what it means for a tail call that an argument carries `loan`.
    pub(super) fn judge(
        &self,
        loan: Loan,
        callee: &Function,
        index: usize,
        argument: &Expr,
        tail: &mut Tail,
    ) {
        let has = |mark| callee.param_type(index).is_some_and(|ty| mentions_punct(ty, mark));
        let passing = callee.params[index].passing;
        // A reference for a parameter that shows none may be coerced to a pointer.
        let is_coerced =
            loan.form == LoanForm::Partial && passing == Passing::Value && !has('&') && !has('\'');
        let is_raw = loan.form == LoanForm::Pointer
            || passing == Passing::RawPointer
            || has('*')
            || is_coerced;
        // A loan from a later round may be of a value that has yet to begin.
        let Some(root) = self.body.values.get(loan.root.0) else { return };
        let is_its_address = is_raw && loan.is_whole;
        if !is_its_address && root.kind.is_reference()
            || !is_raw && loan.form != LoanForm::Reference
        {
            return;
        }
        let obstacle = if is_raw { Obstacle::PointsAtFrame } else { Obstacle::BorrowsFrame };
        let (obstacle, extent) = (obstacle(root.description()), Extent::of(argument));
        if is_its_address
            || loan.fields.is_empty() && (root.kind.is_scalar() || root.kind == Kind::Owner)
        {
            tail.obstacles.push((obstacle, extent));
        } else {
            tail.doubts.push((loan, obstacle, extent));
        }
    }
}

pub fn is_constructor(function: &Expr) -> bool {
    path_in(function).is_some_and(|path| is_capitalised(last_ident(&path.path)))
}

/// The loan in the result of a call of `function` that was given `loan`.
pub fn after_call(function: &syn::Path, loan: Loan) -> Loan {
    let is_about_pointers = |segment: &PathSegment| {
        ["NonNull", "ptr", "AtomicPtr"].iter().any(|name| segment.ident == name)
    };
    let name = last_ident(function);
    let makes_pointer =
        ["from", "new", "slice_from"].iter().any(|start| name.to_string().starts_with(start));
    if is_capitalised(name) {
        loan
    } else if makes_pointer && function.segments.iter().any(is_about_pointers) {
        loan.into_pointer()
    } else {
        loan.derived()
    }
}
