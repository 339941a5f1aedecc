//! The questions that a macro cannot answer, put to the compiler in code that never runs.
//!
//! A *handle* is a variable of type `Ty<_>`. A *tap* beside the user's code lets inference give it
//! the type of a value. The verdicts come in the *finale*, after the body, when all is inferred.

mod assumptions;
mod destructors;
mod handles;
mod identity;
mod instance;
mod look_alike;
mod lookup;
mod macros;
pub mod namesakes;
mod standard;
mod trap;
mod verdict;

pub use handles::own_handles;
pub use identity::Gate;
pub use lookup::{namesake_probes, reference_to};
pub use trap::Trap;

use super::edits::Edits;
use super::member::Member;
use super::tokens::dead;
use crate::analysis::{Body, Call, Certainty, Remains, Tail, ValueId};
use crate::diagnostic::{Fault, Obstacle};
use crate::model::{Function, Home, Impl, ImplKind};
use crate::syntax::NodeId;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The checks of one function, as they are collected.
pub(super) struct Checks<'a> {
    member: &'a Member<'a>,
    body: &'a Body,
    support: &'a TokenStream,
    pub edits: Edits<'a>,
    placed: Placed,
    handles: Vec<Ident>,
    labels: usize,
    of_value: HashMap<ValueId, Ident>,
    of_node: HashMap<NodeId, Ident>,
    judged: HashSet<(ValueId, Rc<Remains>)>,
    /// For each jump that depends on types, the handle of whether it is one.
    routes: Vec<Ident>,
    is_gated: bool,
}

/// The code that goes around the body.
#[derive(Default)]
pub(super) struct Placed {
    /// Before the first round, while the parameters are as the signature binds them.
    pub entry: TokenStream,
    /// Where the parameters of a round are in scope.
    pub in_frame: TokenStream,
    pub finale: TokenStream,
}

/// The code that goes around one jump.
pub(super) struct CheckedJump {
    pub before: TokenStream,
    /// Dead code about the receiver, for a method call that depends on types.
    pub lookup: TokenStream,
    /// Once the arguments are evaluated.
    pub after: TokenStream,
    pub gate: Gate,
    /// Whether `after` needs a variable that holds the callee.
    pub names_callee: bool,
}

impl<'a> Checks<'a> {
    pub fn new(member: &'a Member<'a>) -> Self {
        Checks {
            member,
            body: member.planner.body,
            support: &member.lowering.support,
            edits: Edits::default(),
            placed: Placed::default(),
            handles: Vec::new(),
            labels: 0,
            of_value: HashMap::new(),
            of_node: HashMap::new(),
            judged: HashSet::new(),
            routes: Vec::new(),
            is_gated: false,
        }
    }

    pub fn jump(&mut self, call: &Call, tail: &Tail) -> CheckedJump {
        let route = (call.certainty == Certainty::ByType).then(|| self.new_handle());
        self.routes.extend(route.clone());
        let mut checked = self.identity(call, tail, route.as_ref());
        self.loans(call, tail, route.as_ref());
        let derived = self.destructors(call, tail, route.as_ref());
        checked.after.extend(self.dead_and_unsafe(derived));
        checked
    }

    pub fn finish(mut self) -> (Edits<'a>, Placed) {
        self.require_a_self_call();
        self.prove_assumptions();
        let (support, handles) = (self.support, &self.handles);
        let Placed { entry, in_frame, finale } = self.placed;
        let entry = quote!(#(let #handles: #support::Ty<_>;)* #entry);
        (self.edits, Placed { entry, in_frame: dead(in_frame), finale })
    }

    /// Rejects what only a self-call makes wrong, and borrows that only the types show.
    fn loans(&mut self, call: &Call, tail: &Tail, route: Option<&Ident>) {
        let support = self.support;
        if let Some(route) = route {
            for (obstacle, extent) in
                self.member.lowering.analysis.obstacles(self.member.index, call)
            {
                let rejection =
                    self.reject_if(quote!(#route), &self.fault(call, obstacle), extent.first);
                self.placed.finale.extend(dead(rejection));
            }
        }
        for (loan, obstacle, extent) in &tail.doubts {
            let root = self.handle(loan.root);
            let parts = (1..=loan.fields.len()).map(|count| &loan.fields[..count]);
            let parts = parts
                .map(|fields| quote!(#support::type_of(&#root.place() #(.#fields)*).owns_target()));
            let conditions = parts.chain(route.map(|route| quote!(#route)));
            let in_frame = conditions.fold(
                quote!(#root.owns_target()),
                |all, next| quote!(#support::pair(#all, #next).both()),
            );
            let rejection =
                self.reject_if(in_frame, &self.fault(call, obstacle.clone()), extent.first);
            self.placed.finale.extend(self.dead_and_unsafe(rejection));
        }
    }

    fn callee(&self, call: &Call) -> &'a Function<'a> {
        &self.member.lowering.group.functions[call.callee]
    }

    fn impl_kind(&self) -> Option<&'a ImplKind> {
        match &self.member.lowering.group.home {
            Home::Impl(Impl { kind, .. }) => Some(kind),
            _ => None,
        }
    }

    fn fault(&self, call: &Call, obstacle: Obstacle) -> Fault {
        self.member.lowering.analysis.fault(self.member.lowering.group, call, obstacle)
    }

    /// Dead code that may repeat something that the user did in an `unsafe` block.
    fn dead_and_unsafe(&self, code: TokenStream) -> TokenStream {
        dead(if self.body.has_unsafe && !code.is_empty() { quote!(unsafe { #code }) } else { code })
    }
}
