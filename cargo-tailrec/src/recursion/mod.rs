//! Finds the functions of a file that call themselves, alone or in a cycle.

mod declarations;
mod namesakes;
mod prefilter;
mod receivers;
mod scope;

pub use scope::Place;

use crate::source::Source;
use declarations::Declarations;
use proc_macro2::LineColumn;
use scope::{Declared, Scope};
use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use syn::ImplItemFn;
use tco_macro_core::analysis::{Analysis, Call, analyse, components};
use tco_macro_core::model::{Function, Group};
use tco_macro_core::options::Destructors;

/// One function that calls itself, or several that call each other.
#[derive(Clone)]
pub struct Recursion<'a> {
    pub place: Place<'a>,
    /// The option of the `#[tailrec]` that covers all of it, if one does.
    pub attribute: Option<Destructors>,
    pub functions: Vec<ImplItemFn>,
    /// The ends of the calls that seem to reach something else with the name of a member.
    namesakes: HashSet<LineColumn>,
}

/// Whether a call that seems to reach a namesake counts as recursion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namesakes {
    Skip,
    Include,
}

/// In the order of the file.
pub fn find(source: &Source, namesakes: Namesakes) -> Vec<Recursion<'_>> {
    let scopes = scope::scopes(&source.file);
    let declarations = LazyCell::new(|| Declarations::of(&source.file, &scopes));
    let mut found = Vec::new();
    for scope in &scopes {
        for suspects in prefilter::suspects(scope, &source.text) {
            found.extend(among(&suspects, scope, &declarations, &source.text, namesakes));
        }
    }
    found.sort_by_key(|recursion| recursion.functions[0].sig.fn_token.span.start());
    found
}

/// The name of every function with a body, in the order of the file.
pub fn function_names(source: &Source) -> Vec<String> {
    let mut names = BTreeMap::new();
    for Scope { place, functions, .. } in scope::scopes(&source.file) {
        let entry = |Declared { sig, .. }| (sig.fn_token.span.start(), place.name_of(sig));
        names.extend(functions.into_iter().map(entry));
    }
    names.into_values().collect()
}

fn among<'a>(
    suspects: &[Declared],
    scope: &Scope<'a>,
    declarations: &Declarations,
    text: &str,
    namesakes: Namesakes,
) -> Vec<Recursion<'a>> {
    let recursion = |members: &[usize], namesakes| {
        let own = match members {
            [function] => scope::attribute(suspects[*function].attrs),
            _ => None,
        };
        Recursion {
            place: scope.place,
            attribute: own.or(scope.attribute),
            functions: members.iter().map(|member| suspects[*member].to_item()).collect(),
            namesakes,
        }
    };
    let mut all = recursion(&Vec::from_iter(0..suspects.len()), HashSet::new());
    let (group, analysis) = all.analyse();
    let (mut edges, mut unlikely) = (Vec::new(), HashSet::new());
    for (caller, body) in analysis.bodies.iter().enumerate() {
        let judge = namesakes::Judge::new(scope.place, &group, caller, body, declarations, text);
        for call in &body.calls {
            let is_namesake = judge.is_namesake(call);
            unlikely.extend(is_namesake.then(|| end_of(call)));
            if !is_namesake || namesakes == Namesakes::Include {
                edges.push((caller, call.callee));
            }
        }
    }
    let found = cycles(suspects.len(), &edges);
    found.iter().map(|members| recursion(members, unlikely.clone())).collect()
}

/// The sets of nodes that each reach all of their set, themselves included.
fn cycles(nodes: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let component = components(nodes, edges.iter().copied());
    let inner = edges.iter().filter(|(from, to)| component[*from] == component[*to]);
    let mut members: BTreeMap<_, _> =
        inner.map(|(from, _)| (component[*from], Vec::new())).collect();
    for (node, id) in component.iter().enumerate() {
        members.entry(*id).and_modify(|members| members.push(node));
    }
    members.into_values().collect()
}

/// Where a call ends, which tells it from the others in every copy of its function.
pub fn end_of(call: &Call) -> LineColumn {
    call.extent.last.end()
}

impl Recursion<'_> {
    /// What the attribute would find, if these were the only functions under it.
    pub fn analyse(&mut self) -> (Group<'_>, Analysis) {
        let functions = self.functions.iter_mut().map(Function::of_method).collect();
        let mut group = Group::new(self.place.home(), functions);
        let analysis = analyse(&mut group, self.attribute.unwrap_or_default());
        (group, analysis)
    }

    /// Another function in the same place.
    pub fn with_function(&self, function: ImplItemFn) -> Self {
        Recursion { functions: vec![function], namesakes: HashSet::new(), ..*self }
    }

    pub fn names(&self) -> Vec<String> {
        self.functions.iter().map(|function| self.place.name_of(&function.sig)).collect()
    }

    pub fn is_cycle(&self) -> bool {
        self.functions.len() > 1
    }

    pub fn is_namesake(&self, call: &Call) -> bool {
        self.namesakes.contains(&end_of(call))
    }
}
