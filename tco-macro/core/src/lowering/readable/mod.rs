//! The loop as a person would write it, for `cargo tailrec explain`.
//!
//! It has none of the compile-time checks, so it takes on trust that each jump reaches the
//! function that it names, and that no destructor is pending there.
//!
//! `round` turns a body into one round of a loop, which `alone` or `cycle` puts around it.

mod alone;
mod cycle;
mod names;
mod results;
mod round;
mod tidy;
mod variables;

pub use super::jump::call_in;
pub use names::Names;
pub use results::{for_each_branch, for_each_result, return_results};

use super::frame::Planner;
use super::{Source, relend};
use crate::analysis::{Analysis, Role};
use crate::model::Group;
use crate::syntax::{mentions_punct, mentions_word};
use proc_macro2::Span;
use syn::{ImplItemFn, ItemEnum, Lifetime};

/// What goes with the rewritten functions of a group.
#[derive(Default)]
pub struct Readable {
    /// The state of each cycle.
    pub states: Vec<ItemEnum>,
    /// The function that holds the loop of each cycle.
    pub shared: Vec<ImplItemFn>,
    /// Whether a jump has the lifetime cast, which only the attribute proves sound.
    pub has_cast: bool,
}

/// Rewrites the functions of each loop in place. `file` is the text that they are part of.
///
/// It fails only on code that syn reads but cannot write back, which the compiler refuses too.
pub fn rewrite(group: &mut Group, analysis: &mut Analysis, file: &str) -> syn::Result<Readable> {
    let names = Names::of(&group.functions, file);
    let mut readable = Readable::default();
    for mut members in analysis.loops.clone() {
        if members.iter().all(|member| analysis.calls(*member, Role::Jump).next().is_none()) {
            continue;
        }
        members.sort_unstable();
        let mut sources: Vec<_> =
            members.iter().map(|member| Source::take(group, analysis, *member)).collect();
        let writer = Writer {
            group,
            members: &members,
            planners: members.iter().map(|member| Planner::new(group, analysis, *member)).collect(),
            label: label(&sources, &names),
            names: &names,
        };
        readable.has_cast |= writer.planners.iter().any(|planner| writer.needs_cast(planner));
        let functions = match members[..] {
            [_] => vec![writer.alone(sources.remove(0))],
            _ => writer.cycle(sources, analysis, &mut readable)?,
        };
        for (member, code) in members.iter().zip(functions) {
            let (old, new) = (&mut group.functions[*member], syn::parse2::<ImplItemFn>(code)?);
            (*old.sig, *old.block) = (new.sig, new.block);
        }
    }
    Ok(readable)
}

/// Writes one loop.
struct Writer<'a> {
    group: &'a Group<'a>,
    members: &'a [usize],
    /// One for each member.
    planners: Vec<Planner<'a>>,
    label: Option<Lifetime>,
    names: &'a Names<'a>,
}

impl Writer<'_> {
    fn needs_cast(&self, member: &Planner) -> bool {
        relend::is_needed(self.group, member, self.macro_needs_self())
    }

    fn macro_needs_self(&self) -> bool {
        self.planners.iter().any(|planner| planner.body.self_in_macro.is_some())
    }
}

/// A label for the loop, if a bare `continue` could be in another loop or in a labelled block.
fn label(sources: &[Source], names: &Names) -> Option<Lifetime> {
    let is_in_the_way = |Source { block, .. }: &Source| {
        ["loop", "while", "for"].iter().any(|word| mentions_word(block, word))
            || mentions_punct(block, '\'')
    };
    let label = || Lifetime { apostrophe: Span::call_site(), ident: names.variable("again") };
    sources.iter().any(is_in_the_way).then(label)
}
