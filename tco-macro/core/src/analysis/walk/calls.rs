//! Calls: where those of the group's functions stand, and what any other does to its receiver.

use super::spelling::Callee;
use super::*;
use crate::analysis::remains::Variant;
use crate::syntax::{Extent, path_in, turbofish_of};
use syn::punctuated::Punctuated;
use syn::{
    AngleBracketedGenericArguments, ExprAwait, ExprCall, ExprMethodCall, ExprPath, Ident, Path,
    Token,
};

/// Methods whose result type is not settled by their receiver.
const INFERRED_FROM_RESULT: [&str; 11] = [
    "into", "try_into", "collect", "parse", "sum", "product", "unzip", "as_ref", "as_mut",
    "borrow", "cast",
];

/// The pieces of a call of one of the group's functions.
pub struct Site<'e> {
    pub expr: &'e Expr,
    /// The `Box::pin(..).await` around the call, if there is one.
    pub awaited: Option<&'e Expr>,
    pub receiver: Option<&'e Expr>,
    pub arguments: &'e Punctuated<Expr, Token![,]>,
    pub turbofish: Option<&'e AngleBracketedGenericArguments>,
    pub extent: Extent,
}

impl Walker<'_> {
    pub(super) fn call(
        &mut self,
        expr: &Expr,
        call: &ExprCall,
        context: &Context,
        awaited: Option<&Expr>,
    ) -> Evaluated {
        let passing = Context::before(WorkKind::Argument, start_of(expr));
        let path = match peel(&call.func) {
            Expr::Path(path)
                if self.variable(&call.func).is_none()
                    || self.callee_of_path(path, None).is_some() =>
            {
                path
            }
            _ => {
                let function = self.place(&call.func, &passing);
                self.use_as_receiver(
                    result_node(expr, context),
                    &function,
                    None,
                    &call.args,
                    &passing,
                );
                return Kind::Unknown.into();
            }
        };
        let fits =
            |callee: &Callee| self.group.functions[callee.index].params.len() == call.args.len();
        if let Some(callee) = self.callee_of_path(path, call.args.first()).filter(fits) {
            let extent = Extent { first: start_of(expr), last: call.paren_token.span.close() };
            let site = Site {
                expr,
                awaited,
                receiver: None,
                arguments: &call.args,
                turbofish: turbofish_of(&path.path),
                extent,
            };
            if self.group_call(callee, &site, context) {
                return Kind::Unknown.into();
            }
        }
        let arguments = match context.extend_to {
            _ if loans::is_constructor(&call.func) => {
                let span = last_ident(&path.path).span();
                self.operands(&call.args, &context.extending(WorkKind::Construction, span))
            }
            Some(extension) => self.arguments_in_let(expr, call, passing, extension),
            None => self.operands(&call.args, &passing),
        };
        if never_returns(&path.path) {
            self.assumptions.require(Assumption::CallDiverges(NodeId::of(expr)));
            return self.diverge();
        }
        let loans = Evaluated::loans_of(arguments);
        Evaluated::new(Kind::Unknown, loans.map(|loan| loans::after_call(&path.path, loan)))
    }

    /// What a function's arguments borrow ends with the `let`, but a tuple struct's would live on.
    fn arguments_in_let(
        &mut self,
        expr: &Expr,
        call: &ExprCall,
        passing: Context,
        outer: Extension,
    ) -> Vec<Evaluated> {
        if outer.is_doubtful {
            return self.operands(&call.args, &Context { extend_to: Some(outer), ..passing });
        }
        let scope = self.open(ScopeKind::Variables);
        let extend_to = Some(Extension { scope, is_doubtful: true, ..outer });
        let arguments = self.operands(&call.args, &Context { extend_to, ..passing });
        let borrowed = std::mem::take(&mut self.scopes[scope].values);
        self.close();

        let is_temporary = |id: &ValueId| {
            !matches!(self.body[*id].origin, Origin::Doubt(_) | Origin::MacroInitialiser { .. })
        };
        if borrowed.iter().any(is_temporary) {
            self.doubt_function(expr, call, outer);
        }
        let statement = self.temporary_scope();
        self.scopes[statement].values.extend(borrowed);
        arguments
    }

    pub(super) fn method_call(
        &mut self,
        expr: &Expr,
        call: &ExprMethodCall,
        context: &Context,
        awaited: Option<&Expr>,
    ) -> Evaluated {
        let span = call.method.span();
        if let Some(callee) = self.callee_of_method(call) {
            let extent = Extent { first: span, last: call.paren_token.span.close() };
            let site = Site {
                expr,
                awaited,
                receiver: Some(&call.receiver),
                arguments: &call.args,
                turbofish: call.turbofish.as_ref(),
                extent,
            };
            if self.group_call(callee, &site, context) {
                return Kind::Unknown.into();
            }
        }
        let receiver = self
            .place(&call.receiver, &Context::before(WorkKind::Method(call.method.clone()), span));
        let method = (call.method.clone(), call.turbofish.clone());
        self.use_as_receiver(
            result_node(expr, context),
            &receiver,
            Some(method),
            &call.args,
            &Context::before(WorkKind::Argument, span),
        );
        self.body.has_mutable_borrow |= call.method.to_string().ends_with("_mut");
        let variable = receiver.root.filter(|root| self.body[*root].is_assignable);
        if let Some(variable) = variable.filter(|_| call.method == "take" && call.args.is_empty()) {
            self.change(&receiver, Change::Match(Remains::Without(Variant::Some)));
            self.doubt_option_method(variable, expr, &call.method);
        }
        let kind = receiver.content.kind.after_method(&call.method.to_string());
        if kind.is_scalar() {
            if receiver.content.kind == Kind::MutableSlice {
                self.assumptions.require(Assumption::SliceMethod(NodeId::of(expr), kind));
            }
            return kind.into();
        }
        if let Some(root) = receiver.root.filter(|_| kind == Kind::Unknown) {
            // Not all of a number's methods take it by value.
            self.body.values[root.0].is_lent |= self.body[root].kind.is_scalar();
        }
        Evaluated::new(kind, self.loans_after_method(&receiver, &call.method))
    }

    /// Evaluates the arguments of a call that may borrow `receiver` or consume it.
    fn use_as_receiver(
        &mut self,
        call: Option<NodeId>,
        receiver: &Place,
        method: Option<(Ident, Option<AngleBracketedGenericArguments>)>,
        arguments: &Punctuated<Expr, Token![,]>,
        context: &Context,
    ) {
        let first_mention = self.mentions.len();
        self.operands(arguments, context);
        self.may_write(receiver);

        let Some(root) = receiver.root.filter(|root| !self.body[*root].kind.is_plain()) else {
            return;
        };
        let is_reassigned = self.mentions[first_mention..]
            .iter()
            .any(|later| later.variable == root && later.is_assignment);
        let is_enclosed = !self.enclosures.is_empty();
        let is_open = |(name, _): &(Ident, _)| INFERRED_FROM_RESULT.iter().any(|open| name == open);
        if is_reassigned
            || is_enclosed && (!arguments.is_empty() || method.as_ref().is_some_and(is_open))
        {
            return;
        }
        let operand = |argument| {
            self.variable(argument)
                .map_or(Operand::Expression(NodeId::of(peel(argument))), Operand::Variable)
        };
        let arguments = arguments.iter().map(operand).collect();
        let node = call.filter(|_| !is_enclosed);
        self.body.uses.push(Use {
            node,
            method,
            arguments,
            items: self.item_scopes.last().copied(),
        });
        self.change(receiver, Change::MaybeMove(self.body.uses.len() - 1));
    }

    pub(super) fn awaited(
        &mut self,
        expr: &Expr,
        awaited: &ExprAwait,
        context: &Context,
    ) -> Evaluated {
        let is_async = |callee: Option<Callee>| {
            callee.is_some_and(|callee| self.group.functions[callee.index].sig.asyncness.is_some())
        };
        let future = unboxed(&awaited.base);
        match future {
            Expr::Call(call)
                if is_async(
                    path_in(&call.func).and_then(|path| self.callee_of_path(path, None)),
                ) =>
            {
                self.call(future, call, context, Some(expr))
            }
            Expr::MethodCall(call) if is_async(self.callee_of_method(call)) => {
                self.method_call(future, call, context, Some(expr))
            }
            _ => self
                .value(&awaited.base, &Context::before(WorkKind::Await, awaited.await_token.span)),
        };
        Kind::Unknown.into()
    }

    pub(super) fn function_as_value(&mut self, expr: &Expr, path: &ExprPath) {
        if let Some(callee) = self.callee_of_path(path, None) {
            let is_exempt = std::mem::take(&mut self.is_exempt);
            let position = if is_exempt {
                Position::OnStack
            } else {
                Position::Blocked(Obstacle::UsedAsValue)
            };
            self.note_call(expr, callee, Extent::of(path), position);
        }
    }

    fn note_call(&mut self, expr: &Expr, callee: Callee, extent: Extent, position: Position) {
        let Callee { index, spelling, certainty } = callee;
        self.body.calls.push(Call {
            is_enclosed: !self.enclosures.is_empty(),
            node: Some(NodeId::of(expr)),
            receiver: None,
            callee: index,
            spelling,
            certainty,
            position,
            extent,
        });
    }

    /// Notes the call. If it is a tail call, also evaluates it, and returns `true`.
    fn group_call(&mut self, callee: Callee, site: &Site, context: &Context) -> bool {
        let function = &self.group.functions[callee.index];
        let blocked = match (self.enclosures.last(), &context.next) {
            (Some(enclosure), _) => Some(enclosure.obstacle.clone()),
            _ if function.sig.asyncness.is_some() && site.awaited.is_none() => {
                Some(Obstacle::NotAwaited)
            }
            (_, Next::Work(work)) => Some(Obstacle::Work(work.clone())),
            (_, Next::Discard)
                if !function.returns_nothing() && function.name != self.function.name =>
            {
                Some(Obstacle::Work(Work::new(WorkKind::Statement, site.extent.last)))
            }
            // Every closure has a type of its own, so only a function pointer takes a new one.
            _ if callee.certainty == Certainty::ByType
                && passes_closure_as_generic(function, site) =>
            {
                Some(Obstacle::OtherGenerics)
            }
            _ => None,
        };
        let position = match (std::mem::take(&mut self.is_exempt), blocked) {
            (true, _) => Position::OnStack,
            (_, Some(obstacle)) => Position::Blocked(obstacle),
            (_, None) => Position::Tail(self.tail(function, site)),
        };
        let is_tail = matches!(position, Position::Tail(_));
        if is_tail
            && callee.spelling == Spelling::Bare
            && callee.certainty == Certainty::Sure
            && self.names.has(Unseen::Unlikely)
        {
            let mut name = function.sig.ident.clone();
            name.set_span(site.extent.first);
            self.assumptions.require(Assumption::NotImported(self.assumptions.scope, name));
        }
        if is_tail {
            self.flow.push(Event::TailCall(self.body.calls.len()));
        }
        self.note_call(site.expr, callee, site.extent, position);
        is_tail
    }
}

