//! Takes away what nobody would write.

use crate::analysis::macros::Known;
use crate::syntax::peel;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprBlock, Item, Signature, Stmt};

/// Removes the braces around each jump, and `on_stack!`.
pub(super) fn round(block: &mut Block) {
    Tidy.visit_block_mut(block);
}

/// Removes the `'_` after each `&`.
pub(super) fn signature(sig: &mut Signature) {
    Tidy.visit_signature_mut(sig);
}

struct Tidy;

impl VisitMut for Tidy {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            if let Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token }) = &stmt {
                if let Some(call) = on_stack(mac) {
                    stmt = Stmt::Expr(syn::parse_quote!(#(#attrs)* #call), *semi_token);
                }
            }
            self.visit_stmt_mut(&mut stmt);
            match stmt {
                Stmt::Expr(Expr::Block(jump), _) if is_jump(&jump) => {
                    block.stmts.extend(jump.block.stmts)
                }
                Stmt::Expr(Expr::Return(_), _) if ends_in_continue(block) => {}
                Stmt::Expr(exit @ Expr::Return(_), None) => {
                    block.stmts.push(Stmt::Expr(exit, Some(Default::default())))
                }
                _ => block.stmts.push(stmt),
            }
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let plain = match &*expr {
            Expr::Macro(call) => on_stack(&call.mac),
            Expr::Return(syn::ExprReturn { attrs, expr: Some(value), .. }) => match peel(value) {
                Expr::Block(jump) if is_jump(jump) => {
                    Some(Expr::Block(ExprBlock { attrs: attrs.clone(), ..jump.clone() }))
                }
                _ => None,
            },
            _ => None,
        };
        if let Some(plain) = plain {
            *expr = plain;
        }
        if let Expr::If(branch) = expr {
            *branch.cond = peel(&branch.cond).clone();
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        reference.lifetime.take_if(|lifetime| lifetime.ident == "_");
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// Whether the block is one that took the place of a call.
fn is_jump(block: &ExprBlock) -> bool {
    let declares = |stmt: &Stmt| matches!(stmt, Stmt::Item(_));
    block.label.is_none()
        && block.attrs.is_empty()
        && ends_in_continue(&block.block)
        && !block.block.stmts.iter().any(declares)
}

fn ends_in_continue(block: &Block) -> bool {
    matches!(block.stmts.last(), Some(Stmt::Expr(Expr::Continue(last), _)) if last.attrs.is_empty())
}

/// The call inside `on_stack!(..)`.
fn on_stack(mac: &syn::Macro) -> Option<Expr> {
    (Known::of(mac) == Some(Known::OnStack)).then(|| mac.parse_body().ok()).flatten()
}
