//! `if`, `match` and their conditions.

use super::*;
use crate::analysis::flow::Point;
use crate::analysis::remains::Variant;
use syn::{BinOp, ExprIf, ExprMatch, Pat, UnOp};

/// One arm of a `match` or of `matches!`.
pub struct Case<'e> {
    pub pat: &'e Pat,
    pub guard: Option<&'e Expr>,
    pub body: Option<&'e Expr>,
}

impl Evaluated {
    /// The result of one branch or of another.
    pub(super) fn or(self, other: Evaluated) -> Evaluated {
        Evaluated::new(self.kind.either(other.kind), self.loans.with(other.loans))
    }
}

impl Walker<'_> {
    pub(super) fn diverge(&mut self) -> Evaluated {
        self.flow.leave();
        Kind::Never.into()
    }

    /// Lets a path split off here, and returns its end.
    pub(super) fn side_exit(&mut self, walk: impl FnOnce(&mut Self)) -> Point {
        let main = self.flow.fork();
        walk(self);
        let end = self.flow.leave();
        self.flow.join([main]);
        end
    }

    pub(super) fn branches(&mut self, mut branch: &ExprIf, context: &Context) -> Evaluated {
        let (mut ends, mut result) = (Vec::new(), Evaluated::from(Kind::Never));
        let depth = self.scopes.len();
        // A chain of `else if` is walked as a list, however long it is.
        let last = loop {
            // Each `else` is a temporary scope, so only the first condition's can linger on.
            let temporaries = self.open(ScopeKind::Lingering(branch.if_token.span));
            let variables = self.open(ScopeKind::Variables);
            let host = Host::StartOfBlock(NodeId::of(&branch.then_branch));
            let failures = self.condition(&branch.cond, host, WorkKind::Condition, variables);
            result = result.or(self.branch(&branch.then_branch, context));
            self.close();
            self.unwind_to(depth);
            ends.push(self.flow.leave());

            self.flow.join(failures);
            self.end_values(temporaries);
            if ends.len() == 1 {
                self.open(ScopeKind::Temporaries);
            } else if self.scopes[temporaries].values.is_empty() {
                self.close();
            }
            match branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise) {
                Some(Expr::If(next)) => branch = next,
                Some(otherwise) => break self.value(otherwise, context),
                None => break Kind::Plain.into(),
            }
        };
        while self.scopes.len() > depth {
            self.close();
        }
        self.flow.join(ends);
        result.or(last)
    }

    /// Evaluates a condition and goes on as if it held. Returns the paths on which it does not,
    /// where the variables that it has bound in `scope` have ended.
    pub(super) fn condition(
        &mut self,
        expr: &Expr,
        host: Host,
        work: WorkKind,
        scope: usize,
    ) -> Vec<Point> {
        match peel(expr) {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                let mut failures = self.condition(&both.left, host, work.clone(), scope);
                failures.extend(self.condition(&both.right, host, work, scope));
                failures
            }
            Expr::Binary(either) if matches!(either.op, BinOp::Or(_)) => {
                let unbound = self.open(ScopeKind::Variables);
                let second = self.condition(&either.left, host, work.clone(), unbound);
                let held = self.flow.leave();
                self.flow.join(second);
                let failures = self.condition(&either.right, host, work, scope);
                self.flow.join([held]);
                self.close();
                failures
            }
            Expr::Let(test) => {
                let place =
                    self.place(&test.expr, &Context::before(WorkKind::Match, test.let_token.span));
                let failure = self.side_exit(|this| {
                    this.refute(&test.pat, &place);
                    this.end_values(scope);
                });
                self.bind(&test.pat, &place, host, Fit::Maybe);
                vec![failure]
            }
            _ => {
                let context = Context::before(work, start_of(expr));
                self.within(ScopeKind::Temporaries, |this| this.value(expr, &context));
                let failure = self.side_exit(|this| {
                    this.learn(expr, false);
                    this.end_values(scope);
                });
                self.learn(expr, true);
                vec![failure]
            }
        }
    }

    /// What a test such as `x.is_none()` tells about `x`.
    fn learn(&mut self, test: &Expr, outcome: bool) {
        match peel(test) {
            Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => self.learn(&not.expr, !outcome),
            Expr::MethodCall(call) if call.args.is_empty() => {
                let Some(variable) = self.variable(&call.receiver) else { return };
                let absent = match (call.method.to_string().as_str(), outcome) {
                    ("is_none", true) | ("is_some", false) => Variant::Some,
                    ("is_ok", false) | ("is_err", true) => Variant::Ok,
                    ("is_ok", true) | ("is_err", false) => Variant::Err,
                    _ => return,
                };
                self.change(&self.place_of(variable), Change::Match(Remains::Without(absent)));
            }
            _ => {}
        }
    }

    pub(super) fn arms(&mut self, choice: &ExprMatch, context: &Context) -> Evaluated {
        let place =
            self.place(&choice.expr, &Context::before(WorkKind::Match, choice.match_token.span));
        let cases = choice.arms.iter().map(|arm| match &arm.pat {
            Pat::Guard(guarded) => {
                Case { pat: &guarded.pat, guard: Some(&guarded.guard), body: Some(&arm.body) }
            }
            pat => Case { pat, guard: None, body: Some(&arm.body) },
        });
        let (ends, result) = self.cases(&place, cases, context);
        self.flow.leave();
        self.flow.join(ends);
        result
    }

    /// Returns the ends of the arms, and goes on as if none had matched.
    pub(super) fn cases<'e>(
        &mut self,
        place: &Place,
        cases: impl IntoIterator<Item = Case<'e>>,
        context: &Context,
    ) -> (Vec<Point>, Evaluated) {
        let (mut ends, mut result) = (Vec::new(), Evaluated::from(Kind::Never));
        for case in cases {
            let mut failures = vec![self.side_exit(|this| this.refute(case.pat, place))];
            let temporaries = self.open(ScopeKind::Temporaries);
            let variables = self.open(ScopeKind::Variables);
            let host = case
                .body
                .or(case.guard)
                .map_or(Host::Frame, |expr| Host::AroundExpression(NodeId::of(expr)));
            let matched = self.pattern(case.pat, place, host, Fit::Maybe);
            self.declare(&matched);
            if let Some(guard) = case.guard {
                let refused = self.condition(guard, host, WorkKind::Guard, variables);
                failures.push(self.side_exit(|this| {
                    this.flow.leave();
                    this.flow.join(refused);
                    this.end_values(temporaries);
                }));
            }
            self.settle(matched, place);
            if let Some(body) = case.body {
                result = result.or(self.value(body, context));
            }
            self.close();
            self.close();
            ends.push(self.flow.leave());
            self.flow.join(failures);
        }
        (ends, result)
    }
}
