//! Gets hold of the type of a value, without changing what happens to it.

use super::Checks;
use crate::analysis::{Host, Operand, Origin, ValueId};
use crate::lowering::tokens::{dead, label, local};
use crate::syntax::NodeId;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Lifetime;

impl Checks<'_> {
    pub(super) fn new_handle(&mut self) -> Ident {
        let handle = local(format_args!("type{}", self.handles.len()));
        self.handles.push(handle.clone());
        handle
    }

    /// The compiler warns of a label inside another of the same name.
    pub(super) fn new_label(&mut self) -> Lifetime {
        self.labels += 1;
        label(format_args!("exit{}", self.labels))
    }

    pub(super) fn operand(&mut self, operand: Operand) -> Ident {
        match operand {
            Operand::Variable(id) => self.handle(id),
            Operand::Expression(node) => self.expression(node),
        }
    }

    /// For the iterator of a `for` loop and its items, this is the type of what is looped over.
    pub(super) fn handle(&mut self, id: ValueId) -> Ident {
        if let Some(handle) = self.of_value.get(&id) {
            return handle.clone();
        }
        let handle = match &self.body[id].origin {
            Origin::Parameter(index, _) => {
                self.variable(&self.member.variable(*index), Host::Frame)
            }
            Origin::Variable(name, host) => self.variable(name, *host),
            Origin::Temporary(node, _) | Origin::Iterator(node) | Origin::Item(node) => {
                self.expression(*node)
            }
            Origin::Promotable(node) => self.promotable(*node),
            // Nothing asks for the type of these: each has a check of its own.
            Origin::ConstantOrStatic(..)
            | Origin::InsideMacro(_)
            | Origin::Doubt(_)
            | Origin::MacroStatement(..)
            | Origin::MacroInitialiser { .. } => self.new_handle(),
        };
        self.of_value.insert(id, handle.clone());
        handle
    }

    fn variable(&mut self, name: &Ident, host: Host) -> Ident {
        let handle = self.new_handle();
        let tap = quote!(#handle.tap().of(&#name););
        match host {
            Host::Frame => self.placed.in_frame.extend(tap),
            Host::AfterStatement(stmt) => {
                self.edits.after.entry(stmt).or_default().extend(dead(tap))
            }
            Host::StartOfBlock(block) => {
                self.edits.start_of_block.entry(block).or_default().extend(dead(tap))
            }
            Host::AroundExpression(node) => {
                let tap = dead(tap);
                self.edits.wrap(node, move |expr| quote!({ #tap; #expr }));
            }
        }
        handle
    }

    pub(super) fn expression(&mut self, node: NodeId) -> Ident {
        if let Some(handle) = self.of_node.get(&node) {
            return handle.clone();
        }
        let handle = self.new_handle();
        self.of_node.insert(node, handle.clone());
        if self.body.escaping.contains(&node) {
            let tapped = handle.clone();
            let tap = move |value: &Ident| quote!(#tapped.tap().of(&#value););
            self.edits.wrap(node, move |expr| by_binding(expr, tap));
        } else {
            self.tap_result(node, quote!(#handle.tap().value()));
        }
        handle
    }

    /// Gives an expression the type of `sample`. A labelled block has one type for all its exits,
    /// and passes on the type that is expected.
    pub(super) fn tap_result(&mut self, node: NodeId, sample: TokenStream) {
        let exit = self.new_label();
        let tap = dead(quote!(break #exit #sample;));
        self.edits.wrap(node, move |expr| quote!((#exit: { #tap; #expr })));
    }

    /// Taps the reference, because a tap under the `&` would keep its operand from being static.
    fn promotable(&mut self, node: NodeId) -> Ident {
        let handle = self.new_handle();
        let tapped = handle.clone();
        self.edits.change(node, move |expr| {
            *expr =
                syn::Expr::Verbatim(by_binding(expr, |value| quote!(#tapped.tap().of(&*#value);)));
        });
        handle
    }
}

/// Evaluates `expr`, with dead code about its result.
pub(super) fn by_binding(
    expr: &impl ToTokens,
    about: impl FnOnce(&Ident) -> TokenStream,
) -> TokenStream {
    let value = local("value");
    let about = dead(about(&value));
    quote!((match (#expr) { #value => { #about #value } }))
}

/// Declares anew the handles that are tapped in a copy of some code. A closure in the copy has
/// another type than in the original.
pub fn own_handles(support: &TokenStream, copy: &TokenStream) -> TokenStream {
    fn tapped(tokens: TokenStream, found: &mut Vec<Ident>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            match (token, tokens.get(at + 2)) {
                (TokenTree::Group(inner), _) => tapped(inner.stream(), found),
                (TokenTree::Ident(handle), Some(TokenTree::Ident(method)))
                    if method == "tap" && handle.to_string().starts_with("_tailrec_") =>
                {
                    found.push(handle.clone());
                }
                _ => {}
            }
        }
    }
    let mut handles = Vec::new();
    tapped(copy.clone(), &mut handles);
    quote!(#(let #handles: #support::Ty<_>;)*)
}
