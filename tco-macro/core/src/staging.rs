//! Lets the compiler go first where it has yet to change the item: other attribute macros,
//! and `#[cfg]`. The item comes back to us in a later round.

use crate::diagnostic::Fault;
use crate::item::Annotated;
use crate::model::{is_tailrec, may_be_macro};
use crate::nesting::Survey;
use crate::options::Options;
use crate::syntax::{mentions_word, name_of, text_of};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    AttrStyle, Attribute, Block, Expr, ExprBlock, ImplItem, Item, Meta, Result, Stmt, Token,
};

/// Each condition takes a round, and the compiler allows 128 in all.
const MAX_CONDITIONS: usize = 64;

pub fn postpone(
    item: &mut Annotated,
    options: &Options,
    survey: &Survey,
) -> Result<Option<TokenStream>> {
    let is_other_macro = |attr: &Attribute| may_be_macro(attr) && !is_tailrec(attr);
    if !options.goes_last && item.attrs().iter().any(is_other_macro) {
        let options = Options { goes_last: true, ..options.clone() };
        return with_attribute(item, &options).map(Some);
    }
    if !survey.mentions_cfg {
        return Ok(None);
    }
    let mut conditions = Conditions::default();
    // The item's own conditions hold, or it would not be here. Some compilers leave them on it.
    let own = std::mem::take(item.attrs());
    item.visit(&mut conditions);
    *item.attrs() = own;
    if conditions.0.len() > MAX_CONDITIONS {
        return Err(Fault::TooManyConditions { limit: MAX_CONDITIONS }
            .at(Span::call_site())
            .into());
    }
    let Some((text, condition)) = conditions.0.pop() else { return Ok(None) };
    let assuming = |holds| {
        let mut item = item.clone();
        item.visit(&mut Assumption { condition: &text, holds });
        with_attribute(&mut item, &Options { pruned: options.pruned || !holds, ..options.clone() })
    };
    let (if_true, if_false) = (assuming(true)?, assuming(false)?);
    Ok(Some(quote!(#[cfg(#condition)] #if_true #[cfg(not(#condition))] #if_false)))
}

fn with_attribute(item: &mut Annotated, options: &Options) -> Result<TokenStream> {
    item.attrs().extend(Attribute::parse_outer.parse2(options.attribute())?);
    Ok(item.to_token_stream())
}

/// Without an attribute, the braces of `#[cfg(..)] { value }` would be called unnecessary.
fn always() -> Attribute {
    syn::parse_quote!(#[cfg(all())])
}

fn is_named(attr: &Attribute, name: &str) -> bool {
    attr.path().get_ident().is_some_and(|own| name_of(own) == name)
}

/// The condition of a `#[cfg]`, or of a `#[cfg_attr]` that gives an attribute which we read.
fn condition_of(attr: &Attribute) -> Option<TokenStream> {
    const READ: [&str; 6] = ["cfg", "r#cfg", "track_caller", "target_feature", "allow", "expect"];
    let tokens = attr.meta.require_list().ok()?.tokens.clone();
    let is_read =
        || is_named(attr, "cfg_attr") && READ.iter().any(|word| mentions_word(&tokens, word));
    (is_named(attr, "cfg") || is_read()).then(|| split_at_comma(tokens).0)
}

/// The attributes that a `#[cfg_attr]` gives. A `#[cfg]` gives none.
fn given_by(attr: &Attribute) -> Vec<Attribute> {
    let Meta::List(list) = &attr.meta else { return Vec::new() };
    let given = Punctuated::<Meta, Token![,]>::parse_terminated
        .parse2(split_at_comma(list.tokens.clone()).1);
    given.into_iter().flatten().map(|meta| Attribute { meta, ..attr.clone() }).collect()
}

fn split_at_comma(tokens: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = tokens.into_iter();
    let is_comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    (tokens.by_ref().take_while(|token| !is_comma(token)).collect(), tokens.collect())
}

/// The conditions that bear on the functions, each with its text, up to one too many.
#[derive(Default)]
struct Conditions(Vec<(String, TokenStream)>);

impl VisitMut for Conditions {
    fn visit_expr_block_mut(&mut self, block: &mut ExprBlock) {
        for attr in block.attrs.iter_mut().filter(|attr| text_of(attr) != text_of(&always())) {
            self.visit_attribute_mut(attr);
        }
        self.visit_block_mut(&mut block.block);
    }

    fn visit_attribute_mut(&mut self, attr: &mut Attribute) {
        let Some(condition) = condition_of(attr).filter(|_| self.0.len() <= MAX_CONDITIONS) else {
            return;
        };
        if is_named(attr, "cfg") {
            // Inside the braces it means the same, but would not be found on the node.
            attr.style = AttrStyle::Outer;
        }
        let text = text_of(&condition);
        if self.0.iter().all(|(seen, _)| *seen != text) {
            self.0.push((text, condition));
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if matches!(item, Item::Fn(_) | Item::Impl(_)) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
        if let ImplItem::Fn(method) = item {
            self.visit_impl_item_fn_mut(method);
        }
    }
}

/// Does what the compiler would do with one condition.
struct Assumption<'a> {
    condition: &'a str,
    holds: bool,
}

impl Assumption<'_> {
    fn is_about(&self, attr: &Attribute) -> bool {
        condition_of(attr).is_some_and(|condition| text_of(&condition) == self.condition)
    }

    /// syn has no one way to reach a node's attributes, so they are read from its tokens.
    fn keeps(&self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
        };
        self.holds
            || !leading
                .parse2(node.to_token_stream())
                .unwrap_or_default()
                .iter()
                .any(|attr| is_named(attr, "cfg") && self.is_about(attr))
    }

    fn prune<T: ToTokens, P>(&self, list: &mut Punctuated<T, P>) {
        *list = std::mem::take(list).into_pairs().filter(|pair| self.keeps(pair.value())).collect();
    }
}

impl VisitMut for Assumption<'_> {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        for attr in std::mem::take(attrs) {
            if !self.is_about(&attr) {
                attrs.push(attr);
            } else if self.holds {
                attrs.extend(given_by(&attr));
            }
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if matches!(item, Item::Fn(_) | Item::Impl(_)) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| items.retain(|item| self.keeps(item)));
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(|item| self.keeps(item));
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_signature_mut(&mut self, sig: &mut syn::Signature) {
        self.prune(&mut sig.inputs);
        visit_mut::visit_signature_mut(self, sig);
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        self.prune(&mut generics.params);
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_type_fn_ptr_mut(&mut self, pointer: &mut syn::TypeFnPtr) {
        self.prune(&mut pointer.inputs);
        visit_mut::visit_type_fn_ptr_mut(self, pointer);
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        let had_attrs =
            matches!(stmt, Stmt::Expr(Expr::Block(block), _) if !block.attrs.is_empty());
        visit_mut::visit_stmt_mut(self, stmt);
        if let (true, Stmt::Expr(Expr::Block(block), _)) = (had_attrs, stmt) {
            if block.attrs.is_empty() {
                block.attrs.push(always());
            }
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|stmt: &Stmt| self.keeps(stmt));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_pat_struct_mut(&mut self, pat: &mut syn::PatStruct) {
        self.prune(&mut pat.fields);
        visit_mut::visit_pat_struct_mut(self, pat);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(choice) => choice.arms.retain(|arm| self.keeps(arm)),
            Expr::Call(call) => self.prune(&mut call.args),
            Expr::MethodCall(call) => self.prune(&mut call.args),
            Expr::Array(array) => self.prune(&mut array.elems),
            Expr::Tuple(tuple) => self.prune(&mut tuple.elems),
            Expr::Struct(literal) => self.prune(&mut literal.fields),
            Expr::Closure(closure) => self.prune(&mut closure.inputs),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
