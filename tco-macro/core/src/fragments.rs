//! Keeps the meaning of what a `macro_rules!` has put into the item.
//!
//! A `$e:expr` arrives in invisible delimiters, which the compiler ignores in what we return.
//! `$e * 2` would then be `1 + 2 * 2`.

use crate::syntax::Around;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Block, Expr, ExprMacro, ExprParen, GenericArgument, Stmt, StmtMacro, Type, TypeParen, token,
};

/// Replaces invisible delimiters with parentheses, wherever they can matter.
pub struct Parenthesise;

fn parentheses(span: Span) -> token::Paren {
    token::Paren(Span::call_site().located_at(span))
}

impl VisitMut for Parenthesise {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::Group(group) = expr else { return };
        let is_one_operand = match &*group.expr {
            Expr::Lit(literal) => !quote!(#literal).to_string().starts_with('-'),
            Expr::Path(_) | Expr::Group(_) | Expr::Paren(_) | Expr::Tuple(_) | Expr::Array(_) => {
                true
            }
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Index(_) | Expr::Macro(_) => true,
            // Bare, its braces would be called unnecessary.
            Expr::Block(block) => !matches!(block.block.stmts[..], [Stmt::Expr(_, None)]),
            // As a statement, one of these needs no `;` after it.
            Expr::If(_) | Expr::Match(_) | Expr::Unsafe(_) => true,
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => true,
            _ => false,
        };
        if !is_one_operand {
            let inner = std::mem::replace(&mut group.expr, Box::new(Expr::PLACEHOLDER));
            let (attrs, paren_token) =
                (std::mem::take(&mut group.attrs), parentheses(group.group_token.span));
            *expr = Expr::Paren(ExprParen { attrs, paren_token, expr: inner });
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let last = block.stmts.len().saturating_sub(1);
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            match stmt {
                Stmt::Expr(Expr::Group(group), semi_token)
                    if index < last || semi_token.is_some() =>
                {
                    match &mut *group.expr {
                        // Without its delimiters, it is free to declare variables.
                        Expr::Macro(ExprMacro { attrs, mac }) => {
                            let attrs = [&group.attrs[..], attrs].concat();
                            *stmt = Stmt::Macro(StmtMacro {
                                attrs,
                                mac: mac.clone(),
                                semi_token: *semi_token,
                            });
                        }
                        Expr::Block(inner) => self.visit_expr_block_mut(inner),
                        _ => self.visit_stmt_mut(stmt),
                    }
                }
                _ => self.visit_stmt_mut(stmt),
            }
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Group(group) = ty {
            if matches!(*group.elem, Type::TraitObject(_) | Type::ImplTrait(_)) {
                let paren_token = parentheses(group.group_token.span);
                *ty = Type::Paren(TypeParen {
                    attrs: Vec::new(),
                    paren_token,
                    elem: group.elem.clone(),
                });
            }
        }
    }

    fn visit_generic_argument_mut(&mut self, argument: &mut GenericArgument) {
        if !matches!(argument, GenericArgument::Const(_)) {
            visit_mut::visit_generic_argument_mut(self, argument);
        }
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

/// Spells out the fragments that syn would misread: a statement without its `;`, and `a | b` in a
/// pattern.
pub fn spell_out(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let respell = |(at, token): (usize, &TokenTree)| {
        let around = Around { tokens: &tokens, at };
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                spell_fragment(group, &around)
            }
            TokenTree::Group(group) if !is_macro_input(&around) => {
                regroup(group, group.delimiter(), spell_out(group.stream()))
            }
            _ => quote!(#token),
        }
    };
    tokens.iter().enumerate().map(respell).collect()
}

fn spell_fragment(fragment: &Group, around: &Around) -> TokenStream {
    let inner = spell_out(fragment.stream());
    let tokens: Vec<_> = inner.clone().into_iter().collect();
    let token = |at| Around { tokens: &tokens, at };
    if token(0).is_word(0, "let") {
        let is_ended = around.is_punct(1, ';') || token(tokens.len() - 1).is_punct(0, ';');
        return if is_ended { inner } else { quote!(#inner;) };
    }
    let is_followed = !matches!(around.get(1), None | Some(TokenTree::Punct(_)));
    if is_block_like(&tokens) && is_followed && !around.is_word(1, "as") {
        let is_statement = around.get(-1).is_none() || around.is_punct(-1, ';');
        return if is_statement { quote!(#inner;) } else { inner };
    }
    let binds_tighter = around.is_punct(-1, '@') || around.is_punct(-1, '&');
    let has_alternatives = (1..tokens.len()).any(|at| token(at).is_punct(0, '|'));
    let delimiter =
        if binds_tighter && has_alternatives { Delimiter::Parenthesis } else { Delimiter::None };
    regroup(fragment, delimiter, inner)
}

fn is_block_like(tokens: &[TokenTree]) -> bool {
    let is_block = |last: &Group| last.delimiter() == Delimiter::Brace;
    match tokens {
        [TokenTree::Group(last)] => is_block(last),
        [TokenTree::Ident(first), TokenTree::Group(last)] if first == "unsafe" => is_block(last),
        [TokenTree::Ident(first), .., TokenTree::Group(last)] => {
            is_block(last)
                && ["if", "match", "loop", "while", "for"].iter().any(|word| first == word)
        }
        _ => false,
    }
}

/// Left untouched, a macro's input keeps its fragments whole.
fn is_macro_input(around: &Around) -> bool {
    const BEFORE_NEGATION: [&str; 5] = ["if", "while", "match", "return", "in"];
    let has_name = matches!(around.get(-2), Some(TokenTree::Ident(_)))
        && !BEFORE_NEGATION.iter().any(|keyword| around.is_word(-2, keyword));
    around.is_punct(-1, '!') && has_name || around.is_word(-3, "macro_rules")
}

fn regroup(original: &Group, delimiter: Delimiter, tokens: TokenStream) -> TokenStream {
    let mut group = Group::new(delimiter, tokens);
    group.set_span(original.span());
    quote!(#group)
}
