//! The way of each argument, from the call to the parameter.

use super::frame::Storage;
use super::jump::Jump;
use super::relend;
use super::tokens::{dead, label, local};
use crate::analysis::{self, CallScope, Certainty, Effort, Spelling, ValueId};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

pub(super) struct Argument {
    pub expr: Expr,
    pub way: Way,
}

pub(super) enum Way {
    /// It is the variable that it would be assigned to.
    Stays,
    /// Nothing later needs the parameter's old value, so it is assigned at once.
    Direct(Ident),
    Temporary(Ident),
}

impl Argument {
    /// What stands for it once it is evaluated.
    pub fn value(&self) -> TokenStream {
        match &self.way {
            Way::Stays => self.expr.to_token_stream(),
            Way::Direct(variable) | Way::Temporary(variable) => quote!(#variable),
        }
    }

    fn assignment(&self) -> Option<TokenStream> {
        let expr = &self.expr;
        match &self.way {
            Way::Stays => None,
            // In our brackets, lints do not take `n = n - 1` for something that the user wrote.
            Way::Direct(variable) => Some(quote!((#variable) = { (#expr) })),
            Way::Temporary(temporary) => Some(quote!(#temporary = #expr)),
        }
    }

    fn temporary(&self) -> Option<&Ident> {
        match &self.way {
            Way::Temporary(temporary) => Some(temporary),
            _ => None,
        }
    }
}

/// Whether an argument is that parameter of the caller, or arithmetic on it. No coercion could
/// then hide that its type is another.
pub(super) fn has_type_of(argument: &analysis::Argument, parameter: usize) -> bool {
    argument.effort <= Effort::Arithmetic
        && argument.is_typed
        && argument.root == Some(ValueId(parameter))
}

impl Jump<'_> {
    pub(super) fn way(&self, position: usize) -> Way {
        let (member, temporary) = (self.member, local(format_args!("argument{position}")));
        let is_adjusted = self.is_looked_up(position);
        match self.own_parameter(position).filter(|_| !is_adjusted) {
            Some(own) if member.planner.passes_on(own, self.tail, position) => Way::Stays,
            Some(own) if self.can_overwrite(own, position) => Way::Direct(member.variable(own)),
            _ => Way::Temporary(temporary),
        }
    }

    fn is_receiver(&self, position: usize) -> bool {
        position == 0 && self.call.spelling == Spelling::Method
    }

    /// Whether it is a receiver that gets its type from method lookup.
    fn is_looked_up(&self, position: usize) -> bool {
        self.is_receiver(position) && self.call.certainty == Certainty::ByType
    }

    /// The caller's parameter whose variable the callee uses for this argument.
    fn own_parameter(&self, position: usize) -> Option<usize> {
        let member = self.member;
        match member.layout {
            Some(layout) if self.call.callee != member.index => layout
                .hoisted(self.call.callee, position)
                .map(|shared| layout.position(member.index, shared)),
            _ => Some(position).filter(|own| member.frame.storage[*own] != Storage::Slot),
        }
    }

    fn can_overwrite(&self, own: usize, position: usize) -> bool {
        let (member, arguments) = (self.member, &self.tail.arguments);
        let value = &member.planner.body[ValueId(own)];
        // An assignment must not hide that the call reaches another instance.
        let is_own_type = has_type_of(&arguments[position], own);
        let is_typed =
            self.call.certainty == Certainty::Sure && (!self.checked.names_callee || is_own_type);
        let is_cast = member.frame.relends && !value.kind.is_scalar();
        let mut later = arguments
            .iter()
            .enumerate()
            .filter(|(other, argument)| *other > position || argument.is_read_later);
        is_typed
            && !is_cast
            && member.frame.storage[own] == Storage::InPlace
            // A method call may have borrowed any other kind of variable unseen.
            && (value.kind.is_scalar() || value.kind.is_reference())
            && !value.is_lent
            && !later.any(|(_, argument)| {
                argument.may_escape || argument.parameters.contains(&ValueId(own))
            })
    }

    /// The type of a temporary, where it can be written. A dead call tells inference the others.
    fn written_type(&self, position: usize) -> Option<TokenStream> {
        let callee = self.callee();
        let is_sure = self.call.certainty == Certainty::Sure && !self.checked.names_callee;
        match callee.params[position].kind {
            _ if self.is_looked_up(position) => None,
            _ if self.is_receiver(position) => callee.erased_receiver_type(),
            kind if kind.is_scalar() && is_sure => {
                callee.param_type(position).map(ToTokens::to_token_stream)
            }
            _ => None,
        }
    }

    pub(super) fn needs_inference(&self, arguments: &[Argument]) -> bool {
        let is_open = |(position, argument): (usize, &Argument)| {
            argument.temporary().is_some() && self.written_type(position).is_none()
        };
        self.checked.names_callee || arguments.iter().enumerate().any(is_open)
    }

    pub(super) fn declarations(&self, arguments: &[Argument]) -> TokenStream {
        let support = &self.member.lowering.support;
        let declare = |(position, argument): (usize, &Argument)| {
            let (temporary, ty) = (argument.temporary()?, self.written_type(position).into_iter());
            Some(if self.member.frame.relends && self.is_receiver(position) {
                // Written here, `Self` would bring the lifetimes that the cast is to get round.
                let tie = dead(quote!(#(#support::Ty::<#ty>::NEW.of(&#temporary);)*));
                quote!(let #temporary; #tie)
            } else {
                quote!(let #temporary #(: #ty)*;)
            })
        };
        arguments.iter().enumerate().filter_map(declare).collect()
    }

    /// Evaluates the arguments so that their temporaries live on through `then`.
    pub(super) fn evaluate(&self, arguments: &[Argument], then: TokenStream) -> TokenStream {
        let facts = &self.tail.arguments;
        // A two-phase borrow takes effect only once the other arguments have been read.
        let (later, mut ordered): (Vec<_>, Vec<_>) =
            (0..arguments.len()).partition(|position| facts[*position].is_read_later);
        ordered.extend(later);
        let assignments = |positions: &[usize]| {
            let assign = |position: &usize| arguments[*position].assignment();
            positions.iter().filter_map(assign).collect::<Vec<_>>()
        };
        if facts.iter().all(|argument| argument.effort <= Effort::Arithmetic) {
            let assignments = assignments(&ordered);
            return quote!(#(#assignments;)* #then);
        }

        let is_owned = |position: usize| {
            arguments[position].temporary().is_some()
                && !self.callee().params[position].kind.is_plain()
                && facts[position + 1..].iter().any(|later| later.effort > Effort::None)
        };
        let first_owned = (0..arguments.len()).find(|position| is_owned(*position));
        let nests = first_owned.is_some_and(|position| self.has_temporaries_around(position));
        let is_held = |position: &usize| nests && is_owned(*position);
        let mut groups = ordered.split_inclusive(is_held).rev().peekable();
        let last = groups.next_if(|group| !group.last().is_some_and(is_held)).unwrap_or_default();
        // A value that never comes would make the rest of the nest unreachable.
        let diverges = nests && (self.is_looked_up(0) || self.member.function.never_returns());
        let (last, then) =
            (assignments(last), if diverges { quote!(if true { #then }) } else { then });
        let nest = groups.fold(quote!(match (#(#last,)*) { _ => { #then } }), |rest, group| {
            let held = arguments[group[group.len() - 1]].value();
            hold(self.tail.scope, &assignments(group), &held, rest)
        });
        if diverges { quote!(let () = #nest; loop {}) } else { nest }
    }

    /// Whether there are temporaries that one `match` would drop on the wrong side of this argument.
    fn has_temporaries_around(&self, position: usize) -> bool {
        let arguments = match self.tail.scope {
            _ if self.member.function.sig.constness.is_some() => return false,
            // The arm that holds such a jump would end them before any argument.
            _ if self.is_looked_up(0) => &self.tail.arguments[..],
            CallScope::Never => return false,
            CallScope::ByEdition(_) | CallScope::Always => &self.tail.arguments[position + 1..],
        };
        arguments.iter().any(|argument| argument.has_temporaries)
    }

    pub(super) fn store_and_go(&self, arguments: &[Argument]) -> TokenStream {
        let (support, route) = (&self.member.lowering.support, local("route"));
        let is_routed =
            |position| self.call.certainty == Certainty::ByType && !self.is_receiver(position);
        let is_cast =
            |position| self.member.frame.relends && relend::may_borrow(self.callee(), position);
        // An untouched parameter that is given another value is one that nothing reads.
        let is_read = |position| {
            self.call.callee != self.member.index
                || self.member.frame.storage[position] != Storage::Untouched
        };
        let mut untied = TokenStream::new();
        let temporary = |(position, argument): (usize, &Argument)| {
            let temporary = argument.temporary().filter(|_| is_read(position))?;
            Some(self.untie(position, temporary, is_routed(position), &mut untied))
        };
        let held: Vec<_> = arguments.iter().enumerate().map(temporary).collect();
        let temporaries = || held.iter().map(Option::as_ref).enumerate();
        let values = |cast: fn(&Ident) -> TokenStream| {
            let value = |(position, temporary): (usize, Option<&Ident>)| match temporary? {
                temporary if is_cast(position) => Some(cast(temporary)),
                temporary if is_routed(position) => Some(quote!(#route.pass(#temporary))),
                temporary => Some(quote!(#temporary)),
            };
            self.store(temporaries().map(value).collect())
        };
        let stored = values(relend::cast);
        if !self.member.frame.relends {
            return quote!(#untied #stored);
        }
        let routed =
            temporaries().filter(|(position, _)| is_cast(*position) && is_routed(*position));
        let routed = routed.filter_map(|(_, temporary)| temporary);
        let same_types = dead(values(|temporary| quote!(#temporary)));
        let proof = relend::prove(support, temporaries().filter_map(|(_, temporary)| temporary));
        quote!(#untied #(let #routed = #route.pass(#routed);)* #same_types #proof #stored)
    }

    /// The variable to store an argument from. Stored as it is, a number without a suffix would
    /// take the parameter's type, where the call gives it `i32` and reaches another impl. A cast
    /// is checked only after that, when the types have been shown to be the same.
    fn untie(
        &self,
        position: usize,
        temporary: &Ident,
        is_routed: bool,
        code: &mut TokenStream,
    ) -> Ident {
        let may_choose_impl = self.is_looked_up(position)
            || self.checked.names_callee && !has_type_of(&self.tail.arguments[position], position);
        if !self.member.may_be_a_traits() || !may_choose_impl {
            return temporary.clone();
        }
        let (route, cast) = (local("route"), local(format_args!("cast{position}")));
        let kept = is_routed.then(|| dead(quote!(#route.keep_type(&#temporary, &#cast);)));
        code.extend(quote!(let #cast = #temporary as _; #kept));
        cast
    }

    /// Puts each value where the callee finds it, and goes there.
    fn store(&self, values: Vec<Option<TokenStream>>) -> TokenStream {
        let member = self.member;
        if let Some(layout) = member.layout.filter(|_| self.call.callee != member.index) {
            return layout.go(member, self.call.callee, values);
        }
        let assign = |(position, value): (usize, Option<TokenStream>)| {
            let target = member.target(position);
            value.map(|value| quote!(#target = #value;))
        };
        let (assignments, again) =
            (values.into_iter().enumerate().filter_map(assign), label("again"));
        quote!(#(#assignments)* continue #again;)
    }
}

/// Runs `assignments` and then `rest`, during which `argument` is owned as the call owns it.
fn hold(
    scope: CallScope,
    assignments: &[TokenStream],
    argument: &TokenStream,
    rest: TokenStream,
) -> TokenStream {
    let held = quote!(let #argument = #argument;);
    let block = match scope {
        CallScope::Never => quote!({ #held #rest }),
        CallScope::ByEdition(braces) => quote_spanned!(braces=> { #held #rest }),
        CallScope::Always => quote!({ #held match () { _ => #rest } }),
    };
    // Unlike a `match`, a tuple does not end the temporaries of the block.
    quote!((#[allow(clippy::mixed_read_write_in_expression)] (#(#assignments,)*), #block).1)
}
