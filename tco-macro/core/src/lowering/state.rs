//! The types in the enum that says which member of a cycle runs next, and with what.
//!
//! They are its generic arguments, so that they are written where `Self`, generics and elided
//! lifetimes mean something.

use super::translation::Translated;
use crate::model::Function;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct StateGenerics {
    pub parameters: Vec<Ident>,
    pub arguments: Vec<TokenStream>,
    /// By a type's text, and how often the same member has had that type before.
    declared: HashMap<(String, usize), Ident>,
}

impl StateGenerics {
    /// The fields of the variant that carries a member's arguments at `positions`.
    pub fn fields(
        &mut self,
        function: &Function,
        translated: &Translated,
        positions: impl Iterator<Item = usize>,
    ) -> Vec<TokenStream> {
        let mut repeats = HashMap::<String, usize>::new();
        let field = |position: usize| {
            let ty = &translated.types[position];
            if function.params[position].kind.is_scalar() {
                return ty.clone();
            }
            let text = ty.to_string().replace(' ', "").replace("<'_>", "").replace("'_,", "");
            // Two parameters of one member may differ in their elided lifetimes.
            let repeat = repeats.entry(text.clone()).and_modify(|count| *count += 1).or_default();
            let declare = || {
                let parameter = format_ident!("T{}", self.parameters.len());
                self.parameters.push(parameter.clone());
                self.arguments.push(ty.clone());
                parameter
            };
            self.declared.entry((text, *repeat)).or_insert_with(declare).to_token_stream()
        };
        positions.map(field).collect()
    }
}
