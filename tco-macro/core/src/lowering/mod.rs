//! Rewrites the functions that the analysis has passed. Nothing here can fail.
//!
//! [`frame`] plans where each parameter is kept, `jump` replaces the tail calls, `member`
//! puts the loop around one body and `cycle` joins several. `checks` adds the questions that
//! only the compiler can answer.

mod additions;
mod agreement;
mod arguments;
mod checks;
mod cycle;
pub mod edits;
pub mod frame;
mod jump;
mod layout;
mod member;
#[cfg(feature = "readable")]
pub mod readable;
mod relend;
mod signature;
mod state;
mod tokens;
mod translation;

pub use additions::Additions;
pub use agreement::refusals;

use crate::analysis::macros::Input;
use crate::analysis::{Analysis, Role, Spelling};
use crate::model::{Group, Home, is_tailrec};
use crate::options::Options;
use crate::syntax::NodeId;
use frame::{Frame, Planner};
use member::Member;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use std::collections::HashMap;
use syn::{Block, Expr, Stmt};

pub(crate) struct Lowering<'a> {
    group: &'a Group<'a>,
    analysis: &'a Analysis,
    /// The path of `tco_macro::__private`.
    support: TokenStream,
    options: &'a Options,
}

/// The parts of a function that are edited, taken out so that the rest can be shared.
pub struct Source {
    pub block: Block,
    pub macros: HashMap<NodeId, Input>,
}

/// A function's new body, and how its signature has to bind the arguments for that body.
struct Rewritten {
    function: usize,
    body: TokenStream,
    frame: Frame,
}

impl Source {
    pub fn take(group: &mut Group, analysis: &mut Analysis, function: usize) -> Self {
        let block = &mut *group.functions[function].block;
        Source {
            block: Block {
                brace_token: block.brace_token,
                stmts: std::mem::take(&mut block.stmts),
            },
            macros: std::mem::take(&mut analysis.bodies[function].macros),
        }
    }
}

impl Lowering<'_> {
    pub fn apply(group: &mut Group, analysis: &mut Analysis, options: &Options) -> Additions {
        let units = units(group, analysis);
        let mut take = |function: &usize| Source::take(group, analysis, *function);
        let sources: Vec<Vec<_>> =
            units.iter().map(|members| members.iter().map(&mut take).collect()).collect();

        let krate = options.krate();
        let lowering = Lowering { group, analysis, support: quote!(#krate::__private), options };
        let (mut rewritten, mut additions) = (Vec::new(), Additions::default());
        for (members, mut sources) in units.iter().zip(sources) {
            match members[..] {
                [function] => {
                    rewritten.push(lowering.alone(function, sources.remove(0), &mut additions))
                }
                _ => rewritten.extend(lowering.cycle(members, sources, &mut additions)),
            }
        }

        for member in units.iter().filter(|members| members.len() > 1).flatten() {
            group.functions[*member]
                .attrs
                .iter_mut()
                .for_each(|attr| *attr = additions::divided(attr));
        }
        for Rewritten { function, body, frame } in rewritten {
            let function = &mut group.functions[function];
            additions.changes_signatures |= function.has_pattern_params();
            signature::rebind(function, &frame);
            function.block.stmts = vec![Stmt::Expr(Expr::Verbatim(body), None)];
        }
        additions
    }

    /// A function that jumps only to itself, if at all.
    fn alone(&self, function: usize, source: Source, additions: &mut Additions) -> Rewritten {
        let planner = Planner::new(self.group, self.analysis, function);
        let frame = Frame::alone(self.group, &planner);
        let trap = checks::Trap::new(self, &[function]);
        let body = trap.around(Member::new(self, &planner, &frame, &trap, None).lower(source));
        additions.items.extend(trap.sibling.clone());
        let bare =
            self.analysis.calls(function, Role::Jump).find(|call| call.spelling == Spelling::Bare);
        if let (Home::Free, Some(call)) = (&self.group.home, bare) {
            // In an `impl`, where the bare name is another function, this does not build.
            let span = tokens::at(call.extent.first);
            additions.items.extend(quote_spanned!(span=> const _: () = ();));
        }
        Rewritten { function, body, frame }
    }
}

/// The sets of functions that are rewritten together: the loops, and then each other function
/// that has a call to check.
fn units(group: &Group, analysis: &Analysis) -> Vec<Vec<usize>> {
    let has = |function: usize, role| analysis.calls(function, role).next().is_some();
    let checked = (0..group.functions.len())
        .filter(|function| has(*function, Role::LookAlike) && !has(*function, Role::Jump));
    let has_own_attribute = |members: &Vec<usize>| {
        members.len() == 1 && group.functions[members[0]].attrs.iter().any(is_tailrec)
    };
    let units = analysis.loops.iter().cloned().chain(checked.map(|function| vec![function]));
    units.filter(|members| !has_own_attribute(members)).collect()
}
