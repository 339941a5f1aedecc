//! Keeps a macro from calling a free function of the loop unseen.
//!
//! In the body, the function's name is given to an item that cannot be called. The calls that
//! the analysis has seen go by an alias instead.

use crate::analysis::{Body, Certainty, Spelling};
use crate::lowering::Lowering;
use crate::lowering::edits::Edits;
use crate::model::Home;
use crate::syntax::peel_mut;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashMap;
use syn::Expr;

#[derive(Default)]
pub struct Trap {
    aliases: HashMap<usize, Ident>,
    imports: TokenStream,
    /// The import for a lone function goes beside it, where no parameter can hide its name.
    pub sibling: TokenStream,
    decoys: TokenStream,
}

impl Trap {
    pub(in crate::lowering) fn new(lowering: &Lowering, members: &[usize]) -> Self {
        let mut trap = Trap::default();
        if matches!(lowering.group.home, Home::Impl(_)) {
            return trap;
        }
        let bodies = || members.iter().map(|member| &lowering.analysis.bodies[*member]);
        let calls = || bodies().flat_map(|body| &body.calls);
        let is_set = bodies().any(|body| body.has_unknown_macro)
            && !bodies().any(|body| body.has_exemption_in_macro)
            && !calls()
                .any(|call| call.spelling == Spelling::Bare && call.certainty == Certainty::ByType);

        // A check needs an alias too, wherever something may hide the name.
        let hidden = calls()
            .filter(|call| call.spelling != Spelling::Bare || call.certainty == Certainty::ByType);
        for function in
            hidden.map(|call| call.callee).chain(members.iter().copied().filter(|_| is_set))
        {
            let name = &lowering.group.functions[function].sig.ident;
            let alias = format_ident!("_tailrec_own_{}", name, span = Span::call_site());
            if trap.aliases.insert(function, alias.clone()).is_none() {
                let is_deprecated = lowering.group.functions[function]
                    .attrs
                    .iter()
                    .any(|attr| attr.path().is_ident("deprecated"));
                let lint = is_deprecated.then(|| quote!(#[allow(deprecated)]));
                match lowering.group.home {
                    Home::Module => trap.imports.extend(quote!(#lint use self::#name as #alias;)),
                    _ => trap.sibling = quote!(#lint use #name as #alias;),
                }
            }
        }
        let functions = || members.iter().map(|member| &lowering.group.functions[*member]);
        // The item would hide a parameter that has its name.
        let is_parameter = |name: &Ident| {
            functions()
                .all(|member| member.params.iter().any(|param| param.name.as_ref() == Some(name)))
        };
        for function in functions().filter(|function| is_set && !is_parameter(&function.sig.ident))
        {
            let (support, name) =
                (&lowering.support, Ident::new_raw(&function.name, Span::call_site()));
            let types: Vec<_> =
                (0..function.params.len()).map(|index| format_ident!("A{index}")).collect();
            let witness = types.first().map_or(quote!(&'a ()), |first| quote!(#first));
            trap.decoys.extend(quote! {
                const fn #name<'a, #(#types,)* R>(#(_: #types),*) -> R
                where #witness: #support::CallIsVisible { loop {} }
            });
        }
        trap
    }

    pub fn alias(&self, function: usize) -> Option<&Ident> {
        self.aliases.get(&function)
    }

    pub fn redirect(&self, body: &Body, edits: &mut Edits) {
        for call in body
            .calls
            .iter()
            .filter(|call| call.spelling == Spelling::Bare && !self.decoys.is_empty())
        {
            let Some((node, mut alias)) = call.node.zip(self.alias(call.callee).cloned()) else {
                continue;
            };
            alias.set_span(alias.span().located_at(call.extent.first));
            edits.change(node, move |expr| {
                let function = match expr {
                    Expr::Call(call) => peel_mut(&mut call.func),
                    value => value,
                };
                if let Expr::Path(path) = function {
                    path.path.segments[0].ident = alias;
                }
            });
        }
    }

    pub fn around(&self, body: TokenStream) -> TokenStream {
        let Trap { imports, decoys, .. } = self;
        quote!(#imports #decoys #body)
    }
}
