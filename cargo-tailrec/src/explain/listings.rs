//! Shows the code that a recursion could become: its loop, and its accumulator version.

use super::code;
use crate::accumulator::{Accumulated, Unsure};
use crate::assessment::{Assessment, Remark, Verdict, Weight};
use crate::recursion::{Annotation, Place, Recursion};
use crate::terminal::{BOLD, wrap};
use anstyle::AnsiColor;
use syn::{Attribute, ImplItemFn, Item, ItemEnum, parse_quote};
use tco_macro_core::analysis::{Analysis, Certainty, Role, Spelling};
use tco_macro_core::lowering::readable::{self, Readable};
use tco_macro_core::model::{Group, Passing};
use tco_macro_core::options::Destructors;
use tco_macro_core::syntax::name_of;

const NOTE_COLUMNS: usize = 96;
const CAST: &str = "It may need the lifetime cast: the borrow checker accepts some `&mut` walks \
    only as recursion. The attribute proves the cast sound. By hand, try without it first.";
const OUTSIDE_TRAIT: &str = "The last method goes in an inherent `impl` block or, if the type is \
    from another crate, in a trait of your own.";

/// Code under a heading. The heading and the notes are comments, so that all of it can be pasted.
#[derive(Default)]
struct Listing {
    heading: String,
    notes: Vec<String>,
    states: Vec<ItemEnum>,
    functions: Vec<ImplItemFn>,
}

pub fn render(recursion: &Recursion, assessment: &Assessment) -> Vec<String> {
    let listings = match &assessment.accumulated {
        _ if assessment.verdict == Verdict::NotTailRecursive => Vec::new(),
        _ if assessment.is_only_namesakes => Vec::new(),
        _ if recursion.has_conditional_arguments => {
            vec![Listing::withheld("`#[cfg]` changes the parameters or the arguments")]
        }
        Some(accumulated) => with_accumulator(accumulated),
        None => vec![as_loop(recursion, assessment)],
    };
    listings.into_iter().map(Listing::render).collect()
}

fn as_loop(recursion: &Recursion, assessment: &Assessment) -> Listing {
    let mut copy = recursion.clone();
    let (mut group, mut analysis) = copy.analyse();
    for (body, roles) in analysis.bodies.iter().zip(&mut analysis.roles) {
        let namesakes =
            body.calls.iter().zip(roles).filter(|(call, _)| recursion.is_namesake(call));
        namesakes.for_each(|(_, role)| *role = Role::Ordinary);
    }
    let mut notes: Vec<_> = assessment.remarks.iter().filter_map(doubt).collect();
    notes.dedup();
    notes.extend(other_receivers(&group, &analysis).map(str::to_owned));

    let Readable { states, shared, has_cast } =
        match readable::rewrite(&mut group, &mut analysis, &recursion.source.text) {
            Ok(readable) => readable,
            Err(error) => return Listing::withheld(&format!("this is not valid Rust ({error})")),
        };
    notes.extend(has_cast.then(|| CAST.to_owned()));
    if !states.is_empty() && recursion.place.owner().is_some() {
        notes.push("The enum goes outside the block.".to_owned());
    }
    let functions = copy.functions.into_iter().map(without_docs_or_annotation).collect();
    let mut listing = Listing { heading: "As a loop:".to_owned(), notes, states, functions };
    shared.into_iter().for_each(|function| listing.add_helper(function, recursion.place));
    listing.notes.dedup();
    listing
}

fn doubt(remark: &Remark) -> Option<String> {
    let what = match remark.weight {
        Weight::Doubt => format!("a {}", remark.label),
        Weight::Namesake => "taken to call a namesake".to_owned(),
        _ => return None,
    };
    Some(format!("It depends on a type: line {} is {what}.", remark.line()))
}

/// What a loop assumes of the receivers that method lookup would have adjusted.
fn other_receivers(group: &Group, analysis: &Analysis) -> Option<&'static str> {
    let call = (0..group.functions.len())
        .flat_map(|function| analysis.calls(function, Role::Jump))
        .find(|call| call.certainty == Certainty::ByType && call.spelling == Spelling::Method)?;
    Some(match group.functions[call.callee].params[0].passing {
        Passing::Value => "Each receiver is taken to have the type of `self`: a `Box` needs a `*`.",
        _ => "Each receiver is taken to coerce to the type of `self`.",
    })
}

fn with_accumulator(Accumulated { helper, operation, start }: &Accumulated) -> Vec<Listing> {
    let start = match start {
        Ok(start) => start,
        Err(Unsure::Type) => {
            let cause =
                format!("it depends on whether `{operation}` can be regrouped for this type");
            return vec![Listing::withheld(&cause)];
        }
        Err(Unsure::Return(name)) => {
            let cause = format!("the `return` in `{name}!` would leave the accumulator out");
            return vec![Listing::withheld(&cause)];
        }
    };
    let mut accumulated = Listing {
        heading: format!("With an accumulator, which does each `{operation}` before the call:"),
        notes: start.assumptions.iter().map(|it| format!("It assumes that {it}.")).collect(),
        states: Vec::new(),
        functions: vec![without_docs_or_annotation(start.entry.clone())],
    };
    let mut annotated = helper.functions[0].clone();
    annotated.attrs.push(match helper.destructors() {
        Destructors::Reject => parse_quote!(#[tailrec]),
        Destructors::DropEarly => parse_quote!(#[tailrec(drop_early)]),
    });
    accumulated.add_helper(annotated, helper.place);

    let mut looped = as_loop(helper, &Assessment::of(helper));
    if let Some(mut function) = looped.functions.pop() {
        let (from, to) = (name_of(&function.sig.ident), name_of(&start.entry.sig.ident));
        looped.notes.iter_mut().for_each(|note| *note = note.replace(&from, &to));
        start.absorb(&mut function);
        looped.functions.push(without_docs_or_annotation(function));
    }
    vec![accumulated, looped]
}

fn without_docs_or_annotation(mut function: ImplItemFn) -> ImplItemFn {
    let stays = |attr: &Attribute| !attr.path().is_ident("doc") && !Annotation::is_spelled_by(attr);
    function.attrs.retain(stays);
    function
}

impl Listing {
    fn withheld(cause: &str) -> Self {
        Listing { heading: format!("No rewrite is shown: {cause}."), ..Listing::default() }
    }

    /// Adds a function that the source does not have, and so a trait would not allow.
    fn add_helper(&mut self, mut helper: ImplItemFn, place: Place) {
        if let (Place::Impl(block), Some(own_trait)) = (place, place.implemented_trait()) {
            self.notes.push(OUTSIDE_TRAIT.to_owned());
            code::qualify_associated_types(&mut helper, block, own_trait);
        }
        self.functions.push(helper);
    }

    fn render(self) -> String {
        let note = AnsiColor::BrightBlue.on_default();
        let mut text = format!("{BOLD}// {}{BOLD:#}\n", self.heading);
        for line in self.notes.iter().flat_map(|note| wrap(note, NOTE_COLUMNS)) {
            text += &format!("{note}// {line}{note:#}\n");
        }
        let states = self.states.into_iter().map(Item::Enum);
        let items = states.chain(self.functions.into_iter().map(code::as_item));
        text + &items.map(code::print).collect::<Vec<_>>().join("\n")
    }
}
