//! Reads the `#[tailrec]` that an item already has.

use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};
use tco_macro_core::options::{Destructors, Options};
use tco_macro_core::syntax::last_ident;

#[derive(Clone)]
pub struct Annotation {
    pub target: Target,
    /// What its options say, or what is wrong with them.
    pub destructors: syn::Result<Destructors>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Function,
    /// A `mod` or an `impl`.
    Block,
}

impl Annotation {
    pub fn among(attrs: &[Attribute], target: Target) -> Option<Self> {
        let destructors = attrs.iter().find_map(|attr| options_in(&attr.meta))?;
        Some(Annotation { target, destructors: destructors.map(|options| options.destructors) })
    }

    pub fn is_spelled_by(attr: &Attribute) -> bool {
        options_in(&attr.meta).is_some()
    }
}

/// `None` unless this is `#[tailrec]`, or a `#[cfg_attr]` that can be.
fn options_in(meta: &Meta) -> Option<syn::Result<Options>> {
    let name = last_ident(meta.path());
    match meta {
        Meta::List(list) if name == "tailrec" => Some(list.parse_args()),
        Meta::List(list) if name == "cfg_attr" => {
            let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            parts.ok()?.iter().skip(1).find_map(options_in)
        }
        _ => (name == "tailrec").then(|| Ok(Options::default())),
    }
}
