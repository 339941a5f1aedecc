//! Puts what the analysis says about a recursion into words: a remark for each call, and a verdict.

mod remarks;
mod verdict;

pub use remarks::{Remark, Weight};
pub use verdict::Verdict;

use crate::accumulator::Accumulated;
use crate::recursion::Recursion;
use remarks::has_obstacle;

pub struct Assessment<'a> {
    pub verdict: Verdict,
    pub remarks: Vec<Remark>,
    /// Whether every sign of recursion seems to be a call of a namesake.
    pub is_only_namesakes: bool,
    pub accumulated: Option<Accumulated<'a>>,
}

impl<'a> Assessment<'a> {
    pub fn of(recursion: &Recursion<'a>) -> Self {
        let remarks = remarks::on(recursion);
        let is_only_namesakes = remarks.iter().all(|remark| remark.weight == Weight::Namesake);
        let has = |weight| remarks.iter().any(|remark| remark.weight == weight);
        let may_jump = has(Weight::Jump) || has(Weight::Doubt) || is_only_namesakes;
        let is_loop = |helper: &Recursion| !has_obstacle(&remarks::on(helper));
        let accumulated = has(Weight::Obstacle).then(|| Accumulated::new(recursion)).flatten();
        let accumulated = accumulated.filter(|accumulated| is_loop(&accumulated.helper));
        let verdict = if accumulated.is_some() {
            Verdict::NeedsAccumulator
        } else if has(Weight::Obstacle) || !may_jump {
            Verdict::NotTailRecursive
        } else if recursion.annotation.is_some() {
            Verdict::HasAttribute
        } else if has(Weight::Doubt) || has(Weight::Namesake) {
            Verdict::DependsOnType
        } else {
            Verdict::Ready
        };
        Assessment { verdict, remarks, is_only_namesakes, accumulated }
    }

    /// The first of the weightiest remarks, about `function` if one is. A plain jump needs none.
    pub fn reason(&self, function: usize) -> Option<&Remark> {
        let telling = self.remarks.iter().filter(|remark| remark.weight > Weight::Jump);
        telling.rev().max_by_key(|remark| (remark.weight, remark.function == function))
    }
}
