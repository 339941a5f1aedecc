//! Blocks and statements, and where variables and temporaries end.

use super::*;
use crate::model::whole_binding;
use crate::syntax::{is_empty_statement, start_of_statement};
use syn::{Block, Local, Stmt};

pub struct Scope {
    kind: ScopeKind,
    pub values: Vec<ValueId>,
    names: usize,
    /// Variables that a statement macro in this scope may have shadowed, each with that doubt.
    pub suspects: Vec<(ValueId, ValueId)>,
}

#[derive(Clone, Copy)]
pub enum ScopeKind {
    Variables,
    Temporaries,
    /// Ends its temporaries only if this token is from edition 2024 or later.
    Lingering(Span),
}

impl Walker<'_> {
    pub(super) fn open(&mut self, kind: ScopeKind) -> usize {
        let names = self.names.count();
        self.scopes.push(Scope { kind, values: Vec::new(), names, suspects: Vec::new() });
        self.scopes.len() - 1
    }

    pub(super) fn close(&mut self) {
        self.end_values(self.scopes.len() - 1);
        let Some(scope) = self.scopes.pop() else { return };
        match scope.kind {
            ScopeKind::Variables => self.names.forget_after(scope.names),
            ScopeKind::Temporaries => {}
            ScopeKind::Lingering(_) => {
                let outer = self.temporary_scope();
                self.scopes[outer].values.extend(scope.values);
            }
        }
    }

    pub(super) fn within<T>(&mut self, kind: ScopeKind, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.open(kind);
        let result = walk(self);
        self.close();
        result
    }

    /// Ends the values of one scope on the current path.
    pub(super) fn end_values(&mut self, scope: usize) {
        let scope = &self.scopes[scope];
        for &id in &scope.values {
            self.flow.push(match scope.kind {
                ScopeKind::Lingering(token) => {
                    self.body.editions.push(token);
                    Event::EndFrom2024(id, self.body.editions.len() - 1)
                }
                _ => Event::End(id),
            });
            if !matches!(scope.kind, ScopeKind::Lingering(_)) {
                self.assumptions.end_doubts_about(id, &mut self.flow);
            }
        }
    }

    /// Ends what a jump out to `depth` leaves behind.
    pub(super) fn unwind_to(&mut self, depth: usize) {
        let is_firm = |scope: &Scope| matches!(scope.kind, ScopeKind::Temporaries);
        let firm = self.scopes[depth..]
            .iter()
            .position(is_firm)
            .map_or(self.scopes.len(), |index| depth + index);
        (depth..firm).for_each(|scope| self.end_values(scope));
        for id in self.scopes[firm..].iter().flat_map(|scope| &scope.values) {
            self.flow.push(Event::End(*id));
            self.assumptions.end_doubts_about(*id, &mut self.flow);
        }
    }

    pub(super) fn temporary_scope(&self) -> usize {
        let holds_temporaries = |scope: &Scope| !matches!(scope.kind, ScopeKind::Variables);
        self.scopes.iter().rposition(holds_temporaries).unwrap_or(0)
    }

    pub(super) fn variable_scope(&self) -> usize {
        let holds_variables = |scope: &Scope| matches!(scope.kind, ScopeKind::Variables);
        self.scopes.iter().rposition(holds_variables).unwrap_or(0)
    }

    /// Where a temporary lives if it is borrowed in `context`.
    pub(super) fn borrowed_scope(&self, context: &Context) -> usize {
        context.extend_to.map_or_else(|| self.temporary_scope(), |extension| extension.scope)
    }

    pub(super) fn adopt(&mut self, scope: usize, id: ValueId) {
        if !self.body[id].kind.is_plain() {
            self.scopes[scope].values.push(id);
        }
    }

    /// A value that exists from now until the end of `scope`.
    pub(super) fn own(&mut self, scope: usize, origin: Origin, kind: Kind, span: Span) -> ValueId {
        let id = self.new_value(origin, kind, span);
        self.adopt(scope, id);
        self.begin(id);
        id
    }

    /// A block whose temporaries end with it in every edition: a branch or a loop body.
    pub(super) fn branch(&mut self, block: &Block, context: &Context) -> Evaluated {
        self.within(ScopeKind::Temporaries, |this| this.block(block, context))
    }

    pub(super) fn block(&mut self, block: &Block, context: &Context) -> Evaluated {
        self.open(ScopeKind::Variables);
        let (item_scopes, local_macros) = (self.item_scopes.len(), self.local_macros.len());
        self.declare_items(block);
        let name_scope = self.assumptions.scope;
        if block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Item(_) | Stmt::Macro(_))) {
            self.assumptions.scope = block.stmts.first().map(NodeId::of);
        }

        let statements: Vec<_> =
            block.stmts.iter().filter(|stmt| !is_empty_statement(stmt)).collect();
        let lingering = ScopeKind::Lingering(block.brace_token.span.open());
        let mut result = Evaluated::from(Kind::Plain);
        for (index, &stmt) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            match stmt {
                Stmt::Local(local) => self.local(local, NodeId::of(stmt)),
                Stmt::Item(item) => {
                    self.item(item);
                    // Unlike other items, a macro is in scope only after its definition.
                    self.assumptions.scope = rest.first().map(|next| NodeId::of(*next));
                }
                Stmt::Expr(expr, None) if rest.is_empty() => {
                    let scope = CallScope::ByEdition(block.brace_token.span.join());
                    self.scoped = Some((NodeId::of(peel(expr)), scope));
                    result = self.within(lingering, |this| this.value(expr, context));
                }
                Stmt::Macro(last) if rest.is_empty() && last.semi_token.is_none() => {
                    result = self.within(lingering, |this| this.invocation(&last.mac, context));
                }
                Stmt::Expr(expr, semicolon) => {
                    let end = semicolon.map_or(block.brace_token.span.close(), |token| token.span);
                    let context = Context::new(self.after_statement(rest, end, context));
                    self.within(ScopeKind::Temporaries, |this| this.value(expr, &context));
                }
                Stmt::Macro(statement) => self.macro_statement(&statement.mac, NodeId::of(stmt)),
            }
        }

        if std::ptr::eq(block, self.function.block) {
            let temporaries = self.scopes[0].values.iter().copied();
            self.body.lingering =
                temporaries.filter(|id| self.body[*id].name().is_none()).collect();
            self.body.outermost = self.scopes[1].values.clone();
        }
        self.assumptions.scope = name_scope;
        self.item_scopes.truncate(item_scopes);
        self.local_macros.truncate(local_macros);
        self.close();
        result
    }

    /// What follows a statement, given the statements after it in its block.
    fn after_statement(&self, rest: &[&Stmt], end: Span, block: &Context) -> Next {
        let is_unit =
            |expr: &Expr| matches!(peel(expr), Expr::Tuple(unit) if unit.elems.is_empty());
        let following = rest.iter().find(|stmt| !matches!(stmt, Stmt::Item(_)));
        let next = match following {
            None => Some(&block.next),
            Some(Stmt::Expr(expr, semicolon)) => match peel(expr) {
                Expr::Return(exit) if exit.expr.as_deref().is_none_or(is_unit) => {
                    Some(&Next::Return)
                }
                Expr::Break(exit) if exit.expr.as_deref().is_none_or(is_unit) => {
                    self.target(exit.label.as_ref()).map(|target| &self.targets[target].next)
                }
                expr if is_unit(expr) && semicolon.is_none() => Some(&block.next),
                _ => None,
            },
            Some(_) => None,
        };
        match next {
            Some(Next::Work(work)) => Next::Work(work.clone()),
            // However its result type is spelled, the function can only return `()` here.
            Some(_) => Next::Discard,
            None => Next::Work(Work::new(
                WorkKind::Statement,
                following.map_or(end, |stmt| start_of_statement(stmt)),
            )),
        }
    }

    fn local(&mut self, local: &Local, stmt: NodeId) {
        let host = Host::AfterStatement(stmt);
        let Some(init) = &local.init else {
            let matched =
                self.pattern(&local.pat, &Place::of_kind(Kind::Unknown), host, Fit::Always);
            self.declare(&matched);
            matched.variables.iter().for_each(|id| self.body.values[id.0].is_assignable = true);
            return;
        };

        let scope = self.variable_scope();
        let keeps_all = whole_binding(&local.pat).is_some();
        let extend_to = Some(Extension { scope, stmt, is_doubtful: false, keeps_all });
        let context =
            Context { extend_to, ..Context::before(WorkKind::Binding, local.let_token.span) };
        let temporaries = self.open(ScopeKind::Temporaries);
        let place = if keeps_all {
            Place::holding(self.value(&init.expr, &context))
        } else {
            let is_extended = patterns::binds_by_reference(&local.pat);
            self.place_in(&init.expr, &context, if is_extended { scope } else { temporaries })
        };

        if let Some((_, otherwise)) = &init.diverge {
            self.side_exit(|this| {
                this.refute(&local.pat, &place);
                this.end_values(temporaries);
                this.value(otherwise, &Context::before(WorkKind::Statement, local.semi_token.span));
            });
        }
        self.bind(
            &local.pat,
            &place,
            host,
            if init.diverge.is_some() { Fit::Maybe } else { Fit::Always },
        );
        self.close();
    }
}
