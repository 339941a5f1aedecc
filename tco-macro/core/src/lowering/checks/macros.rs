//! Makes sure that a macro leaves nothing in the frame, by using it where it could not.

use super::Checks;
use crate::analysis::{Origin, ValueId};
use crate::diagnostic::Fault;
use crate::lowering::tokens::{dead, label, local};
use crate::options::Destructors;
use crate::syntax::NodeId;
use proc_macro2::Ident;
use quote::quote;

impl Checks<'_> {
    /// Confines the statement macros that the analysis relies on, wherever the jumps are.
    pub(super) fn confine_statements(&mut self) {
        let (body, planner) = (self.body, &self.member.planner);
        if planner.destructors == Destructors::DropEarly || planner.jumps.is_empty() {
            return;
        }
        body.suspect_statements.iter().for_each(|declared| self.confine_statement(*declared));
        body.standard_statements.iter().for_each(|(stmt, name)| self.confine(*stmt, name));
    }

    pub(super) fn confine_statement(&mut self, declared: ValueId) {
        if let Origin::MacroStatement(stmt, name) = &self.body[declared].origin {
            self.confine(*stmt, name);
        }
    }

    /// As an expression, a macro cannot declare anything.
    fn confine(&mut self, stmt: NodeId, name: &Ident) {
        // Only this lint can carry our advice beside the compiler's own error.
        let advice = Fault::statement_macro_advice(name);
        let lint = quote!(#[deny(semicolon_in_expressions_from_macros, reason = #advice)]);
        self.edits.confined.insert(stmt, lint);
    }

    /// Lets the borrow checker show that the `let` extends no temporary of the macro.
    pub(super) fn confine_initialiser(&mut self, mac: NodeId, stmt: NodeId) {
        let (support, borrows) = (self.support, local("confined"));
        let (kept, may_break) = (borrows.clone(), self.body.escaping.contains(&mac));
        let confine = move |mac: &syn::Macro| {
            // A second way out keeps the call reachable after a macro that returns.
            let exit = label("exit");
            let escape = dead(quote!(break #exit #support::any();));
            let value = if may_break { quote!(#mac) } else { quote!(#exit: { #escape; (#mac) }) };
            quote!(#support::confine(#value, &mut #kept))
        };
        self.edits.invocations.insert(mac, Box::new(confine));
        self.edits.before.insert(stmt, quote!(let mut #borrows = ::core::marker::PhantomData;));
        self.edits
            .after
            .entry(stmt)
            .or_default()
            .extend(quote!(if false { #support::borrows_of((#borrows,)); }));
    }
}
