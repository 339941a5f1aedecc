//! Expressions that compute a value.

use super::*;
use crate::syntax::{Class, classify, is_all_capitals, is_capitalised};
use quote::ToTokens;
use syn::{ExprBinary, ExprStruct, Lit, UnOp};

impl Walker<'_> {
    /// Evaluates `expr` and takes its value.
    pub(super) fn value(&mut self, expr: &Expr, context: &Context) -> Evaluated {
        let exits = self.bare_exits;
        let expr = peel(expr);
        let result = self.evaluate(expr, context);
        if self.bare_exits > exits {
            self.body.escaping.insert(NodeId::of(expr));
        }
        result
    }

    fn evaluate(&mut self, expr: &Expr, context: &Context) -> Evaluated {
        let building = |span| context.extending(WorkKind::Construction, span);
        match expr {
            Expr::Lit(literal) => kind_of_literal(&literal.lit).into(),
            Expr::Path(path) if self.variable(expr).is_none() => {
                self.function_as_value(expr, path);
                let is_generic =
                    self.function.generics().any(|own| *own == path.path.segments[0].ident);
                let unit = (is_unit_variant(&path.path) && !is_generic)
                    .then(|| self.constructor(&path.qself, &path.path, Style::UnitValue));
                Evaluated { unit, ..Kind::Unknown.into() }
            }
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                let operator = if matches!(unary.op, UnOp::Not(_)) { "!" } else { "-" };
                let context = Context::before(WorkKind::Operator(operator), start_of(expr));
                let operand = self.value(&unary.expr, &context).kind;
                Kind::of_operation(operand, operand).into()
            }
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Unary(_) => {
                let place = self.place(expr, context);
                self.take(place)
            }
            Expr::Binary(binary) => self.binary(binary, context),
            Expr::Assign(assign) => self.assign(&assign.left, &assign.right, assign.eq_token.span),
            Expr::Reference(borrow) => {
                self.borrow(expr, borrow, context, self.borrowed_scope(context))
            }
            Expr::RawAddr(address) => self.address(
                &address.expr,
                &building(address.and_token.span),
                self.borrowed_scope(context),
            ),
            Expr::Cast(cast) => {
                let operand =
                    self.value(&cast.expr, &context.extending(WorkKind::Cast, cast.as_token.span));
                self.ascribe(operand, &cast.ty)
            }
            Expr::Call(call) => self.call(expr, call, context, None),
            Expr::MethodCall(call) => self.method_call(expr, call, context, None),
            Expr::Await(awaited) => self.awaited(expr, awaited, context),
            Expr::Try(tried) => {
                let context = Context::before(WorkKind::Question, tried.question_token.span);
                Evaluated::new(Kind::Unknown, self.value(&tried.expr, &context).loans)
            }
            Expr::Tuple(tuple) => {
                self.aggregate(&tuple.elems, &building(tuple.paren_token.span.open()))
            }
            Expr::Array(array) => {
                self.aggregate(&array.elems, &building(array.bracket_token.span.open()))
            }
            Expr::Repeat(repeat) => {
                self.aggregate([&*repeat.expr], &building(repeat.semi_token.span))
            }
            Expr::Range(range) => {
                let ends = range.start.iter().chain(&range.end).map(|end| &**end);
                self.aggregate(ends, &building(start_of(expr)))
            }
            Expr::Struct(literal) => self.struct_literal(literal, &building(start_of(expr))),
            Expr::Macro(invocation) => self.invocation(&invocation.mac, context),
            Expr::Closure(closure) => self.closure(closure),
            Expr::Async(block) => self.async_block(block),
            Expr::Unsafe(block) => {
                self.body.has_unsafe = true;
                self.block(&block.block, context)
            }
            Expr::Block(block) => self.labelled_block(block, context),
            Expr::If(branch) => self.branches(branch, context),
            Expr::Match(choice) => self.arms(choice, context),
            Expr::Loop(repeated) => self.plain_loop(repeated, context),
            Expr::While(repeated) => self.while_loop(repeated, context),
            Expr::ForLoop(repeated) => self.for_loop(repeated, context),
            Expr::Break(exit) => self.break_out(exit),
            Expr::Continue(exit) => self.continue_loop(exit),
            Expr::Return(exit) => {
                if let Some(operand) = &exit.expr {
                    self.value(operand, &Context::new(Next::Return));
                }
                self.diverge()
            }
            Expr::Const(_) => {
                self.search(expr.to_token_stream(), &Obstacle::NestedItem);
                Kind::Unknown.into()
            }
            _ => self.unknown_syntax(expr),
        }
    }

    /// Evaluates operands from left to right. Each is the frame's until the last is done.
    pub(super) fn operands<'e>(
        &mut self,
        operands: impl IntoIterator<Item = &'e Expr>,
        context: &Context,
    ) -> Vec<Evaluated> {
        let scope = self.open(ScopeKind::Variables);
        let mut operands = operands.into_iter().peekable();
        let mut results = Vec::new();
        while let Some(operand) = operands.next() {
            let result = self.value(operand, context);
            if operands.peek().is_some() && !result.kind.is_plain() {
                self.hold(operand, &result, scope);
            }
            results.push(result);
        }
        self.close();
        results
    }

    fn aggregate<'e>(
        &mut self,
        parts: impl IntoIterator<Item = &'e Expr>,
        context: &Context,
    ) -> Evaluated {
        let parts = self.operands(parts, context);
        let kind = Kind::of_parts(parts.iter().map(|part| part.kind));
        Evaluated::new(kind, Evaluated::loans_of(parts))
    }

    fn struct_literal(&mut self, literal: &ExprStruct, context: &Context) -> Evaluated {
        let fields = self.aggregate(literal.fields.iter().map(|field| &field.expr), context);
        if let Some(base) = &literal.rest {
            let base = self.place(base, context);
            let kept = literal.fields.iter().map(|field| field.member.clone());
            self.change(&base, Change::KeepOnly(kept.collect()));
        }
        Evaluated::new(Kind::Owner, fields.loans)
    }

    fn binary(&mut self, binary: &ExprBinary, context: &Context) -> Evaluated {
        let (operator, span, class) = classify(&binary.op);
        let before = Context::before(WorkKind::Operator(operator), span);
        let first_call = self.body.calls.len();
        let kind = match class {
            Class::Lazy => {
                self.within(ScopeKind::Temporaries, |this| this.value(&binary.left, &before));
                let skipped = self.flow.fork();
                let context = Context::new(context.next.clone());
                self.scoped = Some((NodeId::of(peel(&binary.right)), CallScope::Always));
                self.within(ScopeKind::Temporaries, |this| this.value(&binary.right, &context));
                self.flow.join([skipped]);
                Kind::OtherScalar
            }
            Class::Comparison => {
                self.lend_briefly(&binary.left, &before);
                self.lend_briefly(&binary.right, &before);
                Kind::OtherScalar
            }
            Class::Compound => {
                let place = self.place(&binary.left, &before);
                self.value(&binary.right, &before);
                self.write(&place);
                Kind::Plain
            }
            Class::Arithmetic => {
                let operands = self.operands([&*binary.left, &*binary.right], &before);
                Kind::of_operation(operands[0].kind, operands[1].kind)
            }
        };
        self.note_rivals(first_call);
        kind.into()
    }

    /// Borrows `expr` for a comparison or a format string.
    pub(super) fn lend_briefly(&mut self, expr: &Expr, context: &Context) {
        let place = self.place(expr, context);
        self.read(&place);
    }

    /// Among the operands of one operator, two calls compete to be last.
    fn note_rivals(&mut self, first_call: usize) {
        // The last two are enough: the operators further in have seen those before them.
        let [.., first, second] = &mut self.body.calls[first_call..] else { return };
        if [&first, &second].iter().any(|call| matches!(call.position, Position::OnStack))
            || first.certainty != second.certainty
        {
            return;
        }
        for call in [first, second] {
            if let Position::Blocked(Obstacle::Work(work)) = &mut call.position {
                if let WorkKind::Operator(operator) = work.kind {
                    work.kind = WorkKind::Rival(operator);
                }
            }
        }
    }

    fn assign(&mut self, left: &Expr, right: &Expr, span: Span) -> Evaluated {
        let context = Context::before(WorkKind::Assignment, span);
        let result = if assignees(left).is_some() {
            // Destructuring matches the right side in place, and may leave a part of it there.
            Evaluated::new(Kind::Unknown, self.place(right, &context).content.loans.weakened())
        } else {
            self.value(right, &context)
        };
        self.store(left, &result, &context);
        Kind::Plain.into()
    }

    fn store(&mut self, left: &Expr, result: &Evaluated, context: &Context) {
        if let Some(parts) = assignees(left) {
            return parts.into_iter().for_each(|target| self.store(target, result, context));
        }
        let place = self.place(left, context);
        self.write(&place);
        if let Some(variable) = place.root {
            let field = place.steps.first().and_then(Step::field);
            self.mentions.push(Mention { variable, field, is_assignment: true });
        }
        self.keep_loans(&place, result.loans.clone());
        self.note_shell(&place, result);
    }
}

