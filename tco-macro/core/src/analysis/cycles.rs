//! Decides which functions share a loop, and so what each call has to be.

use super::graph::{components, post_order};
use super::{Body, Call, Certainty, Origin, Position, Remains, Spelling};
use crate::diagnostic::{Diagnostic, Fault, Obstacle};
use crate::model::{Function, Group, Home};
use crate::options::Destructors;
use crate::syntax::{Extent, map_words, text_without_lifetimes};
use quote::ToTokens;
use std::rc::Rc;
use syn::{Ident, ReturnType};

pub struct Analysis {
    /// One for each function of the group.
    pub bodies: Vec<Body>,
    /// The functions of each loop, ordered so that as many jumps as may be lead forwards.
    pub loops: Vec<Vec<usize>>,
    /// For each function, the role of each of its calls.
    pub roles: Vec<Vec<Role>>,
    /// For each function, those that it may be in a cycle with, itself included.
    pub cycles: Vec<Rc<[usize]>>,
    pub destructors: Destructors,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It leaves the cycle, or is marked with `on_stack!`.
    Ordinary,
    /// A jump, if it reaches the function that it seems to.
    Jump,
    /// It is recursion, and cannot be a jump.
    Refused,
    /// It cannot be a jump, so the types have to show that it calls something else.
    LookAlike,
}

impl Analysis {
    pub(super) fn new(group: &Group, bodies: Vec<Body>, destructors: Destructors) -> Self {
        let connect = |keep: &dyn Fn(usize, &Call) -> bool| {
            let edges = bodies.iter().enumerate().flat_map(|(caller, body)| {
                let calls = body.calls.iter().filter(move |call| {
                    !matches!(call.position, Position::OnStack) && keep(caller, call)
                });
                calls.map(move |call| (caller, call.callee))
            });
            if bodies.len() == 1 { vec![0] } else { components(bodies.len(), edges) }
        };
        // A look-alike must not pull a function with another result type into a loop.
        let result = |function: usize| result_of(group, &group.functions[function]);
        let may_jump = |caller: usize, call: &Call| {
            call.tail().is_some()
                && (call.certainty == Certainty::Sure
                    || caller == call.callee
                    || result(caller) == result(call.callee))
        };
        let looped = connect(&may_jump);
        let is_jump = |caller: usize, call: &Call| {
            may_jump(caller, call) && looped[caller] == looped[call.callee]
        };
        let surely =
            connect(&|caller, call| call.certainty == Certainty::Sure || is_jump(caller, call));
        let possibly = connect(&|_, _| true);

        let role = |caller: usize, call: &Call| match (&call.position, call.certainty) {
            (Position::OnStack, _) => Role::Ordinary,
            _ if is_jump(caller, call) => Role::Jump,
            (Position::Blocked(_), Certainty::Sure) if surely[caller] == surely[call.callee] => {
                Role::Refused
            }
            (_, Certainty::ByType) if possibly[caller] == possibly[call.callee] => Role::LookAlike,
            _ => Role::Ordinary,
        };
        let roles: Vec<Vec<_>> = bodies
            .iter()
            .enumerate()
            .map(|(caller, body)| body.calls.iter().map(|call| role(caller, call)).collect())
            .collect();
        Analysis {
            loops: order_loops(&bodies, &roles, &looped),
            cycles: members_by_component(&possibly),
            bodies,
            roles,
            destructors,
        }
    }

    /// The calls of a function that have `role`.
    pub fn calls(&self, function: usize, role: Role) -> impl Iterator<Item = &Call> {
        let calls = self.bodies[function].calls.iter().zip(&self.roles[function]);
        calls.filter(move |(_, own)| **own == role).map(|(call, _)| call)
    }

    pub fn is_recursive(&self) -> bool {
        self.roles.iter().flatten().any(|role| *role != Role::Ordinary)
    }

