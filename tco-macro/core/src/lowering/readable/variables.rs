//! The statements that stand in for passing arguments: assignments at a jump, bindings after it.

use super::Writer;
use crate::model::Function;
use crate::syntax::{erase_lifetimes, mentions_punct, mentions_word, name_of, peel};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, FnArg, Pat, Type};

pub(super) struct Assignment<'a> {
    pub target: &'a Ident,
    pub value: &'a Expr,
    /// The target's type, where a `let` can spell it.
    pub ty: Option<&'a Type>,
    /// A two-phase borrow takes effect only once the other values have been read.
    pub is_read_later: bool,
}

impl Writer<'_> {
    /// Evaluates every value before it assigns any.
    pub(super) fn assign(&self, mut assignments: Vec<Assignment>) -> TokenStream {
        assignments.sort_by_key(|assignment| assignment.is_read_later);
        let targets: Vec<_> = assignments.iter().map(|assignment| assignment.target).collect();
        let values = assignments.iter().map(|assignment| assignment.value);
        if targets.len() < 2 {
            return quote!(#(#targets = #values;)*);
        }
        let types: Vec<_> = assignments.iter().map(Assignment::annotation).collect();
        // A `const fn` may not drop a tuple of owners, even one that has been emptied.
        let function = self.planners[0].function;
        let is_const_owner = function.sig.constness.is_some()
            && function.params.iter().any(|param| !param.kind.is_plain());
        if !is_const_owner && types.iter().all(Option::is_none) {
            return quote!((#(#targets),*) = (#(#values),*););
        }
        let temporary = |target: &&Ident| self.names.variable(&format!("new_{}", name_of(target)));
        let temporaries: Vec<_> = targets.iter().map(temporary).collect();
        quote!(#(let #temporaries #types = #values;)* #(#targets = #temporaries;)*)
    }

    /// Binds a parameter as its function does, to the value in `source`. `whole` names all of it.
    pub(super) fn bind(
        &self,
        function: &Function,
        index: usize,
        whole: &Ident,
        source: &Ident,
    ) -> TokenStream {
        let pattern = pattern(function, index, whole);
        if !leaves_a_rest(function, index) {
            return quote!(let #pattern = #source;);
        }
        let mutability = mentions_word(&pattern, "mut").then(|| quote!(mut));
        let has_parts = pattern.to_string() != "_";
        let parts = has_parts.then(|| quote!(let #pattern = #whole;));
        quote!(let #mutability #whole = #source; #parts)
    }
}

impl Assignment<'_> {
    /// A tuple does not tell its parts which types are expected. Closures need that, as does a
    /// coercion inside a value.
    fn annotation(&self) -> Option<TokenStream> {
        let (ty, mut value) = (self.ty?, peel(self.value));
        while let Expr::Reference(outer) = value {
            value = peel(&outer.expr);
        }
        let has_own_type = matches!(
            value,
            Expr::Path(_)
                | Expr::Field(_)
                | Expr::Index(_)
                | Expr::MethodCall(_)
                | Expr::Unary(_)
                | Expr::Binary(_)
                | Expr::Unsafe(_)
        );
        let may_coerce = mentions_punct(ty, '&')
            || ["dyn", "fn"].iter().any(|word| mentions_word(ty, word))
            || ["Box", "Rc", "Arc"].iter().any(|word| mentions_word(value, word))
            || matches!(value, Expr::Closure(_));
        let ty = erase_lifetimes(ty);
        (may_coerce && !has_own_type).then(|| quote!(: #ty))
    }
}

/// The pattern of a parameter, where `this` stands for `self`.
pub(super) fn pattern(function: &Function, index: usize, this: &Ident) -> TokenStream {
    match &function.sig.inputs[index] {
        FnArg::Typed(typed) => typed.pat.to_token_stream(),
        FnArg::Receiver(syn::Receiver { mutability, .. }) => quote!(#mutability #this),
    }
}

/// Whether a parameter's pattern may leave something to drop, which needs a variable to be in.
pub(super) fn leaves_a_rest(function: &Function, index: usize) -> bool {
    let FnArg::Typed(typed) = &function.sig.inputs[index] else { return false };
    let skips = |pat: &Pat| {
        mentions_word(pat, "_") || mentions_word(pat, "ref") || mentions_punct(pat, '.')
    };
    !function.params[index].kind.is_plain() && skips(&typed.pat)
}
