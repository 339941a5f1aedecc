//! What a recursion comes to, in a word.

use anstyle::{AnsiColor, Style};
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Verdict {
    HasAttribute,
    Ready,
    DependsOnType,
    NeedsAccumulator,
    NotTailRecursive,
}

impl Verdict {
    pub fn phrase(self) -> &'static str {
        match self {
            Verdict::HasAttribute => "has the attribute",
            Verdict::Ready => "ready for the attribute",
            Verdict::DependsOnType => "depends on a type",
            Verdict::NeedsAccumulator => "needs an accumulator",
            Verdict::NotTailRecursive => "not tail recursive",
        }
    }

    pub fn style(self) -> Style {
        let colour = match self {
            Verdict::HasAttribute | Verdict::Ready => AnsiColor::BrightGreen,
            Verdict::DependsOnType => AnsiColor::BrightCyan,
            Verdict::NeedsAccumulator => AnsiColor::BrightYellow,
            Verdict::NotTailRecursive => AnsiColor::BrightRed,
        };
        colour.on_default().bold()
    }
}
