//! Finds a `return` that a macro hides, where the rewrite cannot reach it.

use syn::visit::Visit;
use syn::{Ident, ImplItemFn};
use tco_macro_core::syntax::{last_ident, mentions_word};

/// A macro in the function with a `return` in its input, or in its definition in this file.
pub fn with_return(function: &ImplItemFn, file: &syn::File) -> Option<Ident> {
    let (mut used, mut all) = (Macros::default(), Macros::default());
    used.visit_block(&function.block);
    if !used.invocations.is_empty() {
        all.visit_file(file);
    }
    let returns = |mac: &&syn::Macro| {
        let own = all.definitions.iter().filter(|(name, _)| *name == last_ident(&mac.path));
        own.map(|(_, rules)| rules).chain([mac]).any(|it| mentions_word(&it.tokens, "return"))
    };
    used.invocations.into_iter().find(returns).map(|mac| last_ident(&mac.path).clone())
}

#[derive(Default)]
struct Macros<'a> {
    invocations: Vec<&'a syn::Macro>,
    definitions: Vec<(&'a Ident, &'a syn::Macro)>,
}

impl<'a> Visit<'a> for Macros<'a> {
    fn visit_macro(&mut self, mac: &'a syn::Macro) {
        self.invocations.push(mac);
    }

    fn visit_item_macro(&mut self, item: &'a syn::ItemMacro) {
        self.definitions.extend(item.ident.as_ref().map(|name| (name, &item.mac)));
    }
}
