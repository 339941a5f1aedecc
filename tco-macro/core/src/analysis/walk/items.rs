//! Items declared in the body: they can shadow a name, or call the function from outside its frame.

use super::*;
use crate::model::{Home, whole_binding};
use crate::syntax::{is_capitalised, name_of};
use quote::ToTokens;
use syn::{Block, ForeignItem, Ident, ImplItem, Item, Stmt, UseTree};

/// The path of a `use` up to its last segment.
#[derive(Clone, Copy)]
struct Prefix<'i> {
    first: &'i Ident,
    last: &'i Ident,
}

impl Walker<'_> {
    /// An item is in scope in its whole block, also before its declaration.
    pub(super) fn declare_items(&mut self, block: &Block) {
        let mut has_items = false;
        for stmt in &block.stmts {
            if matches!(stmt, Stmt::Macro(statement) if self.known(&statement.mac).is_none()) {
                self.names.declare_unseen(Unseen::Unlikely);
            }
            let Stmt::Item(item) = stmt else { continue };
            has_items = true;
            let declared = self.names.count();
            match item {
                Item::Fn(function) => self.names.declare_item(&function.sig.ident),
                Item::Const(constant) => self.names.declare_item(&constant.ident),
                Item::Static(constant) => self.names.declare_item(&constant.ident),
                Item::Struct(declared) => self.names.declare_item(&declared.ident),
                Item::Enum(declared) => self.names.declare_item(&declared.ident),
                Item::Type(declared) => self.names.declare_item(&declared.ident),
                Item::Use(import) => self.declare_imports(&import.tree, None),
                Item::ForeignMod(foreign) => {
                    for item in &foreign.items {
                        if let ForeignItem::Fn(function) = item {
                            self.names.declare_item(&function.sig.ident);
                        }
                    }
                }
                _ => {}
            }
            // An item under `#[cfg]` may or may not be there, as one from a glob import.
            let hides = |name: &String| {
                self.group.find(name).is_some() || !self.names.variables(name).is_empty()
            };
            if self.names.since(declared).iter().any(hides)
                && !matches!(item, Item::Fn(_))
                && mentions_word(item, "cfg")
            {
                self.names.forget_after(declared);
                self.names.declare_unseen(Unseen::Glob);
            }
        }
        if has_items {
            self.item_scopes.push(NodeId::of(block));
        }
    }

    fn declare_imports(&mut self, tree: &UseTree, prefix: Option<Prefix>) {
        let is_foreign = prefix
            .is_some_and(|prefix| ["std", "core", "alloc"].iter().any(|root| prefix.first == root));
        match tree {
            UseTree::Path(step) => {
                let first = prefix.map_or(&step.ident, |prefix| prefix.first);
                self.declare_imports(&step.tree, Some(Prefix { first, last: &step.ident }));
            }
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.declare_imports(tree, prefix))
            }
            // It may import this very function, which only the types can tell.
            UseTree::Name(leaf)
                if !is_foreign && self.group.find(&name_of(&leaf.ident)).is_some() =>
            {
                self.names.declare_unseen(Unseen::Glob)
            }
            UseTree::Name(leaf) => self.names.declare_item(&leaf.ident),
            UseTree::Rename(leaf) => {
                if !is_foreign {
                    self.search(leaf.ident.to_token_stream(), &Obstacle::UsedAsValue);
                }
                self.names.declare_item(&leaf.rename);
            }
            UseTree::Glob(_) if prefix.is_some_and(|prefix| is_capitalised(prefix.last)) => {
                self.names.declare_unseen(Unseen::Unlikely)
            }
            UseTree::Glob(_) => self.names.declare_unseen(Unseen::Glob),
        }
    }

    pub(super) fn item(&mut self, item: &Item) {
        let is_namesake = |item: &ImplItem| match item {
            ImplItem::Fn(method) => self.group.find(&name_of(&method.sig.ident)).is_some(),
            _ => false,
        };
        let tokens = match item {
            Item::Macro(definition) => {
                self.search(
                    definition.mac.tokens.clone(),
                    &Obstacle::Macro(last_ident(&definition.mac.path).clone()),
                );
                self.local_macros.push(definition.mac.tokens.clone());
                if let Some(name) = definition
                    .ident
                    .as_ref()
                    .filter(|name| self.group.find(&name_of(name)).is_none())
                {
                    self.names.declare_item(name);
                }
                return;
            }
            Item::Impl(block)
                if matches!(self.group.home, Home::Impl(_))
                    && block.items.iter().any(is_namesake) =>
            {
                return;
            }
            Item::Fn(function) => {
                self.open(ScopeKind::Variables);
                for input in &function.sig.inputs {
                    if let FnArg::Typed(typed) = input {
                        whole_binding(&typed.pat)
                            .into_iter()
                            .for_each(|binding| self.names.declare_item(&binding.ident));
                    }
                }
                self.search(function.block.to_token_stream(), &Obstacle::NestedItem);
                return self.close();
            }
            Item::Impl(_) | Item::Const(_) | Item::Static(_) | Item::Mod(_) | Item::Trait(_) => {
                item.to_token_stream()
            }
            _ => return,
        };
        self.search(tokens, &Obstacle::NestedItem);
    }
}
