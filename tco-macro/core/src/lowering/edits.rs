//! Edits of a body, planned by node and then applied from the inside out.

use super::Source;
use super::tokens::dead;
use crate::analysis::macros::Input;
use crate::syntax::{NodeId, start_of};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::{HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprCall, ExprMethodCall, Item, Macro, Stmt};

type Edit<'a> = Box<dyn FnOnce(&mut Expr) + 'a>;
type MacroWrapper<'a> = Box<dyn FnOnce(TokenStream) -> TokenStream + 'a>;

#[derive(Default)]
pub struct Edits<'a> {
    /// Changes to the node itself, which go first.
    changes: HashMap<NodeId, Vec<Edit<'a>>>,
    wrappers: HashMap<NodeId, Vec<Edit<'a>>>,
    /// By `Macro` node, which may be an expression's or a statement's.
    macro_wrappers: HashMap<NodeId, Vec<MacroWrapper<'a>>>,
    pub before: HashMap<NodeId, TokenStream>,
    pub after: HashMap<NodeId, TokenStream>,
    pub start_of_block: HashMap<NodeId, TokenStream>,
    /// Operands, or their `Macro` nodes, that must not go in a tuple: it would end a temporary that
    /// they borrow, or be unreachable.
    pub bare: HashSet<NodeId>,
    /// Statement macros that have to be expressions, each with a lint level for that.
    pub confined: HashMap<NodeId, TokenStream>,
}

impl<'a> Edits<'a> {
    pub fn change(&mut self, node: NodeId, change: impl FnOnce(&mut Expr) + 'a) {
        self.changes.entry(node).or_default().push(Box::new(change));
    }

    pub fn wrap(&mut self, node: NodeId, wrap: impl FnOnce(&Expr) -> TokenStream + 'a) {
        let edit = |expr: &mut Expr| *expr = Expr::Verbatim(wrap(expr));
        self.wrappers.entry(node).or_default().push(Box::new(edit));
    }

    pub fn wrap_macro(&mut self, mac: NodeId, wrap: impl FnOnce(TokenStream) -> TokenStream + 'a) {
        self.macro_wrappers.entry(mac).or_default().push(Box::new(wrap));
    }

    pub fn apply(self, source: Source) -> Block {
        let Source { mut block, macros } = source;
        Editor { edits: self, macros, is_operand: false, applied: 0 }.visit_block_mut(&mut block);
        block
    }
}

struct Editor<'a> {
    edits: Edits<'a>,
    macros: HashMap<NodeId, Input>,
    /// Whether the current expression may be at an edge of the one around it.
    is_operand: bool,
    applied: usize,
}

impl Editor<'_> {
    /// What replaces the whole invocation, if anything does.
    fn invocation(&mut self, mac: &mut Macro) -> Option<TokenStream> {
        let edited = self.input(mac);
        let Some(wrappers) = self.edits.macro_wrappers.remove(&NodeId::of(mac)) else {
            return edited;
        };
        self.applied += 1;
        let invocation = edited.unwrap_or_else(|| mac.to_token_stream());
        Some(wrappers.into_iter().fold(invocation, |inner, wrap| wrap(inner)))
    }

    /// Edits the input of a known macro, or a dead copy if the macro quotes its input.
    fn input(&mut self, mac: &mut Macro) -> Option<TokenStream> {
        let mut input = self.macros.remove(&NodeId::of(mac))?;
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
        let edits = [self.edits.changes.remove(&node), self.edits.wrappers.remove(&node)];
        let may_be_replaced = edits.iter().any(Option::is_some) || matches!(expr, Expr::Macro(_));
        let is_operand = self.is_operand;
        let is_bare = |expr: &Expr| match expr {
            Expr::Macro(invocation) => self.edits.bare.contains(&NodeId::of(&invocation.mac)),
            _ => self.edits.bare.contains(&node),
        };
        let start = (is_operand && may_be_replaced && !is_bare(expr)).then(|| start_of(expr));

        self.is_operand = match expr {
            Expr::Paren(_) | Expr::Group(_) => is_operand,
            Expr::Reference(_)
            | Expr::Unary(_)
            | Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Let(_) => true,
            Expr::Field(_) | Expr::Index(_) | Expr::Try(_) | Expr::Await(_) => true,
            _ => false,
        };
        match expr {
            Expr::Macro(invocation) => {
                if let Some(replacement) = self.invocation(&mut invocation.mac) {
                    *expr = Expr::Verbatim(replacement);
                }
            }
            Expr::MethodCall(ExprMethodCall { receiver: first, args, .. })
            | Expr::Call(ExprCall { func: first, args, .. }) => {
                args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                self.is_operand = true;
                self.visit_expr_mut(first);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        self.is_operand = is_operand;

        for edit in edits.into_iter().flatten().flatten() {
            self.applied += 1;
            edit(expr);
        }
        if let (Some(span), Expr::Verbatim(replacement)) = (start, expr) {
            *replacement = as_operand(replacement, span);
        }
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        let node = NodeId::of(stmt);
        let Stmt::Macro(statement) = stmt else { return visit_mut::visit_stmt_mut(self, stmt) };
        let replacement = self.invocation(&mut statement.mac);
        let syn::StmtMacro { attrs, mac, semi_token } = statement;
        let tokens = match (replacement, self.edits.confined.remove(&node)) {
            (None, None) => return,
            (Some(replacement), None) => quote!({ #(#attrs)* #replacement #semi_token }),
            (replacement, Some(lint)) => {
                let invocation = replacement.unwrap_or_else(|| quote!((#mac)));
                quote!(#(#attrs)* #lint let () = { #invocation; };)
            }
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

/// Gives generated code the user's span at both ends, without parentheses that a lint would see.
///
/// The expression around it takes its edition and the place of its panics from those ends. The
/// tuple also keeps a hint at the type from becoming a demand: `&boxed` may be meant as a `&T`.
fn as_operand(code: &TokenStream, user: Span) -> TokenStream {
    quote_spanned!(user=> (#code,).0)
}