    /// What the syntax alone shows to be wrong.
    pub fn diagnostics(&self, group: &Group) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for caller in 0..self.bodies.len() {
            let refused = self
                .calls(caller, Role::Refused)
                .map(|call| (call, vec![(call.obstacle(), call.extent)]));
            // The types cannot tell another instance from another function, so a path that shows
            // other generic arguments is taken at its word.
            let is_other_instance = |call: &Call| {
                let mut obstacles = call.tail().into_iter().flat_map(|tail| &tail.obstacles);
                call.spelling != Spelling::Method
                    && obstacles.any(|(obstacle, _)| matches!(obstacle, Obstacle::OtherGenerics))
            };
            let sure_jumps = self
                .calls(caller, Role::Jump)
                .filter(|call| call.certainty == Certainty::Sure || is_other_instance(call));
            for (call, obstacles) in
                refused.chain(sure_jumps.map(|call| (call, self.obstacles(caller, call))))
            {
                found.extend(
                    obstacles
                        .into_iter()
                        .map(|(obstacle, extent)| self.fault(group, call, obstacle).at(extent)),
                );
            }
        }
        found
    }

    /// Why a tail call cannot be a jump, whatever the types are.
    pub fn obstacles(&self, caller: usize, call: &Call) -> Vec<(Obstacle, Extent)> {
        let Some(tail) = call.tail() else { return Vec::new() };
        let mut obstacles = tail.obstacles.clone();
        let pending = tail.pending.iter().map(|(id, _)| &self.bodies[caller][*id]);
        let mut hidden = pending.filter(|value| matches!(value.origin, Origin::InsideMacro(_)));
        if let (Some(value), Destructors::Reject) = (hidden.next(), self.destructors) {
            obstacles.push((value.destructor(&Remains::All), value.span.into()));
        }
        obstacles
    }

    pub fn fault(&self, group: &Group, call: &Call, obstacle: Obstacle) -> Fault {
        let name = |function: &usize| group.functions[*function].name.clone();
        let cycle = match &self.cycles[call.callee][..] {
            [_] => None,
            members => Some(crate::diagnostic::name_cycle(members.iter().map(name))),
        };
        Fault::Call { callee: name(&call.callee), cycle, obstacle }
    }
}

/// The text of a result type, the same for `Self` and its name.
fn result_of(group: &Group, function: &Function) -> String {
    let ReturnType::Type(_, ty) = &function.sig.output else { return "()".to_owned() };
    let is_own = |word: &Ident| matches!(&group.home, Home::Impl(block) if block.self_name.as_ref() == Some(word));
    let rename =
        |word: Ident, _| if is_own(&word) { Ident::new("Self", word.span()) } else { word };
    text_without_lifetimes(&map_words(ty.to_token_stream(), &rename))
}

fn members_by_component(component: &[usize]) -> Vec<Rc<[usize]>> {
    let mut members = vec![Vec::new(); component.len()];
    for (function, root) in component.iter().enumerate() {
        members[*root].push(function);
    }
    let members: Vec<Rc<[usize]>> = members.into_iter().map(Rc::from).collect();
    component.iter().map(|root| members[*root].clone()).collect()
}

/// Each loop starts at the member that most jumps lead to.
fn order_loops(bodies: &[Body], roles: &[Vec<Role>], component: &[usize]) -> Vec<Vec<usize>> {
    let targets = |(body, roles): (&Body, &Vec<Role>)| {
        let jumps = body.calls.iter().zip(roles).filter(|(_, role)| **role == Role::Jump);
        jumps.map(|(call, _)| call.callee).collect()
    };
    let successors: Vec<Vec<usize>> = bodies.iter().zip(roles).map(targets).collect();
    let mut arrivals = vec![0; bodies.len()];
    for (caller, callees) in successors.iter().enumerate() {
        callees
            .iter()
            .filter(|callee| **callee != caller)
            .for_each(|callee| arrivals[*callee] += 1);
    }
    let mut heads: Vec<Option<usize>> = vec![None; bodies.len()];
    for function in (0..bodies.len()).filter(|function| !successors[*function].is_empty()) {
        let head = &mut heads[component[function]];
        if head.is_none_or(|head| arrivals[head] < arrivals[function]) {
            *head = Some(function);
        }
    }
    let mut seen = vec![false; bodies.len()];
    let members = |head| post_order(&successors, head, &mut seen).into_iter().rev().collect();
    heads.into_iter().flatten().map(members).collect()
}
