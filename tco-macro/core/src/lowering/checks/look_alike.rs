//! Calls that cannot be jumps, and may or may not be recursion.

use super::handles::by_binding;
use super::lookup::{lookup, reference_to};
use super::{Checks, own_handles};
use crate::analysis::{Call, Spelling};
use crate::lowering::tokens::{dead, local};
use crate::syntax::is_value;
use quote::{ToTokens, quote};
use syn::Expr;

impl Checks<'_> {
    /// Rejects a call that cannot be a jump, if the types show that it is recursion.
    pub fn look_alike(&mut self, call: &Call) {
        let support = self.support;
        let (subject, callee) = (local("subject"), local("callee"));
        let answer = if call.spelling == Spelling::Method {
            let lookup = lookup(support, call, self.callee(call), &subject);
            quote!(#lookup.answer)
        } else {
            let exact = self.exact(call);
            let types = quote!(#support::type_of(#subject), #support::type_of(&#exact));
            quote!(#support::pair(#types).same_type())
        };
        let mut rejection =
            self.reject_if(answer, &self.fault(call, call.obstacle()), call.extent.first);
        if self.body.has_unsafe {
            rejection = quote!(unsafe #rejection);
        }
        let about = move |value: &dyn ToTokens| {
            quote! {
                let #subject = &(#value);
                #rejection
            }
        };
        if let Some((root, fields)) = &call.receiver {
            let root = self.handle(*root);
            self.placed.finale.extend(dead(about(&quote!((*#root.place()) #(.#fields)*))));
        }
        let Some(node) = call.node else { return };
        // What `Trait::name` means may be inferred only from the code around it.
        let handle =
            (call.spelling != Spelling::Method && !call.is_enclosed).then(|| self.new_handle());
        if let Some(handle) = &handle {
            self.placed.finale.extend(dead(about(&quote!(*#handle.place()))));
        }
        let about = move |value: &dyn ToTokens| match &handle {
            Some(handle) => quote!(#handle.tap().of(&#value);),
            None => about(value),
        };
        self.edits.change(node, move |expr| match expr {
            // A value can be looked at on its way; a place has to be named again.
            Expr::MethodCall(call) if is_value(&call.receiver) => {
                *call.receiver = Expr::Verbatim(by_binding(&call.receiver, |value| about(value)))
            }
            Expr::MethodCall(call) => {
                let receiver = reference_to(support, &call.receiver);
                let (copy, about) = (own_handles(support, &receiver), about(&quote!(*#receiver)));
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
}
