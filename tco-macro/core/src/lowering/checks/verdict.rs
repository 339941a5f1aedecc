//! Two ways to fail the build in our own words, if an answer is yes.

use super::Checks;
use crate::diagnostic::Fault;
use crate::lowering::tokens::{at, dead};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

/// A question whose answer is a constant, by when the compiler can evaluate it.
pub struct Question {
    /// It names no generic parameter and needs no layout, so `cargo check` can.
    pub early: Option<TokenStream>,
    /// Only where code is generated.
    pub late: Option<TokenStream>,
}

impl Checks<'_> {
    /// Dead code for an answer that type checking settles as `Yes` or `No`.
    pub(super) fn reject_if(&self, answer: TokenStream, fault: &Fault, span: Span) -> TokenStream {
        let support = self.support;
        let [message, help] =
            [fault.message(), fault.help()].map(|text| text.replace('{', "{{").replace('}', "}}"));
        let demand = quote_spanned! {at(span)=>
            let _tailrec_answer = #answer;
            _tailrec_allow(_tailrec_answer);
        };
        quote!({
            #[diagnostic::on_unimplemented(message = #message, label = "here", note = #help)]
            trait TailCall {}
            #[diagnostic::do_not_recommend]
            impl TailCall for #support::No {}
            fn _tailrec_allow(_: #support::Ty<impl TailCall>) {}
            #demand
        })
    }

    /// A constant that panics. The error points at `origin`, and at `site` if that differs.
    pub(super) fn panic_if(&mut self, question: Question, fault: &Fault, origin: Span, site: Span) {
        let support = self.support;
        let text = fault.text();
        // The compiler shows the place of a panic only if it has the user's own span.
        let panic = quote_spanned!(origin=> _tailrec_panic!("{}", #text));
        let call = quote_spanned!(site=> the_value_is_from_here());
        let early = question.early.map(|early| {
            dead(quote!(let _TailrecCheck::<_>::PASSED = #support::verdict_on(#early);))
        });
        let late = question.late.map(|late| {
            let tie =
                dead(quote!(#support::same(&_tailrec_verdict, &#support::verdict_on(#late));));
            quote!(let _tailrec_verdict = _TailrecCheck::PASSED; #tie)
        });
        self.placed.finale.extend(quote!({
            const fn the_value_is_from_here<Q: #support::Question>() -> #support::Verdict<Q> {
                use ::core::panic as _tailrec_panic;
                if Q::YES { #panic }
                ::core::marker::PhantomData
            }
            struct _TailrecCheck<Q>(Q);
            impl<Q: #support::Question> _TailrecCheck<Q> {
                const PASSED: #support::Verdict<Q> = #call;
            }
            #early
            #late
        }));
    }
}
