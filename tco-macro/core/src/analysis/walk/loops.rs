//! Loops, labelled blocks and the ways out of them.

use super::*;
use crate::analysis::flow::Point;
use crate::model::whole_binding;
use crate::syntax::same_hygiene;
use syn::{
    Block, ExprBlock, ExprBreak, ExprContinue, ExprForLoop, ExprLoop, ExprWhile, Label, Lifetime,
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

impl Walker<'_> {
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
        let Evaluated { kind: source_kind, loans, .. } =
            self.value(source, &Context::before(WorkKind::Loop, repeated.for_token.span));
        // A range yields values like its ends.
        let is_plain = matches!(source_kind, Kind::Slice | Kind::MutableSlice)
            || source_kind.is_plain() && matches!(source, Expr::Range(_));
        let kind = if is_plain { Kind::Plain } else { Kind::Unknown };
        self.own(temporaries, Origin::Iterator(NodeId::of(source)), kind, start_of(source));

        let head = self.enter_loop(repeated.label.as_ref(), context);
        let exhausted = self.flow.fork();
        let variables = self.open(ScopeKind::Variables);
        let mut place = Place::holding(Evaluated::new(kind, loans.weakened()));
        if whole_binding(&repeated.pat).is_none() {
            let item = Origin::Item(NodeId::of(source));
            place.root = Some(self.own(variables, item, kind, start_of(source)));
        }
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
