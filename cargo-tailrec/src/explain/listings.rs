//! Shows the code that a recursion could become: its loop, and its accumulator version.

use crate::accumulator::Accumulated;
use crate::assessment::{Assessment, Verdict, Weight};
use crate::recursion::Recursion;
use crate::terminal::{BOLD, printable};
use anstyle::AnsiColor;
use syn::{ImplItemFn, Item, parse_quote};
use tco_macro_core::analysis::{Certainty, Role, Spelling};
use tco_macro_core::lowering::readable;

const INHERENT: &str = "The last method goes in an inherent `impl` block.";

/// Code under a heading. The heading and the notes are comments, so that all of it can be pasted.
struct Listing {
    heading: String,
    notes: Vec<String>,
    items: Vec<Item>,
}

pub fn render(recursion: &Recursion, assessment: &Assessment) -> Vec<String> {
    let listings = match &assessment.accumulated {
        Some(accumulated) => with_accumulator(accumulated),
        None if assessment.verdict == Verdict::NotTailRecursive || assessment.is_only_namesakes => {
            Vec::new()
        }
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
    let has_other_receiver = (0..group.functions.len())
        .flat_map(|function| analysis.calls(function, Role::Jump))
        .any(|call| call.certainty == Certainty::ByType && call.spelling == Spelling::Method);
    let Some(mut looped) = readable::rewrite(&mut group, &mut analysis) else {
        return Listing::text(
            "There is no plain loop to show: a macro here needs the name `self`.",
        );
    };
    // The functions come first, in order, after the type of a cycle's state.
    let functions = looped.items.iter_mut().filter_map(|item| match item {
        Item::Fn(function) => Some(function),
        _ => None,
    });
    functions.zip(&recursion.functions).for_each(|(new, old)| new.vis = old.vis.clone());

    let doubts = assessment.remarks.iter().filter_map(|remark| {
        let line = remark.extent.first.start().line;
        match remark.weight {
            Weight::Doubt => {
                Some(format!("It depends on a type: line {line} is a {}.", remark.label))
            }
            Weight::Namesake => {
                Some(format!("It depends on a type: line {line} is taken to call a namesake."))
            }
            _ => None,
        }
    });
    let mut notes: Vec<_> = doubts.collect();
    notes.dedup();
    let notices = [
        (has_other_receiver, "Each receiver is taken to coerce to the type of `self`."),
        (
            looped.has_cast,
            "It may need the lifetime cast: the borrow checker accepts some `&mut` walks only as\n\
             recursion. The attribute proves the cast sound. By hand, try without it first.",
        ),
        (
            recursion.is_cycle() && recursion.place.owner().is_some(),
            "The enum goes outside the block.",
        ),
        (recursion.is_cycle() && recursion.place.is_trait_impl(), INHERENT),
    ];
    notes
        .extend(notices.iter().filter(|(applies, _)| *applies).map(|(_, text)| (*text).to_owned()));
    Listing { heading: "As a loop:".to_owned(), notes, items: looped.items }
}

fn with_accumulator(Accumulated { helper, operation, start }: &Accumulated) -> Vec<Listing> {
    let Some(start) = start else {
        return vec![Listing::text(&format!(
            "No rewrite is shown: it depends on whether `{operation}` can be regrouped for this type."
        ))];
    };
    let mut items = [&start.entry, &helper.functions[0]].map(bare);
    items[1].attrs.push(parse_quote!(#[tailrec]));
    let mut notes: Vec<_> = start
        .assumptions
        .iter()
        .map(|assumption| format!("It assumes that {assumption}."))
        .collect();
    if helper.place.is_trait_impl() {
        notes.push(INHERENT.to_owned());
    }
    let heading = format!("With an accumulator, which does each `{operation}` before the call:");
    let accumulated = Listing { heading, notes, items: items.map(Item::Fn).into() };

    let mut looped = as_loop(helper, &Assessment::of(helper));
    if let [Item::Fn(function)] = &mut looped.items[..] {
        start.absorb(function);
    }
    vec![accumulated, looped]
}

/// A function without its attributes and documentation.
fn bare(ImplItemFn { vis, sig, block, .. }: &ImplItemFn) -> syn::ItemFn {
    let mut function: syn::ItemFn = parse_quote!(#vis #sig {});
    *function.block = block.clone();
    function
}

impl Listing {
    fn text(heading: &str) -> Self {
        Listing { heading: heading.to_owned(), notes: Vec::new(), items: Vec::new() }
    }

    fn render(self) -> String {
        let note = AnsiColor::BrightBlue.on_default();
        let mut text = format!("{BOLD}// {}{BOLD:#}\n", self.heading);
        for line in self.notes.iter().flat_map(|note| note.lines()) {
            text += &format!("{note}// {line}{note:#}\n");
        }
        let print = |item: Item| {
            let mut file: syn::File = parse_quote!();
            file.items.push(item);
            printable(&prettyplease::unparse(&file))
        };
        text + &self.items.into_iter().map(print).collect::<Vec<_>>().join("\n")
    }
}
