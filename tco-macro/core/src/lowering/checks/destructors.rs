//! Turns what the frame may still own into a question: does dropping that do anything?

use super::Checks;
use super::assumptions::is_empty;
use super::verdict::Question;
use crate::analysis::remains::{Parts, Variant};
use crate::analysis::{Call, ItemScope, Origin, Remains, Style, Tail, ValueId};
use crate::lowering::tokens::{dead, local};
use crate::model::{Home, Impl};
use crate::options::Destructors;
use crate::syntax::NodeId;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Member;

/// Asks about one value at one jump.
struct Asker<'c, 'a> {
    checks: &'c mut Checks<'a>,
    support: &'a TokenStream,
    open_scopes: &'c [NodeId],
    /// Dead code for the jump, where the user's paths and traits are in scope.
    derived: &'c mut TokenStream,
    needs_layout: bool,
}

impl Checks<'_> {
    /// Adds the verdicts to the finale, and returns the dead code that they need at the jump.
    pub(super) fn destructors(
        &mut self,
        call: &Call,
        tail: &Tail,
        route: Option<&Ident>,
    ) -> TokenStream {
        let mut derived = TokenStream::new();
        if self.member.planner.destructors == Destructors::DropEarly {
            return derived;
        }
        for (id, left) in &tail.pending {
            let is_new = self.judged.insert((*id, left.clone()));
            match &self.body[*id].origin {
                Origin::InsideMacro(_) | Origin::Doubt(_) => {}
                Origin::MacroStatement(stmt, name) if is_new => self.confine(*stmt, name),
                Origin::MacroStatement(..) => {}
                Origin::MacroInitialiser { mac, stmt } if is_new => {
                    self.confine_initialiser(*mac, *stmt, self.body[*id].span)
                }
                Origin::MacroInitialiser { .. } => {}
                // The compiler itself refuses to drop anything in a `const fn`.
                _ if self.member.function.sig.constness.is_some() => {}
                // In a constant, a constant's value cannot be dropped, and a static is not.
                Origin::ConstantOrStatic(path, scope) if is_new => {
                    let check = quote!(const { let _ = #path; };);
                    match scope.filter(|scope| !tail.item_scopes.contains(scope)) {
                        Some(closed) => {
                            let check = self.dead_and_unsafe(check);
                            self.edits.start_of_block.entry(closed).or_default().extend(check);
                        }
                        None => derived.extend(check),
                    }
                }
                Origin::ConstantOrStatic(..) => {}
                _ if route.is_some() => {
                    if is_new {
                        self.judged.remove(&(*id, left.clone()));
                    }
                    self.judge(*id, left, call, tail, route, &mut derived);
                }
                _ if is_new => self.judge(*id, left, call, tail, None, &mut derived),
                _ => {}
            }
        }
        if self.body.may_allow_deprecated {
            quote!(#[allow(deprecated)] { #derived })
        } else {
            derived
        }
    }

    fn judge(
        &mut self,
        id: ValueId,
        left: &Remains,
        call: &Call,
        tail: &Tail,
        route: Option<&Ident>,
        derived: &mut TokenStream,
    ) {
        let (support, value) = (self.support, &self.body[id]);
        let handle = self.handle(id);
        let mut asker = Asker {
            checks: self,
            support,
            open_scopes: &tail.item_scopes,
            derived,
            needs_layout: false,
        };
        let handle = match value.origin {
            Origin::Iterator(_) => asker.derive(quote!(#handle.iterator())),
            Origin::Item(_) => asker.derive(quote!(#handle.item())),
            _ => handle,
        };
        let exact = asker.drops(&handle, left);
        let question = if asker.needs_layout || !asker.checks.is_concrete() {
            Question { early: asker.surely_drops(&handle, left), late: Some(exact) }
        } else {
            Question { early: Some(exact), late: None }
        };
        let routed = |answer| {
            route.map_or_else(|| quote!(#answer), |route| quote!(#support::and(#route, #answer)))
        };
        let question =
            Question { early: question.early.map(routed), late: question.late.map(routed) };
        self.panic_if(
            question,
            &self.fault(call, value.destructor(left)),
            value.span,
            call.extent.first,
        );
    }

    /// Whether every type in the body is known without instantiating it or looking into it.
    fn is_concrete(&self) -> bool {
        let function = self.member.function;
        let is_generic = function.is_generic()
            || matches!(
                self.member.lowering.group.home,
                Home::Impl(Impl { is_generic: None | Some(true), .. })
            );
        !is_generic
            && !function.returns_impl_trait()
            && function.sig.asyncness.is_none()
            && !self.body.has_async_block
    }
}

impl Asker<'_, '_> {
    fn drops(&mut self, ty: &Ident, left: &Remains) -> TokenStream {
        let support = self.support;
        let all = quote!(#ty.drops());
        let unless = |answer, gone| quote!(#support::and(#answer, #support::not(#gone)));
        match left {
            Remains::Nothing => quote!(#support::no()),
            Remains::Unless(usage) if self.is_open(self.checks.body.uses[*usage].items) => {
                unless(all, self.consumes(ty, *usage))
            }
            Remains::UnlessCaptured(field, rest) => {
                unless(self.drops(ty, rest), self.captures_all(ty, field))
            }
            Remains::Contents(contents) => {
                let inner = self.derive(quote!(#support::type_of(&**#ty.place())));
                let inner = self.drops(&inner, contents);
                quote!(#support::and(#all, #support::or(#support::not(#ty.is_box()), #inner)))
            }
            Remains::Parts(parts) if parts.constructor.is_none_or(|one| self.is_in_sight(one)) => {
                let parts = self.parts(ty, parts);
                quote!(#support::and(#all, #parts))
            }
            Remains::Unit(variants) if variants.iter().all(|one| self.is_in_sight(*one)) => {
                let constructors = variants.iter().map(|one| &self.checks.body.constructors[*one]);
                self.derived.extend(constructors.map(|variant| is_empty(support, ty, variant)));
                quote!(#support::and(#all, #ty.implements_drop()))
            }
            Remains::Without(variant) => {
                let rest = without(ty, *variant);
                quote!(#rest.drops())
            }
            Remains::Before2024(token, left) => {
                let (edition, left) = (self.is_before_2024(*token), self.drops(ty, left));
                quote!(#support::and(#edition, #left))
            }
            Remains::Either(alternatives) => {
                let answers = alternatives.iter().map(|left| self.drops(ty, left)).collect();
                any_of(support, answers)
            }
            Remains::All | Remains::Unless(_) | Remains::Parts(_) | Remains::Unit(_) => all,
        }
    }

    /// The cases of `drops` that `cargo check` can answer in any function.
    fn surely_drops(&self, ty: &Ident, left: &Remains) -> Option<TokenStream> {
        let support = self.support;
        match left {
            Remains::All => Some(quote!(#ty.surely_drops())),
            Remains::Parts(_) | Remains::Unit(_) => Some(quote!(#ty.unboxed().implements_drop())),
            Remains::Before2024(token, left) => {
                let (edition, left) = (self.is_before_2024(*token), self.surely_drops(ty, left)?);
                Some(quote!(#support::and(#edition, #left)))
            }
            _ => None,
        }
    }

    fn is_open(&self, scope: ItemScope) -> bool {
        scope.is_none_or(|scope| self.open_scopes.contains(&scope))
    }

    fn is_in_sight(&self, constructor: usize) -> bool {
        self.is_open(self.checks.body.constructors[constructor].items)
    }

    /// A new handle, for the type that `tap` gives it.
    fn derive_by(&mut self, tap: impl FnOnce(TokenStream) -> TokenStream) -> Ident {
        let handle = self.checks.new_handle();
        let code = tap(quote!(#handle.tap()));
        self.derived.extend(quote!({ #code }));
        handle
    }

    fn derive(&mut self, ty: TokenStream) -> Ident {
        let support = self.support;
        self.derive_by(|tap| quote!(#support::same(&#tap, &#ty);))
    }

    /// A closure that is not `move` owns a value only if its body consumes that value.
    fn consumes(&mut self, ty: &Ident, usage: usize) -> TokenStream {
        let usage = &self.checks.body.uses[usage];
        let arguments: Vec<_> =
            usage.arguments.iter().map(|argument| self.checks.operand(*argument)).collect();
        let method = usage.method.as_ref().map(|(name, turbofish)| quote!(.#name #turbofish));
        let call = quote!(_tailrec_value #method (#(#arguments.value()),*));
        let call = match usage.node.map(|node| self.checks.expression(node)) {
            Some(result) => quote!(#result.is(#call);),
            None => quote!(let _ = #call;),
        };
        let call = dead(call);
        let closure = self.derive_by(
            |tap| quote!(let mut _tailrec_value = #ty.sized().value(); #tap.of(&|| { #call });),
        );
        quote!(#closure.has_glue())
    }

    /// A `move` closure cannot take a field out of a type that implements `Drop`, so it copies
    /// the field or takes everything.
    fn captures_all(&mut self, ty: &Ident, field: &Member) -> TokenStream {
        let support = self.support;
        let closure = self.derive_by(|tap| {
            quote! {
                let _tailrec_value = #ty.sized().value();
                #tap.of(&move || { let _tailrec_part = &_tailrec_value.#field; });
            }
        });
        quote!(#support::and(#ty.implements_drop(), #closure.has_glue()))
    }

    fn parts(&mut self, ty: &Ident, parts: &Parts) -> TokenStream {
        let support = self.support;
        let constructor = parts.constructor.map(|index| &self.checks.body.constructors[index]);
        let mut answers = Vec::new();
        for (field, left) in parts.fields.iter().filter(|(_, left)| *left != Remains::Nothing) {
            let part = match constructor.map(|constructor| &constructor.path) {
                Some(path) => self.derive_by(|tap| {
                    quote!(match &*#ty.place() {
                        #path { #field: _tailrec_part, .. } => #tap.of(_tailrec_part),
                        _ => {}
                    })
                }),
                None => self.derive(quote!(#support::type_of(&#ty.place().#field))),
            };
            answers.push(self.drops(&part, left));
        }
        let listed = || parts.fields.iter().map(|(field, _)| field);
        let mut owner = ty.clone();
        match constructor.map(|constructor| (&constructor.path, constructor.style)) {
            _ if parts.is_complete => {}
            None => {
                owner = self.derive(quote!(#ty.unboxed()));
                // The field may then belong to what it dereferences to.
                answers.push(quote!(#owner.implements_deref()));
                answers.push(self.other_fields(&owner, listed()));
            }
            Some((path, Style::Parentheses)) => {
                let fields = self.derive_by(
                    |tap| quote!(#support::same(&#support::construct(#path, #tap), #ty.place());),
                );
                answers.push(self.other_fields(&fields, listed()));
            }
            Some((path, _)) => {
                let moved = parts
                    .fields
                    .iter()
                    .filter(|(_, left)| *left == Remains::Nothing)
                    .map(|(field, _)| field);
                let names: Vec<_> = (0..moved.clone().count())
                    .map(|index| local(format_args!("part{index}")))
                    .collect();
                let take = quote!(match _tailrec_padded.0 {
                    #path { #(#moved: #names,)* .. } => { #support::borrows_of((#(#names,)*)); }
                    _ => loop {}
                });
                answers.push(self.keeps_rest(ty, take));
            }
        }
        answers.push(quote!(#owner.implements_drop()));
        any_of(support, answers)
    }

    fn other_fields<'m>(
        &mut self,
        ty: &Ident,
        listed: impl Iterator<Item = &'m Member>,
    ) -> TokenStream {
        let support = self.support;
        // Unlike a move, a capture builds for any type.
        let parts = quote!(let _tailrec_parts = (#(&raw const _tailrec_padded.0.#listed,)*););
        let take = quote!(#support::borrows_of(move || { #parts }););
        self.keeps_rest(ty, take)
    }

    /// A future keeps a partly moved value across an `await` only if the rest has to be dropped.
    fn keeps_rest(&mut self, ty: &Ident, take: TokenStream) -> TokenStream {
        let support = self.support;
        self.needs_layout = true;
        let future = self.derive_by(|tap| {
            quote!(#tap.of(&async move {
                let _tailrec_padded = (#ty.value(), #support::PADDING);
                #take
                ::core::future::pending::<()>().await
            });)
        });
        quote!(#future.keeps_padding())
    }

    /// With the user's span on it, `expr` matches `const { .. }` from edition 2024 on.
    fn is_before_2024(&self, token: usize) -> TokenStream {
        let support = self.support;
        let definition = quote_spanned! {self.checks.body.editions[token]=>
            macro_rules! _tailrec_is_before_2024 {
                ($_tailrec:expr) => { #support::no() };
                ($($_tailrec:tt)*) => { #support::yes() };
            }
        };
        quote!({ #definition _tailrec_is_before_2024!(const { 0 }) })
    }
}

fn without(ty: &Ident, variant: Variant) -> TokenStream {
    match variant {
        Variant::Some => quote!(#ty.without_some()),
        Variant::Ok => quote!(#ty.without_ok()),
        Variant::Err => quote!(#ty.without_err()),
    }
}

/// A balanced tree, so that many answers make no deep type.
fn any_of(support: &TokenStream, mut answers: Vec<TokenStream>) -> TokenStream {
    if answers.len() < 2 {
        return answers.pop().unwrap_or_else(|| quote!(#support::no()));
    }
    let second = any_of(support, answers.split_off(answers.len() / 2));
    let first = any_of(support, answers);
    quote!(#support::or(#first, #second))
}