fn never_returns(function: &Path) -> bool {
    let is_in_process = || function.segments.iter().any(|segment| segment.ident == "process");
    match last_ident(function).to_string().as_str() {
        "exit" | "abort" => is_in_process(),
        name => ["unreachable_unchecked", "resume_unwind", "panic_any"].contains(&name),
    }
}

fn passes_closure_as_generic(callee: &Function, site: &Site) -> bool {
    let mut pairs = site.arguments.iter().rev().zip((0..callee.params.len()).rev());
    pairs.any(|(argument, index)| {
        matches!(peel(argument), Expr::Closure(_))
            && !matches!(callee.param_type(index), Some(syn::Type::FnPtr(_)))
    })
}

/// A call, unless it is a statement, where nothing is expected of its result.
fn result_node(call: &Expr, context: &Context) -> Option<NodeId> {
    let is_statement =
        matches!(context.next, Next::Discard | Next::Work(Work { kind: WorkKind::Statement, .. }));
    (!is_statement).then(|| NodeId::of(call))
}

/// The future inside `Box::pin(future)`, or else `expr` itself.
pub fn unboxed(expr: &Expr) -> &Expr {
    peel(box_pin(expr).map_or(expr, |(_, future)| future))
}

/// The path and the argument of `Box::pin(future)`.
pub(super) fn box_pin(expr: &Expr) -> Option<(&Path, &Expr)> {
    const SPELLINGS: [&str; 3] = ["Box::pin", "std::boxed::Box::pin", "alloc::boxed::Box::pin"];
    let Expr::Call(call) = peel(expr) else { return None };
    let path = &path_in(&call.func)?.path;
    let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    (SPELLINGS.contains(&names.join("::").as_str()) && call.args.len() == 1)
        .then(|| (path, &call.args[0]))
}
