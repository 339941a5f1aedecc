//! Edits of a body, planned by node and then applied from the inside out.

use super::Source;
use super::tokens::dead;
use crate::analysis::macros::Input;
use crate::syntax::{NodeId, peel};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Macro, Stmt};

/// What the code around an expression does with the type that it expects of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    /// It coerces to that type, if there is one.
    Binding,
    /// The type is only a hint, which a block would take for a demand: `&boxed` may be a `&T`.
    Hint,
}

type Edit<'a> = Box<dyn FnOnce(&mut Expr, Expectation) + 'a>;

#[derive(Default)]
pub struct Edits<'a> {
    /// Changes to the node itself, which go first.
    changes: HashMap<NodeId, Vec<Edit<'a>>>,
    wrappers: HashMap<NodeId, Vec<Edit<'a>>>,
    /// By `Macro` node: a function and a second argument to pass the macro's result through.
    pub through: HashMap<NodeId, (TokenStream, TokenStream)>,
    pub before: HashMap<NodeId, TokenStream>,
    pub after: HashMap<NodeId, TokenStream>,
    pub start_of_block: HashMap<NodeId, TokenStream>,
    /// Statement macros that have to be expressions.
    pub confined: HashSet<NodeId>,
}

impl<'a> Edits<'a> {
    pub fn change(&mut self, node: NodeId, change: impl FnOnce(&mut Expr) + 'a) {
        self.changes.entry(node).or_default().push(Box::new(|expr, _| change(expr)));
    }

    pub fn wrap(
        &mut self,
        node: NodeId,
        wrap: impl FnOnce(&Expr, Expectation) -> TokenStream + 'a,
    ) {
        let edit = |expr: &mut Expr, expectation| *expr = Expr::Verbatim(wrap(expr, expectation));
        self.wrappers.entry(node).or_default().push(Box::new(edit));
    }

    pub fn apply(self, source: Source) -> Block {
        let Source { mut block, macros } = source;
        Editor { edits: self, macros, hinted: None, applied: 0 }.visit_block_mut(&mut block);
        block
    }
}

struct Editor<'a> {
    edits: Edits<'a>,
    macros: HashMap<NodeId, Input>,
    /// The operand of the `&` or unary operator that was entered last.
    hinted: Option<NodeId>,
    applied: usize,
}

impl Editor<'_> {
    /// Edits the input of a known macro, and returns what replaces the whole invocation.
    fn invocation(&mut self, mac: &mut Macro) -> Option<TokenStream> {
        let node = NodeId::of(mac);
        if let Some((function, argument)) = self.edits.through.remove(&node) {
            self.applied += 1;
            return Some(quote!(#function(#mac, #argument)));
        }
        let mut input = self.macros.remove(&node)?;
        let applied = self.applied;
        input.arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        if self.applied == applied {
            return None;
        }
        let original = input.is_quoted.then(|| mac.clone());
        mac.tokens = input.to_token_stream();
        let checked = dead(quote!(let _ = #mac;));
        original.map(|original| quote!(({ #checked (#original) })))
    }
}

impl VisitMut for Editor<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let node = NodeId::of(expr);
        let expectation =
            if self.hinted == Some(node) { Expectation::Hint } else { Expectation::Binding };
        match expr {
            Expr::Reference(outer) => self.hinted = Some(NodeId::of(peel(&outer.expr))),
            Expr::Unary(outer) => self.hinted = Some(NodeId::of(peel(&outer.expr))),
            _ => {}
        }
        match expr {
            Expr::Macro(invocation) => {
                if let Some(replacement) = self.invocation(&mut invocation.mac) {
                    *expr = Expr::Verbatim(replacement);
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        let edits = [self.edits.changes.remove(&node), self.edits.wrappers.remove(&node)];
        for edit in edits.into_iter().flatten().flatten() {
            self.applied += 1;
            edit(expr, expectation);
        }
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        let node = NodeId::of(stmt);
        let Stmt::Macro(statement) = stmt else { return visit_mut::visit_stmt_mut(self, stmt) };
        let replacement = self.invocation(&mut statement.mac);
        let syn::StmtMacro { attrs, mac, semi_token } = statement;
        let tokens = match replacement {
            Some(replacement) => quote!({ #(#attrs)* #replacement #semi_token }),
            None if self.edits.confined.contains(&node) => {
                quote!(#(#attrs)* #[allow(semicolon_in_expressions_from_macros)] let () = { (#mac); };)
            }
            None => return,
        };
        self.applied += 1;
        *stmt = Stmt::Expr(Expr::Verbatim(tokens), None);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let mut insertions = vec![(0, self.edits.start_of_block.remove(&NodeId::of(block)))];
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            let node = NodeId::of(stmt);
            self.visit_stmt_mut(stmt);
            insertions.extend([
                (index, self.edits.before.remove(&node)),
                (index + 1, self.edits.after.remove(&node)),
            ]);
        }
        let mut insertions =
            insertions.into_iter().filter_map(|(index, code)| Some((index, code?))).peekable();
        if insertions.peek().is_none() {
            return;
        }
        self.applied += 1;
        let mut originals = std::mem::take(&mut block.stmts).into_iter();
        let mut copied = 0;
        for (index, code) in insertions {
            block.stmts.extend(originals.by_ref().take(index - copied));
            block.stmts.push(Stmt::Expr(Expr::Verbatim(code), None));
            copied = index;
        }
        block.stmts.extend(originals);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}
}
