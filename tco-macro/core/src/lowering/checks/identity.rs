//! Whether a tail call reaches the function that its name suggests, and the same instance of it.

use super::verdict::Question;
use super::{CheckedJump, Checks, lookup};
use crate::analysis::{Call, Certainty, Spelling, Tail};
use crate::diagnostic::{Fault, Obstacle};
use crate::lowering::arguments::has_type_of;
use crate::lowering::tokens::{at, dead, local};
use crate::model::ImplKind;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// The condition on which a call is a jump.
pub enum Gate {
    Always,
    /// The types say so: a constant.
    Route,
    /// No inherent method stands in front of the running one.
    Own,
    RouteAndOwn,
}

impl Gate {
    pub fn choose(
        &self,
        support: &TokenStream,
        jump: TokenStream,
        call: TokenStream,
    ) -> TokenStream {
        let (route, is_own) = (local("route"), local("is_own"));
        let guard = match self {
            Gate::Always => return quote!(if true { #jump } else { #call }),
            Gate::Own => return quote!(if #is_own { #jump } else { #call }),
            Gate::Route => None,
            Gate::RouteAndOwn => Some(quote!(if #is_own)),
        };
        // The `if` keeps lints from seeing that `enter` may diverge.
        quote!(match #route {
            #support::Route::Jump(_) #guard => { if true || loop {} { #route.enter() } #jump }
            _ => { #call }
        })
    }
}

impl Checks<'_> {
    /// `found` is the handle of whether it is a self-call, if the types decide that.
    pub(super) fn identity(
        &mut self,
        call: &Call,
        tail: &Tail,
        found: Option<&Ident>,
    ) -> CheckedJump {
        let (support, route) = (self.support, local("route"));
        let may_be_hidden = matches!(self.impl_kind(), Some(ImplKind::Unseen));
        if may_be_hidden && !std::mem::replace(&mut self.is_gated, true) {
            self.test_at_entry(call);
        }

        let (mut lookup, mut after) = (TokenStream::new(), TokenStream::new());
        if found.is_some() && call.spelling == Spelling::Method {
            let start = lookup::lookup(support, call, self.callee(call), &local("receiver"));
            lookup = quote_spanned! {at(call.extent.first)=>
                let _tailrec_trail = #start.trail(#route, #found, &_tailrec_argument0);
            };
        }

        let is_by_path = found.is_some() && call.spelling != Spelling::Method;
        let names_callee = is_by_path || self.has_instances(call, tail);
        if is_by_path {
            let pair = self.compare(&local("callee"), call);
            let pair = quote!(#support::pair(#support::type_of(&0), #pair));
            let answer = quote_spanned!(at(call.extent.first)=> (#pair).may_be_same());
            after.extend(quote!(#route.follows(#found, #answer);));
            if let (Spelling::OnTrait, Some(ImplKind::Unseen)) = (call.spelling, self.impl_kind()) {
                let fault = self.fault(call, Obstacle::UnseenTrait);
                let is_other = quote!(#support::pair(#found, #support::yes()).other_type());
                after.extend(self.reject_if(is_other, &fault, call.extent.first));
            }
        } else if names_callee {
            after.extend(self.same_instance(call, tail));
        }
        if let (Spelling::Method | Spelling::OnSelfType, Some(ImplKind::Trait(_))) =
            (call.spelling, self.impl_kind())
        {
            after.extend(self.no_inherent_namesake(call, found));
        }

        if call.spelling == Spelling::Method && self.member.may_be_a_traits() {
            after.extend(self.no_pointer(call, found));
        }

        let gate = match (found, may_be_hidden) {
            (None, false) => Gate::Always,
            (None, true) => Gate::Own,
            (Some(_), false) => Gate::Route,
            (Some(_), true) => Gate::RouteAndOwn,
        };
        let before = found.map(|_| quote!(let #route = #support::Route::NEW;)).unwrap_or_default();
        CheckedJump { before, lookup, after: self.dead_and_unsafe(after), gate, names_callee }
    }

    /// Whether the arguments can choose among functions: by generics, or among a trait's impls.
    fn has_instances(&self, call: &Call, tail: &Tail) -> bool {
        let callee = self.callee(call);
        let mut positions = usize::from(callee.receiver().is_some())..callee.params.len();
        let is_own = |position: usize| {
            call.callee == self.member.index && has_type_of(&tail.arguments[position], position)
        };
        callee.is_generic() || self.member.may_be_a_traits() && !positions.all(is_own)
    }

    /// The types of `function` and of the callee, as a pair.
    fn compare(&mut self, function: &impl ToTokens, call: &Call) -> TokenStream {
        let (support, exact) = (self.support, self.exact_at_jump(call));
        quote!(#support::pair(#support::type_of(&#function), #support::type_of(&#exact)))
    }

    fn same_instance(&mut self, call: &Call, tail: &Tail) -> TokenStream {
        let (support, exact) = (self.support, self.exact_at_jump(call));
        let span = at(call.extent.first);
        let reached = match call.certainty {
            Certainty::Sure => quote_spanned!(span=> _tailrec_callee),
            Certainty::ByType => {
                let ask = if tail.has_turbofish { "instance" } else { "inferred_instance" };
                let ask = Ident::new(ask, span);
                quote_spanned!(span=> _tailrec_route.#ask(_tailrec_callee, _tailrec_own))
            }
        };
        let zero = quote_spanned!(span=> 0);
        quote!(let _tailrec_own = #exact; #support::same_instance(_tailrec_own, #reached, #zero);)
    }

    fn no_inherent_namesake(&mut self, call: &Call, found: Option<&Ident>) -> TokenStream {
        let pair = self.compare(&self.by_name(call), call);
        let is_hidden = self.given(found, quote!(#pair.other_type()));
        self.reject_if(is_hidden, &self.fault(call, Obstacle::InherentNamesake), call.extent.first)
    }

    /// `Self::name` does not lead to `Task::name(self: &Arc<Self>)`, but lookup on an `Arc` does.
    fn no_pointer(&self, call: &Call, found: Option<&Ident>) -> TokenStream {
        let support = self.support;
        let own = self.callee(call).erased_receiver_type();
        let span = at(call.extent.first);
        let found = found.map_or(quote!(#support::yes()), ToTokens::to_token_stream);
        let answer = quote_spanned!(span=> _tailrec_answer);
        quote!(let #answer = #found; #support::Owner::<Self>::NEW.takes::<#own>(#answer);)
    }

    /// An answer that counts only if the call has been `found` to be a self-call.
    fn given(&self, found: Option<&Ident>, answer: TokenStream) -> TokenStream {
        let support = self.support;
        found.map_or(answer.clone(), |found| quote!(#support::pair(#found, #answer).both()))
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
        let span = member.function.sig.ident.span();
        let routes = self.routes.iter().map(|route| {
            let mut route = route.clone();
            route.set_span(at(span));
            route.into_token_stream()
        });
        let either = |any, next| quote_spanned!(at(span)=> #support::pair(#any, #next).either());
        let Some(any) = routes.reduce(either) else {
            // This comes later than the error at a look-alike, which would say more.
            let question = Question { early: Some(quote!(#support::yes())), late: None };
            let fault = Fault::NoSelfCall { function: member.function.name.clone() };
            return self.panic_if(question, &fault, span, span);
        };
        self.placed.finale.extend(dead(quote!(#support::has_self_call(#any);)));
    }
}
