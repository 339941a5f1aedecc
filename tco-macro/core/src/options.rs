//! The arguments of the attribute.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitStr, Path, Result, Token};

/// What happens to a value that is still alive at a tail call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destructors {
    #[default]
    Reject,
    DropEarly,
}

#[derive(Clone, Default)]
pub struct Options {
    pub destructors: Destructors,
    pub(crate) krate: Option<Path>,
    /// Set by `staging`: the item's other attribute macros have had their turn.
    pub(crate) goes_last: bool,
    /// Set by `staging`: `#[cfg]` removed code, which may have held the only self-call.
    pub(crate) pruned: bool,
}

impl Options {
    /// The path of the `tco-macro` crate.
    pub(crate) fn krate(&self) -> TokenStream {
        match &self.krate {
            Some(path) => path.to_token_stream(),
            None => quote!(::tco_macro),
        }
    }

    /// The attribute again, for an item that needs another round.
    pub(crate) fn attribute(&self) -> TokenStream {
        let krate = self.krate();
        let drop_early = (self.destructors == Destructors::DropEarly).then(|| quote!(drop_early,));
        let goes_last = self.goes_last.then(|| quote!(__goes_last,));
        let pruned = self.pruned.then(|| quote!(__pruned,));
        quote!(#[#krate::tailrec(#drop_early #goes_last #pruned crate = #krate)])
    }
}

const KNOWN: &str = "the options are `drop_early` and `crate = path`";

impl Parse for Options {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut options = Options::default();
        while !input.is_empty() {
            let name = Ident::parse_any(input).map_err(|error| {
                Error::new(error.span(), format!("expected an option; {KNOWN}"))
            })?;
            match name.to_string().as_str() {
                "drop_early" => options.destructors = Destructors::DropEarly,
                "crate" => options.krate = Some(crate_path(input, &name)?),
                "__goes_last" => options.goes_last = true,
                "__pruned" => options.pruned = true,
                other => {
                    let message = format!("unknown option `{other}`; {KNOWN}");
                    return Err(Error::new(name.span(), message));
                }
            }
            if !input.is_empty() && input.parse::<Token![,]>().is_err() {
                return Err(input.error(format!("expected `,` after `{name}`; {KNOWN}")));
            }
        }
        Ok(options)
    }
}

fn crate_path(input: ParseStream, name: &Ident) -> Result<Path> {
    if input.parse::<Token![=]>().is_err() || input.peek(LitStr) || input.is_empty() {
        let message = "`crate` takes a path without quotes, as in `crate = my_tco`";
        return Err(Error::new(name.span(), message));
    }
    Path::parse_mod_style(input)
}
