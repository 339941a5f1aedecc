//! Whether a call reaches the function that its name suggests, and the same instance of it.

use super::destructors::any_of;
use super::handles::by_binding;
use super::verdict::Question;
use super::{CheckedJump, Checks, own_handles};
use crate::analysis::{Call, Certainty, Spelling, ValueId};
use crate::diagnostic::{Fault, Obstacle};
use crate::lowering::tokens::{at, dead, local};
use crate::model::{Function, Home, Impl, ImplKind};
use crate::syntax::{erase_lifetimes, peel, peel_type};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Type};

/// The condition on which a call is a jump.
pub enum Gate {
    Always,
    /// The types say so: a constant.
    Route,
    /// No inherent method stands in front of the running one.
    Own,
    RouteAndOwn,
}

impl ToTokens for Gate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (route, is_own) = (local("route"), local("is_own"));
        tokens.extend(match self {
            Gate::Always => quote!(true),
            Gate::Own => quote!(#is_own),
            Gate::Route => quote!(#route.jumps() && #route.enter()),
            Gate::RouteAndOwn => quote!(#route.jumps() && #is_own && #route.enter()),
        });
    }
}

impl<'a> Checks<'a> {
    fn callee(&self, call: &Call) -> &'a Function<'a> {
        &self.member.lowering.group.functions[call.callee]
    }

    fn impl_kind(&self) -> Option<&'a ImplKind> {
        match &self.member.lowering.group.home {
            Home::Impl(Impl { kind, .. }) => Some(kind),
            _ => None,
        }
    }

    /// Also returns the handle of whether the call is a self-call, if the types decide that.
    pub(super) fn identity(&mut self, call: &Call) -> (CheckedJump, Option<Ident>) {
        let support = self.support;
        let (route, callee) = (local("route"), local("callee"));
        let span = at(call.extent.first);
        let found = (call.certainty == Certainty::ByType).then(|| self.new_handle());
        self.routes.extend(found.clone());
        let follow = |answer: TokenStream| {
            found.as_ref().map(
                |found| quote!(#support::same(&#found.tap(), &#answer); #route.follows(#found);),
            )
        };
        let (mut lookup, mut after) = (TokenStream::new(), TokenStream::new());

        let is_by_path = found.is_some() && call.spelling != Spelling::Method;
        let is_generic = self.callee(call).is_generic();
        if is_by_path {
            let exact = self.exact(call);
            let pair =
                quote!(#support::pair(#support::type_of(&#callee), #support::type_of(&#exact)));
            after.extend(follow(quote!(#pair.same_type())));
            if let (Spelling::OnTrait, Some(ImplKind::Unseen)) = (call.spelling, self.impl_kind()) {
                after.extend(self.reject_if(
                    quote!(#pair.other_type()),
                    &self.fault(call, Obstacle::UnseenTrait),
                    call.extent.first,
                ));
            }
        } else if is_generic {
            let exact = self.exact(call);
            let named = if found.is_some() {
                quote_spanned!(span=> #route.pass(#callee))
            } else {
                quote!(#callee)
            };
            after.extend(quote_spanned!(span=> let _tailrec_instance = #named; #support::same_instance(_tailrec_instance, #exact);));
            if found.is_some() {
                after.extend(quote!(#route.unless_jump(#callee, #exact);));
            }
        }
        if let (Some(_), Spelling::Method) = (&found, call.spelling) {
            let trail = self.trail(call, &local("receiver"));
            let (follow, probes) =
                (follow(quote!(_tailrec_trail.found)), self.namesake_probes(call));
            lookup = quote!(let _tailrec_trail = #trail; #follow #probes);
        }
        if let (Spelling::Method | Spelling::OnSelfType, Some(ImplKind::Trait(_))) =
            (call.spelling, self.impl_kind())
        {
            let (exact, by_name) = (self.exact(call), self.by_name(call));
            let mut is_hidden = quote!(#support::pair(#support::type_of(&#by_name), #support::type_of(&#exact)).other_type());
            if let Some(found) = &found {
                is_hidden = quote!(#support::pair(#found, #is_hidden).both());
            }
            after.extend(self.reject_if(
                is_hidden,
                &self.fault(call, Obstacle::InherentNamesake),
                call.extent.first,
            ));
        }

        let may_be_hidden = matches!(self.impl_kind(), Some(ImplKind::Unseen));
        if may_be_hidden && !std::mem::replace(&mut self.is_gated, true) {
            self.test_at_entry(call);
        }
        let gate = match (&found, may_be_hidden) {
            (None, false) => Gate::Always,
            (None, true) => Gate::Own,
            (Some(_), false) => Gate::Route,
            (Some(_), true) => Gate::RouteAndOwn,
        };
        let before = found.iter().map(|_| quote!(let #route = #support::Route::NEW;)).collect();
        let checked = CheckedJump {
            before,
            lookup,
            after: self.dead_and_unsafe(after),
            gate,
            names_callee: is_by_path || is_generic,
        };
        (checked, found)
    }

    /// The callee's name with the caller's generic arguments.
    fn instance(&self, call: &Call) -> TokenStream {
        let mut name = self.callee(call).sig.ident.clone();
        name.set_span(name.span().located_at(call.extent.first));
        let generics: Vec<_> = self.member.function.generics().collect();
        let fits = generics.len() == self.callee(call).generics().count();
        if generics.is_empty() || !fits { quote!(#name) } else { quote!(#name::<#(#generics),*>) }
    }

    /// What the name leads to in an `impl`: an inherent method before a trait's.
    fn by_name(&self, call: &Call) -> TokenStream {
        let instance = self.instance(call);
        quote!(Self::#instance)
    }

    /// An expression for the instance of the callee that a jump would run.
    fn exact(&mut self, call: &Call) -> TokenStream {
        let (support, callee) = (self.support, self.callee(call));
        let instance = self.instance(call);
        let path = match self.impl_kind() {
            Some(ImplKind::Trait(own)) => quote!(<Self as #own>::#instance),
            Some(_) => self.by_name(call),
            None => {
                let mut tokens = instance.into_iter();
                let name = tokens.next().map(|name| {
                    self.member
                        .trap
                        .alias(call.callee)
                        .map_or(quote!(#name), |alias| quote!(#alias))
                });
                quote!(#name #(#tokens)*)
            }
        };
        let mut opaque =
            (0..callee.params.len()).filter(|index| callee.is_opaque(*index)).peekable();
        if opaque.peek().is_none() {
            return path;
        }
        // An `impl Trait` cannot be named, so it is taken from the caller's own parameter.
        let function = self.member.function;
        let mut own = (0..function.params.len()).filter(|index| function.is_opaque(*index));
        let mut argument = |index| match callee.is_opaque(index).then(|| own.next()).flatten() {
            Some(own) => {
                let handle = self.handle(ValueId(own));
                quote!(#handle.value())
            }
            None => quote!(#support::any()),
        };
        let arguments: Vec<_> = (0..callee.params.len()).map(&mut argument).collect();
        quote!({ let _tailrec_exact = #path; let _ = _tailrec_exact(#(#arguments),*); _tailrec_exact })
    }

    /// A method cannot see whether it is a trait's, behind an inherent method of its name.
    /// Only the names of types tell, and they are not constants yet.
    fn test_at_entry(&mut self, call: &Call) {
        let (support, function) = (self.support, self.member.function);
        let (is_own, by_name) = (local("is_own"), self.by_name(call));
        let argument = |index| match function.receiver() {
            Some(_) if index == 0 => quote!(_tailrec_receiver.value()),
            _ if function.is_opaque(index) => {
                crate::lowering::signature::argument_name(function, index).to_token_stream()
            }
            _ => quote!(#support::any()),
        };
        let arguments = (0..function.params.len()).map(argument);
        let mut tie = quote!(let _ = _tailrec_reached(#(#arguments),*););
        if let Some(own) = function.receiver_type().map(|ty| erase_lifetimes(&ty)) {
            let compare = quote_spanned!(at(call.extent.first)=> #support::same_receiver(#support::Ty::<#own>::NEW, { _tailrec_receiver }););
            tie = quote!(let _tailrec_receiver: #support::Ty<_>; #tie #compare);
        }
        let tie = self.dead_and_unsafe(tie);
        self.placed.entry.extend(quote! {
            let #is_own = {
                let _tailrec_reached = #by_name;
                #tie
                #support::reaches_itself(::core::any::type_name_of_val(&_tailrec_reached), || ::core::any::type_name_of_val(&|| ()))
            };
        });
    }

    /// Where method lookup goes from a receiver of type `receiver`.
    fn trail(&self, call: &Call, receiver: &impl ToTokens) -> TokenStream {
        let support = self.support;
        let own = self.callee(call).receiver_type();
        let base = own.as_ref().map(|own| match peel_type(own) {
            Type::Reference(reference) => erase_lifetimes(&reference.elem),
            own => erase_lifetimes(own),
        });
        let own = own.map(|own| erase_lifetimes(&own));
        quote!(#support::lookup(#receiver, #support::Ty::<#own>::NEW, #support::Ty::<#base>::NEW).trail())
    }

    /// Calls a stand-in for the method at each step that lookup takes before it finds ours.
    /// A real method at that step either wins, or makes the call ambiguous.
    fn namesake_probes(&self, call: &Call) -> TokenStream {
        let (support, callee) = (self.support, self.callee(call));
        let span = at(call.extent.first);
        let name = Ident::new_raw(&callee.name, Span::call_site().located_at(span));
        let units = callee.params[1..].iter().map(|_| quote!(_: ()));
        let arguments: Vec<_> =
            callee.params[1..].iter().map(|_| quote!(#support::any())).collect();
        let probe = |step: TokenStream, way: &str| {
            let way = Ident::new(way, span);
            quote_spanned!(span=> #support::no_namesake(_tailrec_trail.#step.#way(#support::Unclaimed).#name(#(#arguments),*));)
        };
        let pointers = (0..3).map(syn::Index::from).flat_map(|index| {
            ["by_value", "by_ref", "by_mut"].map(|way| probe(quote!(pointers.#index), way))
        });
        let earlier: &[&str] = match callee.params[0].passing {
            crate::model::Passing::Mutable => &["by_value", "by_ref"],
            crate::model::Passing::Shared => &["by_value"],
            _ => &[],
        };
        let borrowed = earlier.iter().map(|way| probe(quote!(borrowed), way));
        let within_reach = quote_spanned!(span=> #support::within_reach(_tailrec_trail.reach););
        quote!({
            trait AnotherMethodComesFirstSoWriteTheSelfCallAsAPath: ::core::marker::Sized {
                fn #name(self, #(#units),*) -> #support::Unclaimed { #support::any() }
            }
            impl<T> AnotherMethodComesFirstSoWriteTheSelfCallAsAPath for T {}
            #within_reach
            #(#pointers)*
            #(#borrowed)*
        })
    }

    /// Rejects a call that cannot be a jump, if the types show that it is recursion.
    pub fn look_alike(&mut self, call: &Call) {
        let (Some(node), support) = (call.node, self.support) else { return };
        let (subject, callee) = (local("subject"), local("callee"));
        let answer = if call.spelling == Spelling::Method {
            let trail = self.trail(call, &subject);
            quote!(#trail.found)
        } else {
            let exact = self.exact(call);
            quote!(#support::pair(#subject, #support::type_of(&#exact)).same_type())
        };
        let mut rejection =
            self.reject_if(answer, &self.fault(call, call.obstacle()), call.extent.first);
        if self.body.has_unsafe {
            rejection = quote!(unsafe #rejection);
        }
        let about = move |value: &dyn ToTokens| quote!(let #subject = #support::type_of(&(#value)); #rejection);
        self.edits.change(node, move |expr| match expr {
            // A value can be looked at on its way; a place has to be named again.
            Expr::MethodCall(call) if is_value(&call.receiver) => {
                *call.receiver = Expr::Verbatim(by_binding(&call.receiver, |value| about(value)))
            }
            Expr::MethodCall(call) => {
                let (copy, about) =
                    (own_handles(support, &call.receiver.to_token_stream()), about(&call.receiver));
                let check = dead(quote!(#copy #about));
                *expr = Expr::Verbatim(quote!(({ #check; #call })));
            }
            Expr::Call(call) => {
                let function = std::mem::replace(&mut *call.func, Expr::Verbatim(quote!(#callee)));
                let result = by_binding(call, |_| about(&callee));
                *expr = Expr::Verbatim(quote!(({ let #callee = #function; #result })));
            }
            _ => *expr = Expr::Verbatim(by_binding(expr, |value| about(value))),
        });
    }

    /// If the types decide about every call of a lone function, one has to be a self-call.
    pub(super) fn require_a_self_call(&mut self) {
        let (support, member) = (self.support, self.member);
        if !member.lowering.group.is_lone()
            || member.lowering.options.pruned
            || self.routes.len() < member.planner.jumps.len()
        {
            return;
        }
        let any = any_of(support, self.routes.iter().map(ToTokens::to_token_stream).collect());
        let span = member.function.sig.ident.span();
        let question = Question { early: Some(quote!(#support::not(#any))), late: None };
        self.panic_if(
            question,
            &Fault::NoSelfCall { function: member.function.name.clone() },
            span,
            span,
        );
    }
}

fn is_value(expr: &Expr) -> bool {
    matches!(
        peel(expr),
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_) | Expr::Await(_) | Expr::Verbatim(_)
    )
}
