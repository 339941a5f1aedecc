//! The item under the attribute: parses it, has each of its groups lowered, and puts it together.

use crate::analysis::{analyse, crossings};
use crate::diagnostic::{Diagnostic, Fault};
use crate::lowering::{Additions, Lowering};
use crate::model::Group;
use crate::options::Options;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Error, ImplItemFn, Item, ItemImpl, ItemMod, Result};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "an expansion has only one")]
pub enum Annotated {
    /// Any function with a body parses as a method.
    Function(ImplItemFn),
    Impl(ItemImpl),
    Module(ItemMod),
}

/// What lowering the groups of one item has found.
#[derive(Default)]
struct Outcome {
    diagnostics: Vec<Diagnostic>,
    is_recursive: bool,
    changes_signatures: bool,
}

impl Annotated {
    pub fn parse(item: TokenStream) -> Result<Self> {
        const KEYWORDS: [&str; 7] = ["fn", "impl", "mod", "struct", "enum", "trait", "union"];
        let tokens: Vec<_> = item.clone().into_iter().collect();
        let has_body = match tokens.last() {
            // Without delimiters, it is a macro's `$body:block`, or its whole `$item:item`.
            Some(TokenTree::Group(body))
                if body.delimiter() == Delimiter::None && tokens.len() == 1 =>
            {
                return Self::parse(body.stream());
            }
            Some(TokenTree::Group(body)) => {
                matches!(body.delimiter(), Delimiter::Brace | Delimiter::None)
            }
            _ => false,
        };
        let keyword = |token: &TokenTree| match token {
            TokenTree::Ident(word) => KEYWORDS.into_iter().find(|keyword| word == keyword),
            _ => None,
        };
        match tokens.iter().find_map(keyword).filter(|_| has_body) {
            Some("fn") => syn::parse2(item).map(Annotated::Function),
            Some("impl") => syn::parse2(item).map(Annotated::Impl),
            Some("mod") => syn::parse2(item).map(Annotated::Module),
            _ => Err(Fault::NotAFunction.at(Span::call_site()).into()),
        }
    }

    pub fn attrs(&mut self) -> &mut Vec<Attribute> {
        match self {
            Annotated::Function(function) => &mut function.attrs,
            Annotated::Impl(block) => &mut block.attrs,
            Annotated::Module(module) => &mut module.attrs,
        }
    }

    pub fn visit(&mut self, visitor: &mut impl VisitMut) {
        match self {
            Annotated::Function(function) => visitor.visit_impl_item_fn_mut(function),
            Annotated::Impl(block) => visitor.visit_item_impl_mut(block),
            Annotated::Module(module) => visitor.visit_item_mod_mut(module),
        }
    }

    pub fn lower(mut self, options: &Options, original: TokenStream) -> Result<TokenStream> {
        let mut outcome = Outcome::default();
        let (lowered, siblings) = match &mut self {
            Annotated::Function(function) => {
                let additions = outcome.lower(Group::of_function(function), options);
                (function.to_token_stream(), additions.items)
            }
            Annotated::Impl(block) => (outcome.lower_impl(block, options), TokenStream::new()),
            Annotated::Module(module) => {
                if let Some((_, items)) = &mut module.content {
                    outcome.lower_items(items, options);
                }
                (module.to_token_stream(), TokenStream::new())
            }
        };
        if !outcome.is_recursive && !options.pruned && outcome.diagnostics.is_empty() {
            outcome.diagnostics.push(match &self {
                Annotated::Function(function) => {
                    let name = &function.sig.ident;
                    Fault::NoSelfCall { function: crate::syntax::name_of(name) }.at(name.span())
                }
                _ => Fault::NoCycle.at(Span::call_site()),
            });
        }
        let errors = outcome.diagnostics.into_iter().map(Error::from);
        let combine = |mut all: Error, next| {
            all.combine(next);
            all
        };
        match errors.reduce(combine) {
            Some(errors) => Err(errors),
            // rustdoc shows the patterns of parameters, so it gets them as they were written.
            None if outcome.changes_signatures => {
                Ok(quote!(#[cfg(not(doc))] #lowered #[cfg(doc)] #original #siblings))
            }
            None => Ok(quote!(#lowered #siblings)),
        }
    }
}

impl Outcome {
    fn lower(&mut self, mut group: Group, options: &Options) -> Additions {
        let mut analysis = analyse(&mut group, options.destructors);
        let mut diagnostics = analysis.diagnostics(&group);
        if diagnostics.is_empty() {
            diagnostics = crate::lowering::refusals(&group, &analysis);
        }
        self.is_recursive |= analysis.is_recursive();
        if !diagnostics.is_empty() {
            self.diagnostics.extend(diagnostics);
            return Additions::default();
        }
        let additions = Lowering::apply(&mut group, &mut analysis, options);
        self.changes_signatures |= additions.changes_signatures;
        additions
    }

    fn lower_impl(&mut self, block: &mut ItemImpl, options: &Options) -> TokenStream {
        self.lower(Group::of_impl(block), options).attach_to(block)
    }

    fn lower_items(&mut self, items: &mut Vec<Item>, options: &Options) {
        self.diagnostics.extend(crossings(items));
        let additions = self.lower(Group::of_module(items), options);
        for item in items.iter_mut() {
            if let Item::Impl(block) = item {
                *item = Item::Verbatim(self.lower_impl(block, options));
            }
        }
        items.push(Item::Verbatim(additions.into_items()));
    }
}

impl ToTokens for Annotated {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Annotated::Function(function) => function.to_tokens(tokens),
            Annotated::Impl(block) => block.to_tokens(tokens),
            Annotated::Module(module) => module.to_tokens(tokens),
        }
    }
}
