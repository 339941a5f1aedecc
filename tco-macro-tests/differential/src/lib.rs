//! Differential tests for `#[tailrec]`.
//!
//! Each generated function is built with and without the attribute, and driven down every path.
//! The original's log tells whether a destructor was pending, so the compiler is the judge of both
//! the verdict and the behaviour. Nothing here knows how the attribute works.

mod batch;
mod case;
mod compiler;
mod family;
mod log;
mod options;
mod ownership;
mod report;
mod template;
mod verdict;

pub use compiler::Compiler;
pub use family::Family;
pub use options::{Check, Edition, Options, Runner};
pub use report::{Find, Report};
pub use verdict::{Severity, Verdict};

use anyhow::Result;
use batch::Batch;
use case::{Case, Variant};
use fastrand::Rng;
use verdict::{Judgement, judge};

const CASES_PER_CRATE: usize = 200;

/// The same options always give the same functions, and a longer run begins with a shorter one's.
pub fn run(compiler: &Compiler, options: Options) -> Result<Report> {
    let mut rng = Rng::with_seed(options.seed);
    let cases: Vec<_> =
        (0..options.functions).map(|_| options.family.generate(&mut rng.fork())).collect();
    let mut judgements = Vec::new();
    for batch in cases.chunks(CASES_PER_CRATE) {
        judgements.extend(judge_batch(compiler, batch, options)?);
    }
    Ok(Report { options, cases, judgements })
}

fn judge_batch(compiler: &Compiler, cases: &[Case], options: Options) -> Result<Vec<Judgement>> {
    let batch = Batch { compiler, cases, edition: options.edition };
    let originals = batch.outcomes(Variant::Original, Runner::Native)?;
    let tailrecs = batch.outcomes(Variant::Tailrec(options.check), options.runner)?;
    let outcomes = cases.iter().zip(originals).zip(tailrecs);
    Ok(outcomes
        .map(|((case, original), tailrec)| judge(case.contract, &original, &tailrec))
        .collect())
}
