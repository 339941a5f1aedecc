//! The arguments of a tail call, and what a jump needs to know about each.

use super::calls::{Site, box_pin};
use super::*;
use crate::model::Passing;
use crate::syntax::{Class, bare_ident, classify, text_without_lifetimes};
use std::ops::Range;
use syn::{AngleBracketedGenericArguments, BinOp, GenericArgument, Type, UnOp};

impl Walker<'_> {
    pub(super) fn tail(&mut self, callee: &Function, site: &Site) -> Tail {
        let is_shadowed = |index: &usize| {
            self.function.params[*index]
                .name
                .as_ref()
                .is_some_and(|name| self.names.is_shadowed(name))
        };
        let mut tail = Tail {
            node: NodeId::of(site.awaited.unwrap_or(site.expr)),
            arguments: Vec::new(),
            shadowed: (0..self.function.params.len()).filter(is_shadowed).collect(),
            item_scopes: self.item_scopes.clone(),
            scope: match self.scoped {
                Some((node, scope)) if node == NodeId::of(site.expr) => scope,
                _ => CallScope::Never,
            },
            has_turbofish: site.turbofish.is_some(),
            repins_self: site.receiver.is_some_and(|receiver| self.repins_self(receiver, callee)),
            obstacles: Vec::new(),
            doubts: Vec::new(),
            pending: Vec::new(),
        };
        if site.turbofish.is_some_and(|turbofish| self.names_other_generics(turbofish)) {
            tail.obstacles.push((Obstacle::OtherGenerics, site.extent));
        }
        if let Some(Expr::Await(awaited)) = site.awaited {
            if let Some((path, _)) = box_pin(&awaited.base) {
                self.assumptions.require(Assumption::BoxPin(self.assumptions.scope, path.clone()));
            }
        }

        let context = Context::before(WorkKind::Argument, site.extent.first);
        let evaluated = self.open(ScopeKind::Variables);
        let mut mentions = Vec::new();
        for (expr, param) in site.receiver.into_iter().chain(site.arguments).zip(&callee.params) {
            let (first_mention, exits) = (self.mentions.len(), self.exits);
            let first_value = self.body.values.len();
            let result =
                if site.receiver.is_some() && mentions.is_empty() && param.passing.is_reference() {
                    self.borrow_receiver(expr, param.passing, &context)
                } else {
                    self.value(expr, &context)
                };
            let has_temporaries = self.body.values[first_value..]
                .iter()
                .any(|value| value.name().is_none() && !value.kind.is_plain());
            if !result.kind.is_plain() && !param.kind.is_plain() {
                self.hold(expr, &result, evaluated);
            }
            for loan in result.loans {
                self.judge(loan, callee, mentions.len(), expr, &mut tail);
            }
            let is_local = |mention: &Mention| {
                mention.variable.0 >= self.function.params.len()
                    && !self.body[mention.variable].kind.is_scalar()
            };
            tail.arguments.push(Argument {
                variable: self.variable(expr).filter(|id| self.is_surely(*id, expr)),
                root: self.mentions.get(first_mention).map(|mention| mention.variable),
                is_typed: self.is_typed(expr),
                parameters: self.mentions[first_mention..]
                    .iter()
                    .map(|mention| mention.variable)
                    .filter(|id| id.0 < self.function.params.len())
                    .collect(),
                may_escape: self.exits > exits,
                effort: self.effort(expr),
                has_temporaries,
                is_indirect: self.mentions[first_mention..].iter().any(is_local),
                is_read_later: param.passing == Passing::Mutable && is_field_path(expr),
            });
            mentions.push(first_mention..self.mentions.len());
        }
        self.close();

        for (argument, own) in tail.arguments.iter_mut().zip(mentions) {
            argument.is_read_later = argument.is_read_later && self.is_read_after(own);
        }
        tail
    }

    fn repins_self(&self, receiver: &Expr, callee: &Function) -> bool {
        let Expr::MethodCall(call) = peel(receiver) else { return false };
        let is_pin = |ty| text_without_lifetimes(ty).ends_with("Pin<&mutSelf>");
        call.method == "as_mut"
            && bare_ident(&call.receiver).is_some_and(|name| name == "self")
            && self.function.has_receiver_of(callee)
            && callee.param_type(0).is_some_and(is_pin)
    }

    fn borrow_receiver(&mut self, expr: &Expr, passing: Passing, context: &Context) -> Evaluated {
        let place = self.place(expr, context);
        if passing == Passing::Mutable {
            self.may_write(&place);
        }
        // Nearly every receiver without a destructor is a reference, and not worth a question.
        let is_doubtful = place.root.is_some_and(|root| !self.body[root].kind.is_plain())
            && !self.is_constant(expr);
        Evaluated::new(
            Kind::Reference,
            if is_doubtful { self.lend(&place, LoanForm::Reference) } else { Loans::default() },
        )
    }

    /// Whether the place in these mentions is read, and not reassigned, by the mentions after them.
    fn is_read_after(&self, own: Range<usize>) -> bool {
        let Some(place) = self.mentions[own.clone()].first() else { return false };
        let later =
            || self.mentions[own.end..].iter().filter(|later| later.variable == place.variable);
        let overlaps = |later: &Mention| {
            later.field.is_none() || place.field.is_none() || later.field == place.field
        };
        later().any(overlaps) && !later().any(|later| later.is_assignment && overlaps(later))
    }

    fn effort(&self, expr: &Expr) -> Effort {
        match peel(expr) {
            Expr::Lit(_) => Effort::None,
            _ if self.variable(expr).is_some() => Effort::None,
            _ if self.is_arithmetic(expr) => Effort::Arithmetic,
            _ => Effort::Any,
        }
    }

    fn is_arithmetic(&self, expr: &Expr) -> bool {
        match peel(expr) {
            Expr::Lit(_) => true,
            Expr::Binary(both) => {
                classify(&both.op).2 != Class::Compound
                    && self.is_arithmetic(&both.left)
                    && self.is_arithmetic(&both.right)
            }
            Expr::Unary(inner) => self.is_arithmetic(&inner.expr),
            Expr::Cast(inner) => self.is_arithmetic(&inner.expr),
            _ => self.variable(expr).is_some_and(|id| self.body[id].kind.is_scalar()),
        }
    }

    /// A local may be a number without a suffix, whose type the call itself decides.
    fn is_typed(&self, expr: &Expr) -> bool {
        match peel(expr) {
            Expr::Cast(cast) => !matches!(*cast.ty, Type::Infer(_)),
            Expr::Unary(inner) => self.is_typed(&inner.expr),
            Expr::Binary(both) => {
                let is_shift = matches!(both.op, BinOp::Shl(_) | BinOp::Shr(_));
                self.is_typed(&both.left) || !is_shift && self.is_typed(&both.right)
            }
            _ => self.variable(expr).is_some_and(|id| id.0 < self.function.params.len()),
        }
    }

    /// Whether the syntax alone shows that a turbofish is not the caller's own generics.
    fn names_other_generics(&self, turbofish: &AngleBracketedGenericArguments) -> bool {
        let given = turbofish
            .args
            .iter()
            .filter(|argument| !matches!(argument, GenericArgument::Lifetime(_)));
        given.zip(self.function.generics()).any(|(given, own)| match given {
            GenericArgument::Type(Type::Path(ty)) => ty.path.get_ident().is_some_and(|name| {
                name != own
                    && (Kind::of_name(name).is_scalar()
                        || self.function.generics().any(|other| other == name))
            }),
            GenericArgument::Const(Expr::Lit(_)) => true,
            _ => false,
        })
    }
}

fn is_field_path(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Path(_) => true,
        Expr::Field(field) => is_field_path(&field.base),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)) && is_field_path(&unary.expr),
        _ => false,
    }
}
