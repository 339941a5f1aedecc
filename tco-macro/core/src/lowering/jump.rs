//! Replaces one tail call: evaluate the arguments, store them, and go on at the callee.
//!
//! The call itself stays, on a path that is never taken unless it reaches another function.
//! It keeps the types, the borrows and the user's warnings as they were.

use super::checks::{CheckedJump, Gate, own_handles};
use super::frame::Storage;
use super::member::Member;
use super::relend;
use super::tokens::{dead, label, local};
use crate::analysis::{Call, Certainty, Kind, Spelling, Tail};
use crate::model::{Function, Passing};
use crate::syntax::{erase_lifetimes, is_value, peel_mut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

pub(super) struct Jump<'a> {
    pub member: &'a Member<'a>,
    pub call: &'a Call,
    pub tail: &'a Tail,
    pub checked: CheckedJump,
}

/// One argument of the call.
struct Argument {
    expr: Expr,
    /// The variable that it is evaluated into; `None` if it is already where it belongs.
    temporary: Option<Ident>,
}

impl Argument {
    fn value(&self) -> TokenStream {
        self.temporary
            .as_ref()
            .map_or_else(|| self.expr.to_token_stream(), ToTokens::to_token_stream)
    }
}

impl Jump<'_> {
    fn callee(&self) -> &Function<'_> {
        &self.member.lowering.group.functions[self.call.callee]
    }

    /// `site` is the call, or the `.await` around it.
    pub fn replace(self, site: &mut Expr) -> TokenStream {
        let is_looked_up =
            self.call.spelling == Spelling::Method && self.call.certainty == Certainty::ByType;
        let original = is_looked_up.then(|| site.to_token_stream());
        let call = call_in(site);
        let function = path_of(call);
        let mut arguments = Vec::new();
        for (position, operand) in operands(call).into_iter().enumerate() {
            let temporary =
                (!self.stays(position)).then(|| local(format_args!("argument{position}")));
            let expr = match &temporary {
                Some(temporary) => {
                    std::mem::replace(operand, Expr::Verbatim(temporary.to_token_stream()))
                }
                None => operand.clone(),
            };
            arguments.push(Argument { expr, temporary });
        }
        match original {
            Some(original) => self.through_lookup(&function, arguments, original),
            None => self.through_path(&function, &arguments, site),
        }
    }

    /// Whether the argument is the variable that it would be assigned to.
    fn stays(&self, position: usize) -> bool {
        let member = self.member;
        let own = match member.layout {
            Some(layout) if self.call.callee != member.index => layout
                .hoisted(self.call.callee, position)
                .map(|shared| layout.position(member.index, shared)),
            _ => Some(position).filter(|own| member.frame.storage[*own] != Storage::Slot),
        };
        // The second proof of the cast has to see every argument.
        let is_adjusted = position == 0
            && self.call.spelling == Spelling::Method
            && !member.function.has_receiver_of(self.callee());
        !member.frame.relends
            && !is_adjusted
            && own.is_some_and(|own| member.planner.passes_on(own, self.tail, position))
    }

    /// A call by a path, or on `self`.
    fn through_path(
        &self,
        function: &TokenStream,
        arguments: &[Argument],
        call: &Expr,
    ) -> TokenStream {
        let support = &self.member.lowering.support;
        let CheckedJump { before, after, gate, .. } = &self.checked;
        let declarations = self.declarations(arguments);
        let callee = local("callee");
        // A call that is never made gives each temporary its parameter's type.
        let is_typed = |(position, argument): (usize, &Argument)| {
            argument.temporary.is_none() || self.callee().params[position].kind == Kind::Scalar
        };
        let tie =
            (self.checked.names_callee || !arguments.iter().enumerate().all(is_typed)).then(|| {
                let values = arguments.iter().map(Argument::value);
                let call = self.as_tail(quote!(#callee(#(#values),*)));
                let tie = dead(quote!(#callee = #function; #call));
                quote!(let #callee; #tie)
            });
        let fallback = match (call, gate) {
            (Expr::Await(awaited), Gate::Always) => {
                let future = &awaited.base;
                quote!(#support::output(#future))
            }
            _ => call.to_token_stream(),
        };
        let jump = self.store_and_go(arguments);
        let evaluated =
            self.evaluate(arguments, quote!(#after if #gate { #jump } else { #fallback }));
        quote!({ #before #declarations #tie #evaluated })
    }

    /// A method call on another receiver. If lookup finds another method, only the call as it
    /// was written can adjust the receiver for it, so the jump has a copy of the arguments.
    fn through_lookup(
        &self,
        function: &TokenStream,
        mut arguments: Vec<Argument>,
        original: TokenStream,
    ) -> TokenStream {
        let support = &self.member.lowering.support;
        let CheckedJump { before, lookup, after, gate, .. } = &self.checked;
        let (route, found, take, callee) =
            (local("route"), local("receiver"), local("take"), local("callee"));
        let receiver = arguments[0].expr.to_token_stream();
        let own_type = self.callee().receiver_type().map(|ty| erase_lifetimes(&ty));
        let adjusted = self.adjust(&arguments[0].expr);
        let chosen = (!self.callee().params[0].passing.is_reference())
            .then(|| quote!(#support::same(&#take, &#support::pair(#found, #support::Ty::<#own_type>::NEW).take());));
        let taking = chosen.as_ref().map(|_| quote!(let #take = #support::Take::NEW;));
        arguments[0].expr = Expr::Verbatim(quote!(#route.pass(#adjusted)));

        let declarations = self.declarations(&arguments);
        let values: Vec<_> = arguments.iter().map(Argument::value).collect();
        let method: TokenStream = function.clone().into_iter().skip(SELF_PREFIX).collect();
        let rest = &values[1..];
        let tie = self.as_tail(quote!((*#found.place()).#method(#(#rest),*)));
        let copy = own_handles(support, &receiver);
        let looked_up =
            dead(quote!(#copy let #found = #support::type_of(&(#receiver)); #lookup #chosen #tie));
        let named = self.checked.names_callee.then(|| {
            let call = self.as_tail(quote!(#callee(#(#route.pass(#values)),*)));
            let tie = dead(quote!(#callee = #function; #call));
            quote!(let #callee; #tie)
        });
        let jump = self.store_and_go(&arguments);
        let evaluated = self.evaluate(&arguments, quote!(#named #after #jump));
        let copy = own_handles(support, &original);
        quote!({ #before #taking #declarations #looked_up if #gate { #evaluated } #copy #original })
    }

    /// Borrows or takes a receiver as the call would, up to a deref coercion.
    fn adjust(&self, receiver: &Expr) -> TokenStream {
        let (support, take) = (&self.member.lowering.support, local("take"));
        let variable = self.tail.arguments[0].variable;
        let own = variable.and_then(|id| self.member.function.params.get(id.0));
        // A `const fn` cannot call a trait's method to tell a reference from its target.
        let is_const = self.member.function.sig.constness.is_some();
        match self.callee().params[0].passing {
            // Under a `&`, a `&mut` would be lent only for as long as it is itself kept.
            Passing::Shared if own.is_some_and(|own| own.passing == Passing::Mutable) => {
                quote!(&*#receiver)
            }
            Passing::Shared if is_value(receiver) && !is_const => {
                quote!({ use #support::Share as _; (#receiver).__tailrec_share() })
            }
            Passing::Shared => quote!(&(#receiver)),
            Passing::Mutable if !is_const => {
                quote!({ use #support::Reborrow as _; (#receiver).__tailrec_reborrow() })
            }
            Passing::Mutable if variable.is_some() || is_value(receiver) => {
                quote!(&mut *(#receiver))
            }
            Passing::Mutable => quote!(&mut (#receiver)),
            Passing::RawPointer | Passing::Value => quote!(#take.from(#receiver)),
        }
    }

    /// Uses the result of a call as the function's own.
    fn as_tail(&self, call: TokenStream) -> TokenStream {
        let support = &self.member.lowering.support;
        let result = if self.callee().sig.asyncness.is_some() {
            quote!(#support::output(#call))
        } else {
            call
        };
        if self.member.function.returns_nothing() {
            quote!(let _ = #result;)
        } else {
            quote!(return #result;)
        }
    }

    fn declarations(&self, arguments: &[Argument]) -> TokenStream {
        let callee = self.callee();
        let declare = |(position, argument): (usize, &Argument)| {
            let temporary = argument.temporary.as_ref()?;
            let ty = match callee.params[position].kind {
                _ if position == 0 && self.call.spelling == Spelling::Method => {
                    callee.receiver_type().map(|ty| erase_lifetimes(&ty))
                }
                Kind::Scalar
                    if self.call.certainty == Certainty::Sure && !self.checked.names_callee =>
                {
                    callee.param_type(position).map(ToTokens::to_token_stream)
                }
                _ => None,
            };
            Some(ty.map_or_else(|| quote!(let #temporary;), |ty| quote!(let #temporary: #ty;)))
        };
        arguments.iter().enumerate().filter_map(declare).collect()
    }

    /// Evaluates the arguments in one expression, so that their temporaries live on through `then`.
    fn evaluate(&self, arguments: &[Argument], then: TokenStream) -> TokenStream {
        let mut ordered: Vec<_> = arguments.iter().zip(&self.tail.arguments).collect();
        // A two-phase borrow takes effect only once the other arguments have been read.
        ordered.sort_by_key(|(_, argument)| argument.is_read_later);
        let assign = |(Argument { expr, temporary }, _): (&Argument, _)| {
            temporary.as_ref().map(|temporary| quote!(#temporary = #expr))
        };
        let assignments = ordered.into_iter().filter_map(assign);
        quote!(match (#(#assignments,)*) { _ => { #then } })
    }

    fn store_and_go(&self, arguments: &[Argument]) -> TokenStream {
        let support = &self.member.lowering.support;
        let temporaries = || arguments.iter().map(|argument| argument.temporary.as_ref());
        let route = (self.call.certainty == Certainty::ByType).then(|| local("route"));
        let routed = |temporary: &Ident| {
            route
                .as_ref()
                .map_or_else(|| quote!(#temporary), |route| quote!(#route.pass(#temporary)))
        };
        if !self.member.frame.relends {
            return self.store(temporaries().map(|temporary| temporary.map(routed)).collect());
        }
        let names: Vec<_> = temporaries().flatten().cloned().collect();
        let rebound = route.iter().flat_map(|route| {
            names.iter().map(move |name| quote!(let #name = #route.pass(#name);))
        });
        let same_types = dead(self.store(names.iter().map(|name| Some(quote!(#name))).collect()));
        let proof = relend::prove(support, &names);
        let cast = |(position, name): (usize, &Ident)| {
            Some(if relend::may_borrow(self.callee(), position) {
                relend::cast(name)
            } else {
                quote!(#name)
            })
        };
        let stored = self.store(names.iter().enumerate().map(cast).collect());
        quote!(#(#rebound)* #same_types #proof #stored)
    }

    /// Puts each value where the callee finds it, and goes there.
    fn store(&self, values: Vec<Option<TokenStream>>) -> TokenStream {
        match self.member.layout {
            Some(layout) if self.call.callee != self.member.index => {
                layout.go(self.member, self.call.callee, values)
            }
            _ => {
                let assign = |(position, value): (usize, Option<TokenStream>)| {
                    let target = self.member.target(position);
                    value.map(|value| quote!(#target = #value;))
                };
                let (assignments, again) =
                    (values.into_iter().enumerate().filter_map(assign), label("again"));
                quote!(#(#assignments)* continue #again;)
            }
        }
    }
}

/// The call at a site, inside any `Box::pin(..).await`.
pub fn call_in(site: &mut Expr) -> &mut Expr {
    let Expr::Await(awaited) = site else { return site };
    let is_boxed =
        !std::ptr::eq(crate::analysis::unboxed(&awaited.base), crate::syntax::peel(&awaited.base));
    match (peel_mut(&mut awaited.base), is_boxed) {
        (Expr::Call(boxing), true) => peel_mut(&mut boxing.args[0]),
        (future, _) => future,
    }
}

/// The receiver, if there is one, and the arguments.
pub fn operands(call: &mut Expr) -> Vec<&mut Expr> {
    match call {
        Expr::Call(call) => call.args.iter_mut().collect(),
        Expr::MethodCall(call) => {
            std::iter::once(&mut *call.receiver).chain(&mut call.args).collect()
        }
        _ => Vec::new(),
    }
}

/// How many tokens `Self::` is.
const SELF_PREFIX: usize = 3;

fn path_of(call: &Expr) -> TokenStream {
    match call {
        Expr::MethodCall(syn::ExprMethodCall { method, turbofish, .. }) => {
            quote!(Self::#method #turbofish)
        }
        Expr::Call(call) => call.func.to_token_stream(),
        _ => TokenStream::new(),
    }
}
