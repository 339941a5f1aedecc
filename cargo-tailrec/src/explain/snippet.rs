//! Shows the source in the compiler's style, with a label on each call.

use crate::assessment::{Assessment, Verdict, Weight};
use crate::recursion::{Place, Recursion};
use crate::terminal::{is_hazard, printable, wrap};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::collections::HashSet;
use std::ops::Range;
use tco_macro_core::syntax::Extent;

/// A longer function is shown only around its labels.
const MAX_LINES_SHOWN_WHOLE: usize = 20;
const HELP_COLUMNS: usize = 80;

pub fn render(recursion: &Recursion, assessment: &Assessment) -> String {
    let source = recursion.source;
    let mut snippet = Snippet::source(&source.text).path(printable(&source.name));
    for function in &recursion.functions {
        let (first, last) = (function.sig.fn_token.span, function.block.brace_token.span.close());
        let is_short = last.start().line - first.start().line < MAX_LINES_SHOWN_WHOLE;
        let shown = Extent { first, last: if is_short { last } else { first } };
        snippet = snippet
            .annotations(lines(&source.text, shown).map(|line| AnnotationKind::Visible.span(line)));
    }
    // One operator can wait for two calls.
    let mut shown = HashSet::new();
    for remark in &assessment.remarks {
        let related = remark.related.iter().filter(|(at, label)| shown.insert((bytes(*at), label)));
        snippet = snippet
            .annotation(AnnotationKind::Primary.span(bytes(remark.extent)).label(&remark.label))
            .annotations(
                related.map(|(at, label)| AnnotationKind::Context.span(bytes(*at)).label(label)),
            );
    }

    let verdict = assessment.verdict;
    let names: Vec<_> = recursion.names().iter().map(|name| format!("`{name}`")).collect();
    let subject =
        if recursion.is_cycle() { "the cycle of " } else { "" }.to_owned() + &names.join(", ");
    let help = help(recursion, assessment)
        .into_iter()
        .map(|text| Level::HELP.message(wrap(&text, HELP_COLUMNS).join("\n")));
    let title = Level::INFO.with_name(verdict.phrase()).primary_title(subject);
    let report = [title.element(snippet).elements(help)];
    let rendered = Renderer::styled().info(verdict.style()).render(&report);
    // The renderer replaces the ASCII controls of the source, so any escape left is a colour.
    rendered.replace(|character: char| is_hazard(character) && character != '\x1b', "\u{fffd}")
        + "\n"
}

fn bytes(extent: Extent) -> Range<usize> {
    extent.first.byte_range().start..extent.last.byte_range().end
}

/// An empty range at the end of each line of an extent.
fn lines(text: &str, extent: Extent) -> impl Iterator<Item = Range<usize>> {
    let Range { start, end } = bytes(extent);
    let breaks = text[start..end].match_indices('\n').map(move |(at, _)| start + at);
    breaks.chain([end]).map(|at| at..at)
}

fn help(recursion: &Recursion, assessment: &Assessment) -> Vec<String> {
    let weightiest = assessment.remarks.iter().map(|remark| remark.weight).max();
    let telling = assessment.remarks.iter().filter(|remark| Some(remark.weight) == weightiest);
    let mut seen = HashSet::new();
    let mut help: Vec<_> = telling
        .filter_map(|remark| remark.help.clone())
        .filter(|text| seen.insert(text.clone()))
        .collect();
    match assessment.verdict {
        Verdict::Ready => help.push(placement(recursion).to_owned()),
        Verdict::DependsOnType if !assessment.is_only_namesakes => {
            help.insert(
                0,
                format!("{}: the build fails if the types disagree", placement(recursion)),
            );
        }
        Verdict::NotTailRecursive if weightiest < Some(Weight::Obstacle) => {
            help.push("`on_stack!` leaves no recursive call to become a jump".to_owned());
        }
        _ => {}
    }
    help
}

fn placement(recursion: &Recursion) -> &'static str {
    match recursion.place {
        // Only there can the attribute see which trait it is in.
        place if place.is_trait_impl() => "put `#[tailrec]` on the `impl` block",
        _ if !recursion.is_cycle() => "put `#[tailrec]` on the function",
        Place::Impl(_) => "put `#[tailrec]` on the `impl` block",
        Place::Module | Place::Body => "put `#[tailrec]` on an inline `mod` around these functions",
        Place::Trait(_) => "move these methods to an `impl` block, and put `#[tailrec]` on it",
    }
}
