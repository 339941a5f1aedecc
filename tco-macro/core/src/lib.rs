//! The analysis and lowering behind `#[tailrec]` and `cargo tailrec`. Not a stable API.
//!
//! Data flows one way: [`model`] to [`analysis`], and from there to [`diagnostic`]s or to
//! [`lowering`].

pub mod analysis;
pub mod diagnostic;
mod fragments;
mod item;
pub mod lowering;
pub mod model;
pub mod nesting;
pub mod options;
mod staging;
pub mod syntax;

use item::Annotated;
use options::Options;
use proc_macro2::{Span, TokenStream};

/// Expands `#[tailrec(options)] item`.
pub fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let options: Options = syn::parse2(options)?;
    let survey = nesting::survey(item.clone())?;
    let mut annotated = if survey.has_fragments {
        let mut annotated = Annotated::parse(fragments::spell_out(item.clone()))?;
        annotated.visit(&mut fragments::Parenthesise);
        annotated
    } else {
        Annotated::parse(item.clone())?
    };
    if let Some(next_round) = staging::postpone(&mut annotated, &options, &survey)? {
        return Ok(next_round);
    }
    annotated.lower(&options, item)
}

/// What the user is told if the macro panics.
pub fn bug() -> syn::Error {
    let message =
        "`#[tailrec]` failed on this item because of a bug in tco-macro; please report it";
    syn::Error::new(Span::call_site(), message)
}
