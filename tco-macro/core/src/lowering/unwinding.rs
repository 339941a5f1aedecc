//! The order in which a call drops its arguments and their temporaries, if it is left early.
//!
//! The arguments go first, unless the call is itself a scope for temporaries. Then all go in the
//! reverse of the order in which they were made.

use crate::syntax::{Class, NodeId, classify, peel};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::HashMap;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, ExprBinary, Stmt};

/// When an expression is a scope for temporaries.
#[derive(Clone, Copy, Default)]
pub(super) enum Scope {
    #[default]
    Never,
    /// It ends the block with these braces, and so is one if they are from edition 2024 on.
    ByEdition(Span),
    /// It is the right side of `&&` or `||`.
    Always,
}

impl Scope {
    /// Runs `assignments` and then `rest`, during which `argument` is owned as the call owns it.
    pub fn hold(
        self,
        assignments: &[TokenStream],
        argument: &TokenStream,
        rest: TokenStream,
    ) -> TokenStream {
        let held = quote!(let #argument = #argument;);
        let block = match self {
            Scope::Never => quote!({ #held #rest }),
            Scope::ByEdition(braces) => quote_spanned!(braces=> { #held #rest }),
            Scope::Always => quote!({ #held match () { _ => #rest } }),
        };
        // Unlike a `match`, a tuple does not end the temporaries of the block.
        quote!((#[allow(clippy::mixed_read_write_in_expression)] (#(#assignments,)*), #block).1)
    }
}

#[derive(Default)]
pub(super) struct Scopes(HashMap<NodeId, Scope>);

impl Scopes {
    pub fn in_body(body: &mut Block) -> Self {
        let mut scopes = Scopes::default();
        scopes.visit_block_mut(body);
        scopes
    }

    pub fn of(&self, expr: NodeId) -> Scope {
        self.0.get(&expr).copied().unwrap_or_default()
    }
}

impl VisitMut for Scopes {
    fn visit_expr_binary_mut(&mut self, both: &mut ExprBinary) {
        if classify(&both.op).2 == Class::Lazy {
            self.0.insert(NodeId::of(peel(&both.right)), Scope::Always);
        }
        visit_mut::visit_expr_binary_mut(self, both);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        if let Some(Stmt::Expr(tail, None)) = block.stmts.last() {
            let braces = block.brace_token.span.join();
            self.0.insert(NodeId::of(peel(tail)), Scope::ByEdition(braces));
        }
        visit_mut::visit_block_mut(self, block);
    }
}
