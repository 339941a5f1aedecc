//! Branches, loops and the ways out of them.

use super::*;
use crate::analysis::flow::Point;
use crate::analysis::remains::Variant;
use crate::model::whole_binding;
use crate::syntax::same_hygiene;
use syn::{
    BinOp, Block, ExprBlock, ExprBreak, ExprContinue, ExprForLoop, ExprIf, ExprLoop, ExprMatch,
    ExprWhile, Label, Lifetime, Pat, UnOp,
};

/// A loop or a labelled block.
pub struct Target {
    label: Option<Lifetime>,
    /// Where a `continue` goes; `None` for a block.
    head: Option<Point>,
    depth: usize,
    pub next: Next,
    breaks: Vec<Point>,
    result: Evaluated,
}

/// One arm of a `match` or of `matches!`.
pub struct Case<'e> {
    pub pat: &'e Pat,
    pub guard: Option<&'e Expr>,
    pub body: Option<&'e Expr>,
}

impl Evaluated {
    /// The result of one branch or of another.
    fn or(self, other: Evaluated) -> Evaluated {
        Evaluated::new(self.kind.either(other.kind), self.loan.or(other.loan))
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
    fn condition(&mut self, expr: &Expr, host: Host, work: WorkKind, scope: usize) -> Vec<Point> {
        match peel(expr) {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                let mut failures = self.condition(&both.left, host, work.clone(), scope);
                failures.extend(self.condition(&both.right, host, work, scope));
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

    pub(super) fn labelled_block(&mut self, block: &ExprBlock, context: &Context) -> Evaluated {
        if block.label.is_none() {
            return self.block(&block.block, context);
        }
        self.enter(block.label.as_ref(), None, context);
        let result = self.block(&block.block, context);
        result.or(self.exit())
    }

    pub(super) fn plain_loop(&mut self, repeated: &ExprLoop, context: &Context) -> Evaluated {
        let head = self.enter_loop(repeated.label.as_ref(), context);
        self.loop_body(&repeated.body, repeated.loop_token.span);
        self.go_round(head);
        self.exit()
    }

    pub(super) fn while_loop(&mut self, repeated: &ExprWhile, context: &Context) -> Evaluated {
        let head = self.enter_loop(repeated.label.as_ref(), context);
        let temporaries = self.open(ScopeKind::Temporaries);
        let variables = self.open(ScopeKind::Variables);
        let host = Host::StartOfBlock(NodeId::of(&repeated.body));
        let failures = self.condition(&repeated.cond, host, WorkKind::Condition, variables);
        self.loop_body(&repeated.body, repeated.while_token.span);
        self.close();
        self.end_values(temporaries);
        self.go_round(head);
        self.flow.join(failures);
        self.close();
        self.exit();
        Kind::Plain.into()
    }

    pub(super) fn for_loop(&mut self, repeated: &ExprForLoop, context: &Context) -> Evaluated {
        let temporaries = self.open(ScopeKind::Temporaries);
        let source = peel(&repeated.expr);
        let source_kind =
            self.value(source, &Context::before(WorkKind::Loop, repeated.for_token.span)).kind;
        // A range yields values like its ends.
        let is_plain = source_kind == Kind::Slice
            || source_kind.is_plain() && matches!(source, Expr::Range(_));
        let kind = if is_plain { Kind::Plain } else { Kind::Unknown };
        self.own(temporaries, Origin::Iterator(NodeId::of(source)), kind, start_of(source));

        let head = self.enter_loop(repeated.label.as_ref(), context);
        let exhausted = self.flow.fork();
        let variables = self.open(ScopeKind::Variables);
        let place = if whole_binding(&repeated.pat).is_some() {
            Place::of_kind(kind)
        } else {
            let item =
                self.own(variables, Origin::Item(NodeId::of(source)), kind, start_of(source));
            self.place_of(item)
        };
        self.bind(
            &repeated.pat,
            &place,
            Host::StartOfBlock(NodeId::of(&repeated.body)),
            Fit::Always,
        );
        self.loop_body(&repeated.body, repeated.for_token.span);
        self.close();
        self.go_round(head);
        self.flow.join([exhausted]);
        self.exit();
        self.close();
        Kind::Plain.into()
    }

    fn loop_body(&mut self, body: &Block, keyword: Span) {
        let exits = self.bare_exits;
        self.branch(body, &Context::before(WorkKind::Loop, keyword));
        self.bare_exits = exits;
    }

    fn enter_loop(&mut self, label: Option<&Label>, context: &Context) -> Point {
        let head = self.flow.join([]);
        self.enter(label, Some(head), context);
        head
    }

    fn go_round(&mut self, head: Point) {
        let end = self.flow.leave();
        self.flow.connect(end, head);
    }

    fn enter(&mut self, label: Option<&Label>, head: Option<Point>, context: &Context) {
        self.targets.push(Target {
            label: label.map(|label| label.name.clone()),
            head,
            depth: self.scopes.len(),
            next: context.next.clone(),
            breaks: Vec::new(),
            result: Kind::Never.into(),
        });
    }

    /// Lets the `break`s arrive, and returns what they bring.
    fn exit(&mut self) -> Evaluated {
        let Some(target) = self.targets.pop() else { return Kind::Unknown.into() };
        self.flow.join(target.breaks);
        target.result
    }

    pub(super) fn target(&self, label: Option<&Lifetime>) -> Option<usize> {
        let Some(label) = label else {
            return self.targets.iter().rposition(|target| target.head.is_some());
        };
        let find = |test: &dyn Fn(&Lifetime) -> bool| {
            let is_named = |own: &Lifetime| own.ident == label.ident && test(own);
            self.targets.iter().rposition(|target| target.label.as_ref().is_some_and(is_named))
        };
        find(&|own| same_hygiene(&own.ident, &label.ident)).or_else(|| find(&|_| true))
    }

    pub(super) fn break_out(&mut self, exit: &ExprBreak) -> Evaluated {
        self.bare_exits += usize::from(exit.label.is_none());
        let target = self.target(exit.label.as_ref());
        let context = match target {
            Some(target) => Context::new(self.targets[target].next.clone()),
            None => Context::before(WorkKind::Loop, exit.break_token.span),
        };
        let result =
            exit.expr.as_ref().map_or(Kind::Plain.into(), |operand| self.value(operand, &context));
        if let Some(target) = target {
            self.leave_for_end(target, result);
        }
        Kind::Never.into()
    }

    pub(super) fn continue_loop(&mut self, exit: &ExprContinue) -> Evaluated {
        self.bare_exits += usize::from(exit.label.is_none());
        if let Some(target) = self.target(exit.label.as_ref()) {
            self.leave_for_head(target);
        }
        Kind::Never.into()
    }

    fn leave_for_end(&mut self, target: usize, result: Evaluated) {
        self.exits += 1;
        self.unwind_to(self.targets[target].depth);
        let target = &mut self.targets[target];
        target.breaks.push(self.flow.leave());
        target.result = result.or(target.result.clone());
    }

    fn leave_for_head(&mut self, target: usize) {
        self.exits += 1;
        self.unwind_to(self.targets[target].depth);
        if let Some(head) = self.targets[target].head {
            self.go_round(head);
        }
    }

    /// An unknown macro may `break` or `continue` any loop around it.
    pub(super) fn may_exit(&mut self) {
        for target in 0..self.targets.len() {
            self.bare_exits += 1;
            self.side_exit(|this| this.leave_for_end(target, Kind::Unknown.into()));
            self.side_exit(|this| this.leave_for_head(target));
        }
    }
}
