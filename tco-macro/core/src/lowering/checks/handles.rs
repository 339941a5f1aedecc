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
            Origin::Parameter(index, _) => self.variable(id, &self.member.variable(*index)),
            Origin::Variable(name, _) => self.variable(id, name),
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

    fn variable(&mut self, id: ValueId, name: &Ident) -> Ident {
        let handle = self.new_handle();
        self.at_declaration(id, quote!(#handle.tap().of(&#name);));
        handle
    }

    /// Adds dead code at the first place where a variable is in scope.
    pub(super) fn at_declaration(&mut self, variable: ValueId, tap: TokenStream) {
        let host = match &self.body[variable].origin {
            Origin::Variable(_, host) => *host,
            _ => Host::Frame,
        };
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
    }

    pub(super) fn expression(&mut self, node: NodeId) -> Ident {
        if let Some(handle) = self.of_node.get(&node) {
            return handle.clone();
        }
        let handle = self.new_handle();
        self.of_node.insert(node, handle.clone());
        self.edits.bare.extend(self.body.extending.get(&node));
        let tap = self.tap(&handle, node);
        self.edits.wrap(node, move |expr| tap(expr));
        handle
    }

    /// A wrapper for the expression or macro `node` that gives its type to `handle`.
    pub(super) fn tap(
        &mut self,
        handle: &Ident,
        node: NodeId,
    ) -> impl Fn(&dyn ToTokens) -> TokenStream + use<> {
        let (handle, exit) = (handle.clone(), self.new_label());
        let is_escaping = self.body.escaping.contains(&node);
        move |expr| {
            if is_escaping {
                by_binding(&expr, |value| quote!(#handle.tap().of(&#value);))
            } else {
                typed_like(expr, quote!(#handle.tap().value()), &exit)
            }
        }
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

/// Gives `expr` the type of `sample`. A labelled block has one type for all its exits, and passes
/// on the type that is expected.
pub(super) fn typed_like(expr: &dyn ToTokens, sample: TokenStream, exit: &Lifetime) -> TokenStream {
    let tap = dead(quote!(break #exit #sample;));
    // Bare, `if a { b } else { c } + d` would be read as a statement.
    quote!((#exit: { #tap; (#expr) }))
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
