//! The counts of a run, and a program for each find.

use crate::case::{Case, Variant};
use crate::options::Options;
use crate::verdict::{Judgement, Severity, Verdict};
use std::fmt;

pub struct Report {
    pub(crate) options: Options,
    pub(crate) cases: Vec<Case>,
    pub(crate) judgements: Vec<Judgement>,
}

pub struct Find {
    pub verdict: Verdict,
    pub file_name: String,
    /// A stand-alone program, under a comment that says what went wrong.
    pub program: String,
}

impl Report {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.judgements.iter().filter(|judgement| judgement.verdict == verdict).count()
    }

    pub fn pending(&self) -> usize {
        self.judgements.iter().filter(|judgement| judgement.pending).count()
    }

    pub fn finds(&self) -> impl Iterator<Item = Find> {
        (0..self.cases.len())
            .filter(|&index| self.judgements[index].verdict.severity() > Severity::Fine)
            .map(|index| self.find(index))
    }

    fn find(&self, index: usize) -> Find {
        let Options { family, edition, seed, check, .. } = self.options;
        let Judgement { verdict, evidence, .. } = &self.judgements[index];
        let label = verdict.label();
        let heading = format!("{label}, edition {edition}\n{evidence}");
        let comment = heading.lines().fold(String::new(), |text, line| text + "// " + line + "\n");
        Find {
            verdict: *verdict,
            file_name: format!("{label}-{family}-{edition}-{seed}-{index}.rs").replace(' ', "-"),
            program: comment + &self.cases[index].stand_alone(Variant::Tailrec(check)),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Options { family, edition, seed, .. } = self.options;
        writeln!(f, "{family}, edition {edition}, seed {seed}")?;
        let totals = [("functions", self.cases.len()), ("pending destructor", self.pending())];
        let verdicts = Verdict::ALL.map(|verdict| (verdict.label(), self.count(verdict)));
        for (label, count) in totals.into_iter().chain(verdicts) {
            writeln!(f, "{count:>8}  {label}")?;
        }
        Ok(())
    }
}
