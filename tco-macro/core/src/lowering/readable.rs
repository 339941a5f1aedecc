//! The loop as a person would write it, for `cargo tailrec explain`.
//!
//! It has none of the compile-time checks, so it takes on trust that each jump reaches the
//! function that it names, and that no destructor is pending there.

use super::agreement::shares_receiver;
use super::edits::Edits;
use super::frame::{Frame, Planner, Storage};
use super::translation::{Translated, shared_generics};
use super::{Source, jump, relend};
use crate::analysis::{Analysis, Call, Tail, ValueId};
use crate::model::{Function, Group, Home, Passing};
use crate::syntax::{any_token, erase_lifetimes, last_ident, mentions_word, name_of, peel};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::collections::HashSet;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, FnArg, Item, Lifetime, Signature, Stmt, parse_quote};

/// The functions of a group, rewritten.
pub struct Readable {
    pub items: Vec<Item>,
    /// Whether a jump has the lifetime cast, which only the attribute proves sound.
    pub has_cast: bool,
}

/// Rewrites a group that is one loop. `None` if a macro needs a `self` that the loop cannot keep.
pub fn rewrite(group: &mut Group, analysis: &mut Analysis) -> Option<Readable> {
    let names = Names::of(group.functions.iter().map(|function| {
        let Function { sig, block, .. } = function;
        quote!(#sig #block)
    }));
    let members: Vec<_> = (0..group.functions.len()).collect();
    let mut sources: Vec<_> =
        members.iter().map(|member| Source::take(group, analysis, *member)).collect();
    let planners = members.iter().map(|member| Planner::new(group, analysis, *member)).collect();
    let relends = members.iter().map(|member| Frame::alone(group, analysis, *member).relends);
    let writer = Writer { group, planners, relends: relends.collect(), names };
    let items = match members[..] {
        [_] => writer.alone(sources.remove(0)),
        _ => writer.cycle(sources, shares_receiver(group, analysis, &members))?,
    };
    let has_cast = writer.relends.contains(&true);
    syn::parse2(items).ok().map(|syn::File { items, .. }| Readable { items, has_cast })
}

/// The words of some code, which a new name has to differ from: printed text has no hygiene.
pub struct Names(HashSet<String>);

impl Names {
    pub fn of(code: impl IntoIterator<Item = TokenStream>) -> Self {
        let mut words = HashSet::new();
        any_token(code.into_iter().collect(), &mut |token| {
            if let TokenTree::Ident(word) = token {
                words.insert(name_of(word));
            }
            false
        });
        Names(words)
    }

    pub fn fresh(&self, wanted: &str) -> Ident {
        let mut name = wanted.to_owned();
        while self.0.contains(&name) {
            name.push('_');
        }
        Ident::new(&name, Span::call_site())
    }

    /// A variable for all of an argument, also where the parameter is a pattern.
    pub fn argument(&self, function: &Function, index: usize) -> Ident {
        let name = function.params[index].name.clone();
        name.unwrap_or_else(|| self.fresh(&format!("arg{index}")))
    }

    /// The signature of a function that only passes its arguments on.
    pub fn forwarding(&self, function: &Function) -> Signature {
        let mut sig = function.sig.clone();
        for (index, input) in sig.inputs.iter_mut().enumerate() {
            let name = self.argument(function, index);
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => *typed.pat = parse_quote!(#name),
            }
        }
        sig
    }
}

struct Writer<'a> {
    group: &'a Group<'a>,
    planners: Vec<Planner<'a>>,
    /// For each member, whether its jumps need the lifetime cast.
    relends: Vec<bool>,
    names: Names,
}

