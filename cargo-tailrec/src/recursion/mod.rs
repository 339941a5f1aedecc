//! Finds the functions of a file that call themselves, alone or in a cycle.

mod annotation;
mod conditions;
mod declarations;
mod namesakes;
mod prefilter;
mod receivers;
mod scope;

pub use annotation::Annotation;
pub use scope::Place;

use crate::source::Source;
use annotation::Target;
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
    pub source: &'a Source,
    pub place: Place<'a>,
    /// The `#[tailrec]` that covers all of it, if one does.
    pub annotation: Option<Annotation>,
    pub functions: Vec<ImplItemFn>,
    /// Whether `#[cfg]` changes what is passed, so that `functions` may lack an alternative.
    pub has_conditional_arguments: bool,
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
        for build in conditions::builds(&scope.functions) {
            for suspects in prefilter::suspects(&build.functions, &source.text) {
                let search = Search { source, scope, declarations: &declarations, namesakes };
                let all = search.among(&suspects).into_iter();
                found.extend(all.filter(|recursion| build.is_first_with(&recursion.functions)));
            }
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

struct Search<'a, 's> {
    source: &'a Source,
    scope: &'s Scope<'a>,
    declarations: &'s Declarations<'s>,
    namesakes: Namesakes,
}

impl<'a> Search<'a, '_> {
    fn among(&self, suspects: &[Declared]) -> Vec<Recursion<'a>> {
        let (place, text) = (self.scope.place, &self.source.text);
        let mut all = self.gather(suspects);
        let functions = all.functions.iter_mut().map(Function::of_method).collect();
        let mut group = Group::new(place.home(), functions);
        let analysis = analyse(&mut group, Destructors::default());
        let (mut edges, mut namesakes) = (Vec::new(), HashSet::new());
        for (caller, body) in analysis.bodies.iter().enumerate() {
            let judge = namesakes::Judge::new(place, &group, caller, body, self.declarations, text);
            // The attribute is its author's word that one of the tail calls is a self-call.
            let is_vouched_for = suspects[caller].attrs.iter().any(Annotation::is_spelled_by)
                && body.calls.iter().all(|call| call.callee != caller || judge.is_namesake(call));
            for call in &body.calls {
                let may_be_meant = is_vouched_for && call.callee == caller && call.tail().is_some();
                let is_namesake = !may_be_meant && judge.is_namesake(call);
                namesakes.extend(is_namesake.then(|| end_of(call)));
                if !is_namesake || self.namesakes == Namesakes::Include {
                    edges.push((caller, call.callee));
                }
            }
        }
        let recursion = |members: Vec<usize>| {
            let members: Vec<_> = members.into_iter().map(|member| suspects[member]).collect();
            Recursion { namesakes: namesakes.clone(), ..self.gather(&members) }
        };
        cycles(suspects.len(), &edges).into_iter().map(recursion).collect()
    }

    fn gather(&self, members: &[Declared]) -> Recursion<'a> {
        let own = match members {
            [function] => Annotation::among(function.attrs, Target::Function),
            _ => None,
        };
        let mut functions: Vec<_> = members.iter().map(|member| member.to_item()).collect();
        let mentions_cfg = |member: &Declared| member.text(&self.source.text).contains("cfg");
        let has_conditional_arguments =
            members.iter().any(mentions_cfg) && conditions::merge_alternatives(&mut functions);
        Recursion {
            source: self.source,
            place: self.scope.place,
            annotation: own.or_else(|| self.scope.annotation.clone()),
            functions,
            has_conditional_arguments,
            namesakes: HashSet::new(),
        }
    }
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
        let destructors = self.destructors();
        let functions = self.functions.iter_mut().map(Function::of_method).collect();
        let mut group = Group::new(self.place.home(), functions);
        let analysis = analyse(&mut group, destructors);
        (group, analysis)
    }

    pub fn destructors(&self) -> Destructors {
        let chosen = self.annotation.as_ref().and_then(|it| it.destructors.as_ref().ok());
        chosen.copied().unwrap_or_default()
    }

    /// Another function in the same place.
    pub fn with_function(&self, function: ImplItemFn) -> Self {
        let annotation = self.annotation.clone();
        Recursion { functions: vec![function], annotation, namesakes: HashSet::new(), ..*self }
    }

    pub fn names(&self) -> Vec<String> {
        self.functions.iter().map(|function| self.place.name_of(&function.sig)).collect()
    }

    pub fn is_cycle(&self) -> bool {
        self.functions.len() > 1
    }

    /// Whether its `#[tailrec]` is, or has to be, on the block around it.
    pub fn is_under_block(&self) -> bool {
        self.is_cycle() || self.annotation.as_ref().is_some_and(|it| it.target == Target::Block)
    }

    pub fn is_namesake(&self, call: &Call) -> bool {
        self.namesakes.contains(&end_of(call))
    }
}