/// The parts of the left side of a destructuring assignment.
fn assignees(left: &Expr) -> Option<Vec<&Expr>> {
    Some(match peel(left) {
        Expr::Tuple(tuple) => tuple.elems.iter().collect(),
        Expr::Array(array) => array.elems.iter().collect(),
        Expr::Call(call) => call.args.iter().collect(),
        Expr::Struct(literal) => literal.fields.iter().map(|field| &field.expr).collect(),
        Expr::Infer(_) | Expr::Range(_) => Vec::new(),
        _ => return None,
    })
}

/// A capitalised name by itself may as well be a constant with something in it.
fn is_unit_variant(path: &syn::Path) -> bool {
    let mut names = path.segments.iter().rev().map(|segment| &segment.ident);
    let Some(name) = names.next() else { return false };
    name == "None"
        || is_capitalised(name)
            && !is_all_capitals(name)
            && names.next().is_some_and(is_capitalised)
}

fn kind_of_literal(literal: &Lit) -> Kind {
    match literal {
        Lit::Str(_) => Kind::Text,
        Lit::ByteStr(_) | Lit::CStr(_) => Kind::Reference,
        Lit::Int(number) if !number.suffix().starts_with('f') => Kind::Integer,
        Lit::Byte(_) => Kind::Integer,
        _ => Kind::OtherScalar,
    }
}
