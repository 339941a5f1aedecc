//! Keeps the meaning of what a `macro_rules!` has put into the item.
//!
//! A `$e:expr` arrives in invisible delimiters, which the compiler ignores in what we return.
//! `$e * 2` would then be `1 + 2 * 2`.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprParen, GenericArgument, Type, TypeParen, token};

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
            // As a statement, one of these needs no `;` after it.
            Expr::Block(_) | Expr::If(_) | Expr::Match(_) | Expr::Unsafe(_) => true,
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

/// Spells out the fragments that syn would misread: a `let` statement, and `a | b` in a pattern.
pub fn spell_out(tokens: TokenStream) -> TokenStream {
    let is_punct = |token: Option<&TokenTree>, wanted| matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted);
    let tokens: Vec<_> = tokens.into_iter().collect();
    let respell = |(at, token): (usize, &TokenTree)| {
        let before = |back: usize| tokens.get(at.checked_sub(back)?);
        let is_named = |back| matches!(before(back), Some(TokenTree::Ident(word)) if !["if", "while", "match", "return", "in"].iter().any(|keyword| word == keyword));
        let is_macro_input = is_punct(before(1), '!') && is_named(2)
            || is_punct(before(2), '!')
                && is_named(1)
                && matches!(before(3), Some(TokenTree::Ident(word)) if word == "macro_rules");
        let TokenTree::Group(group) = token else { return quote!(#token) };
        if is_macro_input && group.delimiter() != Delimiter::None {
            return quote!(#token);
        }
        let inner = spell_out(group.stream());
        let mut delimiter = group.delimiter();
        if delimiter == Delimiter::None {
            if matches!(inner.clone().into_iter().next(), Some(TokenTree::Ident(word)) if word == "let")
            {
                let is_ended = is_punct(tokens.get(at + 1), ';')
                    || is_punct(inner.clone().into_iter().last().as_ref(), ';');
                return if is_ended { inner } else { quote!(#inner;) };
            }
            let follows_binding = is_punct(before(1), '@') || is_punct(before(1), '&');
            if follows_binding
                && inner.clone().into_iter().skip(1).any(|token| is_punct(Some(&token), '|'))
            {
                delimiter = Delimiter::Parenthesis;
            }
        }
        let mut respelled = Group::new(delimiter, inner);
        respelled.set_span(group.span());
        quote!(#respelled)
    };
    tokens.iter().enumerate().map(respell).collect()
}