impl Writer<'_> {
    /// A function that jumps only to itself: each jump assigns to the parameters.
    fn alone(&self, source: Source) -> TokenStream {
        let planner = &self.planners[0];
        let function = planner.function;
        let mut storage = planner.storage(0, false);
        // The attribute drops the argument for a parameter that nothing reads; a person assigns it.
        for &index in &planner.body.unread {
            if planner.jumps.iter().any(|(_, tail)| !planner.passes_on(index, tail, index)) {
                storage[index] = storage[index].max(Storage::InPlace);
            }
        }
        let moves_self = function.receiver().is_some() && storage[0] != Storage::Untouched;
        if moves_self {
            storage[0] = Storage::InPlace;
        }
        let this =
            (moves_self && planner.body.self_in_macro.is_none()).then(|| self.names.fresh("this"));
        // Only a local can take a reference with another parameter's lifetime.
        let borrowers = (0..storage.len()).filter(|index| relend::may_borrow(function, *index));
        let needs_locals = borrowers.count() > 1 || this.is_some();

        let mut sig = function.sig.clone();
        let (mut once, mut each_round, mut targets) = (quote!(), quote!(), Vec::new());
        for (index, input) in sig.inputs.iter_mut().enumerate() {
            let name = self.names.argument(function, index);
            let mut target = name.clone();
            match (input, storage[index], &this) {
                (_, Storage::Untouched, _) => {}
                (FnArg::Receiver(receiver), _, Some(this)) => {
                    receiver.mutability = None;
                    target = this.clone();
                    once.extend(quote!(let mut #this = self;));
                }
                (input @ FnArg::Receiver(_), ..) => {
                    let ty = function.receiver_type();
                    *input = parse_quote!(mut self: #ty);
                }
                (FnArg::Typed(typed), Storage::Slot, _) => {
                    let pattern = std::mem::replace(&mut *typed.pat, parse_quote!(#name));
                    target = self.names.fresh(&format!("next_{}", name_of(&name)));
                    once.extend(quote!(let mut #target = #name;));
                    each_round.extend(quote!(let #pattern = #target;));
                }
                (FnArg::Typed(typed), ..)
                    if needs_locals && !function.params[index].kind.is_scalar() =>
                {
                    *typed.pat = parse_quote!(#name);
                    once.extend(quote!(let mut #name = #name;));
                }
                (FnArg::Typed(typed), ..) => *typed.pat = parse_quote!(mut #name),
            }
            targets.push(target);
        }

        let label = self.label([&source]);
        let assign = |_: &Call, tail: &Tail, values: Vec<Expr>| {
            let changes = |index: &usize| {
                storage[*index] == Storage::Slot || !planner.passes_on(*index, tail, *index)
            };
            let mut changed: Vec<_> = (0..values.len()).filter(changes).collect();
            // A two-phase borrow takes effect only once the other arguments have been read.
            changed.sort_by_key(|index| tail.arguments[*index].is_read_later);
            let pairs = changed.iter().map(|index| (&targets[*index], &values[*index]));
            self.assignment(function, pairs.collect())
        };
        let body = self.body(0, source, this.as_ref(), label.as_ref(), &assign);
        let label = label.iter();
        quote!(#sig { #once #(#label:)* loop { #each_round #(#body)* } })
    }

    /// Evaluates every value before it assigns any.
    fn assignment(&self, function: &Function, pairs: Vec<(&Ident, &Expr)>) -> TokenStream {
        let (targets, values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let owns = || function.params.iter().any(|param| !param.kind.is_plain());
        match targets.len() {
            0 | 1 => quote!(#(#targets = #values;)*),
            // A `const fn` may not drop a tuple of owners, even one that has been emptied.
            _ if function.sig.constness.is_some() && owns() => {
                let temporary =
                    |target: &&Ident| self.names.fresh(&format!("new_{}", name_of(target)));
                let temporaries: Vec<_> = targets.iter().map(temporary).collect();
                quote!(#(let #temporaries = #values;)* #(#targets = #temporaries;)*)
            }
            _ => quote!((#(#targets),*) = (#(#values),*);),
        }
    }

    /// Functions that jump to each other: a state says which runs next, and with what.
    fn cycle(&self, sources: Vec<Source>, shares_receiver: bool) -> Option<TokenStream> {
        let functions = &self.group.functions;
        let mut jumps = self.planners.iter().flat_map(|planner| &planner.jumps);
        let keeps_self = shares_receiver
            && jumps.all(|(_, tail)| tail.arguments[0].variable == Some(ValueId(0)));
        if !keeps_self && self.planners.iter().any(|planner| planner.body.self_in_macro.is_some()) {
            return None;
        }
        let skipped = usize::from(keeps_self);
        let head = &functions[0];
        let translated = Translated::all(head, functions[1..].iter());

        let (state, this) = (self.names.fresh("state"), self.names.fresh("this"));
        let states = self.names.fresh(&format!("{}State", camel_case(&head.name)));
        let variants: Vec<_> = functions
            .iter()
            .map(|function| format_ident!("{}", camel_case(&function.name)))
            .collect();
        let variant = |member: usize, fields: Vec<TokenStream>| {
            let (name, fields) = (&variants[member], &fields[skipped..]);
            if fields.is_empty() { quote!(#name) } else { quote!(#name(#(#fields),*)) }
        };
        let (fields, types) = self.fields(&translated, skipped);
        let declared = fields.into_iter().enumerate().map(|(member, own)| variant(member, own));
        let parameters = (0..types.len()).map(|index| format_ident!("T{index}"));
        let mut code = quote!(enum #states<#(#parameters),*> { #(#declared),* });

        let run = self.names.fresh(&format!("run_{}", head.name));
        for (member, function) in functions.iter().enumerate() {
            let arguments = (0..function.params.len())
                .map(|index| self.names.argument(function, index).into_token_stream());
            let (start, generics) = (variant(member, arguments.collect()), function.generics());
            let owner = match self.group.home {
                _ if keeps_self => quote!(self.),
                Home::Impl(_) => quote!(Self::),
                _ => quote!(),
            };
            let turbofish = function.generics().next().map(|_| quote!(::<#(#generics),*>));
            let awaited = function.sig.asyncness.map(|_| quote!(.await));
            let mut call = quote!(#owner #run #turbofish(#states::#start) #awaited);
            if function.is_unsafe() {
                call = quote!(unsafe { #call });
            }
            let sig = self.names.forwarding(function);
            code.extend(quote!(#sig { #call }));
        }

        let label = self.label(&sources);
        let go = |call: &Call, _: &Tail, values: Vec<Expr>| {
            let next = variant(call.callee, values.iter().map(Expr::to_token_stream).collect());
            quote!(#state = #states::#next;)
        };
        let arm = |(member, source): (usize, Source)| {
            let pattern = |input: &FnArg| match input {
                FnArg::Typed(typed) => typed.pat.to_token_stream(),
                FnArg::Receiver(syn::Receiver { mutability, .. }) => quote!(#mutability #this),
            };
            let pattern =
                variant(member, functions[member].sig.inputs.iter().map(pattern).collect());
            let this = (!keeps_self).then_some(&this);
            let body = self.body(member, source, this, label.as_ref(), &go);
            translated[member].rename(quote!(#states::#pattern => { #(#body)* }))
        };
        let arms = sources.into_iter().enumerate().map(arm);
        let Signature { constness, asyncness, safety, generics, .. } = &*head.sig;
        let (shared, bounds) = (shared_generics(head, &translated), &generics.where_clause);
        let receiver = keeps_self.then(|| &translated[0].types[0]).into_iter();
        let (output, label) = (&translated[0].output, label.iter());
        let types = (!types.is_empty()).then(|| quote!(<#(#types),*>));
        code.extend(quote! {
            #constness #asyncness #safety
            fn #run #shared(#(self: #receiver,)* #state: #states #types) #output #bounds {
                let mut #state = #state;
                #(#label:)* loop { match #state { #(#arms)* } }
            }
        });
        Some(code)
    }

    /// The fields of each member's state, and the types that the state's parameters stand for.
    /// As generic arguments, types are written where `Self` and elided lifetimes mean something.
    fn fields(
        &self,
        translated: &[Translated],
        skipped: usize,
    ) -> (Vec<Vec<TokenStream>>, Vec<TokenStream>) {
        let (mut fields, mut types) = (Vec::new(), Vec::<TokenStream>::new());
        for (function, translated) in self.group.functions.iter().zip(translated) {
            // Two parameters of one member may differ in their elided lifetimes.
            let mut taken = Vec::new();
            let field = |(index, ty): (usize, &TokenStream)| {
                if index < skipped || function.params[index].kind.is_scalar() {
                    return ty.clone();
                }
                let is_free =
                    |at: &usize| !taken.contains(at) && types[*at].to_string() == ty.to_string();
                let at = (0..types.len()).find(is_free).unwrap_or_else(|| {
                    types.push(ty.clone());
                    types.len() - 1
                });
                taken.push(at);
                format_ident!("T{at}").into_token_stream()
            };
            fields.push(translated.types.iter().enumerate().map(field).collect());
        }
        (fields, types)
    }

    /// A label for the loop, if a bare `continue` could mean something else.
    fn label<'s>(&self, sources: impl IntoIterator<Item = &'s Source>) -> Option<Lifetime> {
        let has_own = |source: &Source| {
            ["loop", "while", "for", "break"].iter().any(|word| mentions_word(&source.block, word))
        };
        let label = || Lifetime { apostrophe: Span::call_site(), ident: self.names.fresh("again") };
        sources.into_iter().any(has_own).then(label)
    }

    /// One round: a member's statements, where each jump is `store` and then `continue`.
    fn body(
        &self,
        member: usize,
        source: Source,
        this: Option<&Ident>,
        label: Option<&Lifetime>,
        store: &dyn Fn(&Call, &Tail, Vec<Expr>) -> TokenStream,
    ) -> Vec<Stmt> {
        let planner = &self.planners[member];
        let relends = self.relends[member];
        let mut edits = Edits::default();
        if let Some(this) = this {
            for &node in &planner.body.self_mentions {
                edits.change(node, move |expr| *expr = parse_quote!(#this));
            }
        }
        for &(call, tail) in &planner.jumps {
            edits.change(tail.node, move |site| {
                let callee = &self.group.functions[call.callee];
                let mut values = arguments(jump::call_in(site), callee);
                for (index, value) in values.iter_mut().enumerate().filter(|_| relends) {
                    let variable = tail.arguments[index].variable;
                    if variable.is_none_or(|id| id.0 >= planner.function.params.len()) {
                        cast(value, callee, index);
                    }
                }
                let store = store(call, tail, values);
                *site = parse_quote!({ #store continue #label; });
            });
        }
        let mut block = edits.apply(source);
        if planner.function.returns_nothing() {
            match block.stmts.last_mut() {
                Some(Stmt::Expr(Expr::If(_) | Expr::Match(_), _)) => {}
                Some(Stmt::Expr(_, semicolon)) => *semicolon = Some(Default::default()),
                _ => {}
            }
            if !planner.function.never_returns() {
                block.stmts.push(parse_quote!(return;));
            }
        } else {
            for_each_result(&mut block, &mut return_it);
        }
        Tidy.visit_block_mut(&mut block);
        block.stmts
    }
}

/// The arguments of a call, with the borrow that a method takes of its receiver spelled out.
fn arguments(call: &mut Expr, callee: &Function) -> Vec<Expr> {
    let is_method = matches!(call, Expr::MethodCall(_));
    let mut values: Vec<_> = jump::operands(call).into_iter().map(|value| value.clone()).collect();
    if let Some(receiver) = values.first_mut().filter(|_| is_method) {
        // A variable or a result is a reference already, or it would end at the jump.
        let is_place = matches!(peel(receiver), Expr::Field(_) | Expr::Index(_) | Expr::Unary(_));
        let value = peel(receiver).clone();
        *receiver = match callee.params[0].passing {
            Passing::Shared if is_place => parse_quote!(&#value),
            Passing::Mutable if is_place => parse_quote!(&mut #value),
            _ => value,
        };
    }
    values
}

/// Frees an argument from the lifetimes of this round. Both types are named, so that it is
/// coerced first and nothing but lifetimes can change.
fn cast(value: &mut Expr, callee: &Function, index: usize) {
    if relend::may_borrow(callee, index) && !callee.is_opaque(index) {
        let ty = callee.param_type(index).cloned().or_else(|| callee.receiver_type());
        let ty = erase_lifetimes(&ty);
        *value = parse_quote!(unsafe { core::mem::transmute::<#ty, #ty>(#value) });
    }
}

/// Visits each expression that can give a block its value, inside any branches.
pub fn for_each_result(block: &mut Block, visit: &mut dyn FnMut(&mut Expr)) {
    let Some(last) = block.stmts.last_mut() else { return };
    if let Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token: None }) = last {
        *last = Stmt::Expr(parse_quote!(#(#attrs)* #mac), None);
    }
    if let Stmt::Expr(expr, None) = last {
        for_each_branch(expr, visit);
    }
}

/// As [`for_each_result`], for an expression. Those that plainly never finish are left out.
pub fn for_each_branch(expr: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    const PANICS: [&str; 4] = ["panic", "unreachable", "todo", "unimplemented"];
    match expr {
        Expr::If(branch) => {
            for_each_result(&mut branch.then_branch, visit);
            if let Some((_, otherwise)) = &mut branch.else_branch {
                for_each_branch(otherwise, visit);
            }
        }
        Expr::Match(choice) => {
            choice.arms.iter_mut().for_each(|arm| for_each_branch(&mut arm.body, visit));
        }
        Expr::Block(inner) if inner.label.is_none() => for_each_result(&mut inner.block, visit),
        Expr::Unsafe(inner) => for_each_result(&mut inner.block, visit),
        Expr::Paren(inner) => {
            *expr = (*inner.expr).clone();
            for_each_branch(expr, visit);
        }
        Expr::Return(_) => {}
        Expr::Loop(endless) if !mentions_word(&endless.body, "break") => {}
        Expr::Macro(call) if PANICS.iter().any(|name| last_ident(&call.mac.path) == name) => {}
        _ => visit(expr),
    }
}

/// In a loop a result has to be returned, and a jump after `&&` or `||` reads better as a branch.
fn return_it(result: &mut Expr) {
    let branch = match &*result {
        Expr::Binary(syn::ExprBinary { left, op, right, .. })
            if mentions_word(right, "continue") =>
        {
            match op {
                BinOp::And(_) => Some(quote!(if (#left) { #right } else { false })),
                BinOp::Or(_) => Some(quote!(if (#left) { true } else { #right })),
                _ => None,
            }
        }
        _ => None,
    };
    match branch {
        Some(branch) => {
            *result = parse_quote!(#branch);
            for_each_branch(result, &mut return_it);
        }
        None => {
            let value = Box::new(std::mem::replace(result, Expr::PLACEHOLDER));
            let return_token = Default::default();
            *result = Expr::Return(syn::ExprReturn {
                attrs: Vec::new(),
                return_token,
                expr: Some(value),
            });
        }
    }
}

/// Takes away what nobody would write: the braces around a jump, and `on_stack!`.
struct Tidy;

impl VisitMut for Tidy {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            if let Stmt::Macro(syn::StmtMacro { mac, semi_token, .. }) = &stmt {
                stmt = on_stack(mac).map(|call| Stmt::Expr(call, *semi_token)).unwrap_or(stmt);
            }
            self.visit_stmt_mut(&mut stmt);
            match stmt {
                Stmt::Expr(Expr::Block(jump), _) if is_jump(&jump) => {
                    block.stmts.extend(jump.block.stmts)
                }
                Stmt::Expr(Expr::Return(_), _) if ends_in_continue(block) => {}
                Stmt::Expr(exit @ Expr::Return(_), None) => {
                    block.stmts.push(Stmt::Expr(exit, Some(Default::default())))
                }
                _ => block.stmts.push(stmt),
            }
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let plain = match &*expr {
            Expr::Macro(call) => on_stack(&call.mac),
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                matches!(peel(value), Expr::Block(jump) if is_jump(jump))
                    .then(|| peel(value).clone())
            }
            _ => None,
        };
        if let Some(plain) = plain {
            *expr = plain;
        }
        if let Expr::If(branch) = expr {
            *branch.cond = peel(&branch.cond).clone();
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// Whether the block is one that took the place of a call.
fn is_jump(block: &syn::ExprBlock) -> bool {
    let declares = |stmt: &Stmt| matches!(stmt, Stmt::Item(_));
    block.label.is_none()
        && block.attrs.is_empty()
        && ends_in_continue(&block.block)
        && !block.block.stmts.iter().any(declares)
}

fn ends_in_continue(block: &Block) -> bool {
    matches!(block.stmts.last(), Some(Stmt::Expr(Expr::Continue(_), _)))
}

/// The call inside `on_stack!(..)`.
fn on_stack(mac: &syn::Macro) -> Option<Expr> {
    (last_ident(&mac.path) == "on_stack").then(|| mac.parse_body().ok()).flatten()
}

fn camel_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = name.split('_').map(capitalise).collect();
    if name.starts_with(char::is_alphabetic) { name } else { format!("To{name}") }
}
