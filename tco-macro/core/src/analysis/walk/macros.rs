//! Macro invocations. The standard ones are read; any other is assumed to do its worst.

use super::branches::Case;
use super::*;
use crate::analysis::macros::{Input, Known, Shape, captured_by, captured_names};
use crate::syntax::{Extent, any_token, bare_ident, is_capitalised, mentions_punct, name_of};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::{ExprLit, Lit, Macro, Pat};

impl Walker<'_> {
    pub(super) fn known(&self, mac: &Macro) -> Option<Known> {
        let is_redefined = |name| self.names.resolve(name) == Meaning::Item;
        // An attribute in the input may be a `#[cfg]` that removes a part of it.
        let is_doubtful =
            || mac.path.get_ident().is_some_and(is_redefined) || mentions_punct(&mac.tokens, '#');
        Known::of(mac).filter(|known| *known == Known::OnStack || !is_doubtful())
    }

    pub(super) fn macro_statement(&mut self, mac: &Macro, stmt: NodeId) {
        let name = last_ident(&mac.path);
        let first_mention = self.mentions.len();
        let context = Context::before(WorkKind::Statement, name.span());
        // As a statement, `pin!` is tokio's or futures', and declares variables.
        let known = self.known(mac).filter(|known| *known != Known::Pin);
        self.within(ScopeKind::Temporaries, |this| this.invoke(mac, known, &context));
        match known {
            None => self.unknown_statement(name, stmt, first_mention),
            _ if !self.enclosures.is_empty() => {}
            Some(Known::Panic) => {}
            Some(Known::Constant) => {
                let assumption = self.assume_standard(Known::Constant, mac);
                self.doubt_until(self.variable_scope(), assumption);
            }
            Some(_) => self.assumptions.require(Assumption::StandardStatement(stmt, name.clone())),
        }
    }

    /// It may declare variables, also with the names that it was given.
    fn unknown_statement(&mut self, name: &Ident, stmt: NodeId, first_mention: usize) {
        let scope = self.variable_scope();
        let origin = Origin::MacroStatement(stmt, name.clone());
        self.own(scope, origin, Kind::Unknown, name.span());
        let assumption = self.assumptions.add(Assumption::DeclaresNothing(stmt, name.clone()));
        let doubt = self.new_doubt(assumption);
        for id in self.mentions[first_mention..].iter().map(|mention| mention.variable) {
            if self.enclosures.is_empty() || !self.body[id].kind.is_plain() {
                self.scopes[scope].suspects.push((id, doubt));
            }
        }
    }

    pub(super) fn invocation(&mut self, mac: &Macro, context: &Context) -> Evaluated {
        self.invoke(mac, self.known(mac), context)
    }

    fn invoke(&mut self, mac: &Macro, known: Option<Known>, context: &Context) -> Evaluated {
        let name = last_ident(&mac.path);
        let input = match known {
            Some(Known::Constant) => {
                let mut is_member = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if self.group.find(&name_of(word)).is_some());
                // Its input is not read, so a namesake could make a call of it unseen.
                if any_token(mac.tokens.clone(), &mut is_member) {
                    let scope = self.assumptions.scope;
                    self.assumptions.require(Assumption::Macro(
                        scope,
                        Known::Constant,
                        mac.clone(),
                    ));
                }
                self.doubt_macro(Known::Constant, mac, context, self.mark());
                return Kind::Plain.into();
            }
            Some(known) => Input::parse(mac, known).ok().map(|input| (known, input)),
            None => None,
        };
        let Some((known, mut input)) = input else {
            self.unknown_tokens(mac.tokens.clone(), name);
            self.body.escaping.extend(self.targets.first().map(|_| NodeId::of(mac)));
            self.hide_temporaries(self.temporary_scope(), name);
            if let Some(Extension { scope, stmt, .. }) = context.extend_to {
                self.own(
                    scope,
                    Origin::MacroInitialiser { mac: NodeId::of(mac), stmt },
                    Kind::Unknown,
                    name.span(),
                );
            }
            if name == "bail" {
                self.assumptions.require(Assumption::MacroDiverges(NodeId::of(mac)));
                return self.diverge();
            }
            return Kind::Unknown.into();
        };
        let (self_mentions, first_call) = (self.body.self_mentions.len(), self.body.calls.len());
        let before = self.mark();
        let result = self.known_macro(known, &input, name, context);
        self.doubt_macro(known, mac, context, before);
        let calls = &self.body.calls[first_call..];
        input.is_quoted &= calls.iter().all(|call| call.tail().is_none());
        self.body.has_exemption_in_macro |= input.is_quoted && !calls.is_empty();
        if input.is_quoted && self.body.self_mentions.len() > self_mentions {
            self.body.self_in_macro = Some(name.span());
        }
        self.body.macros.insert(NodeId::of(mac), input);
        result
    }

    /// The macro `name` may have made temporaries that live as long as `scope`.
    pub(super) fn hide_temporaries(&mut self, scope: usize, name: &Ident) {
        self.own(scope, Origin::InsideMacro(name.clone()), Kind::Unknown, name.span());
    }

    fn known_macro(
        &mut self,
        known: Known,
        input: &Input,
        name: &Ident,
        outer: &Context,
    ) -> Evaluated {
        let context = Context::before(WorkKind::Macro(name.clone()), name.span());
        let arguments: Vec<_> = input.arguments.iter().collect();
        let Some((first, rest)) = arguments.split_first() else {
            return if known == Known::Panic { self.diverge() } else { Kind::Unknown.into() };
        };
        let kind = match known {
            Known::Print | Known::Format | Known::Panic => {
                self.within(ScopeKind::Temporaries, |this| {
                    this.format(&arguments, &context, known)
                });
                match known {
                    Known::Panic => return self.diverge(),
                    Known::Format => Kind::Owner,
                    _ => Kind::Plain,
                }
            }
            Known::FormatArgs => {
                let first_mention = self.mentions.len();
                self.format(&arguments, &context, known);
                for mention in &self.mentions[first_mention..] {
                    self.body.values[mention.variable.0].is_lent = true;
                }
                if outer.extend_to.is_some()
                    && !rest.iter().all(|argument| self.variable(argument).is_some())
                {
                    self.hide_temporaries(self.borrowed_scope(outer), name);
                }
                Kind::Plain
            }
            Known::Write => {
                let destination = self.place(first, &context);
                self.format(rest, &context, known);
                self.may_write(&destination);
                Kind::Unknown
            }
            Known::Assert { operands, debug_only } => {
                let skipped = debug_only.then(|| self.flow.fork());
                let (tested, message) = arguments.split_at(operands.min(arguments.len()));
                let test = |this: &mut Self| {
                    tested.iter().for_each(|operand| this.lend_briefly(operand, &context));
                    this.side_exit(|this| this.format(message, &context, known));
                };
                // `assert_eq!` is a bare `match`, which ends no temporary.
                if operands == 2 && !debug_only {
                    test(self)
                } else {
                    self.within(ScopeKind::Temporaries, test)
                }
                self.flow.join(skipped);
                Kind::Plain
            }
            Known::Vec => {
                self.operands(arguments, &context);
                Kind::Owner
            }
            Known::Matches => {
                let place = self.place(first, &context);
                if let Shape::Pattern(pat) = &input.shape {
                    let (ends, _) = self.cases(
                        &place,
                        [Case { pat, guard: rest.first().copied(), body: None }],
                        &context,
                    );
                    self.flow.join(ends);
                }
                Kind::OtherScalar
            }
            Known::Pin => {
                let pinned =
                    self.value(first, &outer.extending(WorkKind::Macro(name.clone()), name.span()));
                self.hold(first, &pinned, self.borrowed_scope(outer));
                Kind::Plain
            }
            Known::Dbg | Known::Ready | Known::Try => {
                self.operands(arguments, &context);
                Kind::Unknown
            }
            Known::AddrOf => return self.address(first, &context, self.borrowed_scope(outer)),
            Known::OnStack => {
                self.is_exempt = true;
                let result =
                    self.value(first, &Context { next: context.next, extend_to: outer.extend_to });
                self.is_exempt = false;
                return result;
            }
            Known::Constant => Kind::Plain,
        };
        kind.into()
    }

    /// A format string and its arguments.
    fn format(&mut self, arguments: &[&Expr], context: &Context, known: Known) {
        let mut named = Vec::new();
        for argument in arguments {
            match argument {
                Expr::Assign(pair) => {
                    named.extend(bare_ident(&pair.left).map(name_of));
                    self.lend_briefly(&pair.right, context);
                }
                _ => self.lend_briefly(argument, context),
            }
        }
        let Some(Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) =
            arguments.first().map(|first| peel(first))
        else {
            return;
        };
        // Before edition 2021, a panic's message is no format string if nothing follows it.
        let may_be_plain =
            arguments.len() == 1 && matches!(known, Known::Panic | Known::Assert { .. });
        for name in captured_names(text).iter().filter(|name| !named.contains(name)) {
            if name == "self" {
                self.body.self_in_macro = Some(text.span());
            }
            for id in self.names.variables(name) {
                self.mention(id, None);
                // A closure captures it only if nothing can hide it from the string.
                let Some(mut used) = self.body[id].name().cloned() else { continue };
                used.set_span(text.span());
                if !may_be_plain
                    && self.names.resolve_strictly(&used) == Meaning::Variable(id)
                    && !self.names.is_behind(id, Unseen::Glob)
                {
                    self.read(&self.place_of(id));
                }
            }
        }
    }

    pub(super) fn unknown_syntax(&mut self, expr: &Expr) -> Evaluated {
        let name = Ident::new("expression", start_of(expr));
        self.unknown_tokens(expr.to_token_stream(), &name);
        self.hide_temporaries(self.temporary_scope(), &name);
        Kind::Unknown.into()
    }

    /// A macro in a pattern may bind variables, which then own what they match.
    pub(super) fn unknown_pattern(&mut self, pat: &Pat) {
        let (name, tokens) = match pat {
            Pat::Macro(invocation) => {
                (last_ident(&invocation.mac.path).clone(), invocation.mac.tokens.clone())
            }
            _ => (Ident::new("pattern", Extent::of(pat).first), pat.to_token_stream()),
        };
        let mut is_variable = |token: &TokenTree| match token {
            TokenTree::Ident(word) => !is_capitalised(word) && word != "_",
            _ => false,
        };
        if any_token(tokens.clone(), &mut is_variable) {
            self.unknown_tokens(tokens, &name);
            self.hide_temporaries(self.variable_scope(), &name);
        }
    }

    /// Tokens that may do anything to the variables that they name.
    fn unknown_tokens(&mut self, tokens: TokenStream, name: &Ident) {
        self.body.has_unknown_macro = true;
        self.search(tokens.clone(), &Obstacle::Macro(name.clone()));
        let mut words = Vec::new();
        for tokens in self.local_macros.iter().cloned().chain([tokens]) {
            any_token(tokens, &mut |token| {
                match token {
                    TokenTree::Ident(word) => words.push(name_of(word)),
                    TokenTree::Literal(literal) => words.extend(captured_by(literal)),
                    _ => {}
                }
                false
            });
        }
        if words.iter().any(|word| word == "self") {
            self.body.self_in_macro = Some(name.span());
        }
        for id in words.iter().flat_map(|word| self.names.variables(word)).collect::<Vec<_>>() {
            let value = &mut self.body.values[id.0];
            (value.is_mentioned, value.is_lent, value.is_in_macro) = (true, true, true);
            let is_assignment = value.is_assignable;
            self.mentions.push(Mention { variable: id, field: None, is_assignment });
            self.may_refill(id);
        }
        self.may_exit();
    }
}
