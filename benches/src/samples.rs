//! Measures the variants of each subject, and checks that they agree.

use crate::table::{Table, ratio};
use crate::{Result, process, valgrind};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Metric {
    Instructions,
    Microseconds,
}

impl Metric {
    fn runs(self) -> usize {
        match self {
            // The first run pays for lazy set-up, and the second is counted.
            Metric::Instructions => 2,
            Metric::Microseconds => 50,
        }
    }
}

struct Sample {
    subject: String,
    variant: String,
    digest: String,
    value: f64,
}

impl Sample {
    fn parse(line: &str) -> Result<Self> {
        let [subject, variant, digest, nanoseconds] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return Err(format!("a subject printed `{line}`").into());
        };
        let [subject, variant, digest] = [subject, variant, digest].map(str::to_owned);
        Ok(Sample { subject, variant, digest, value: nanoseconds.parse::<f64>()? / 1000.0 })
    }
}

pub struct Samples(Vec<Sample>);

impl Samples {
    pub fn take(program: &Path, group: &str, filter: &str, metric: Metric) -> Result<Self> {
        let mut command = Command::new(program);
        command.args([group, filter, &metric.runs().to_string()]);
        let mut samples = match metric {
            Metric::Microseconds => Samples::parse(&process::output(&mut command)?)?,
            Metric::Instructions => {
                let (printed, counts) = valgrind::intervals(&command, "subject_boundary")?;
                let mut samples = Samples::parse(&printed)?;
                samples.set_counts(&counts, metric.runs())?;
                samples
            }
        };
        samples.subtract_overhead();
        samples.check_agreement()?;
        Ok(samples)
    }

    /// Adds a variant that only another build has.
    pub fn adopt(&mut self, variant: &str, other: Samples) {
        self.0.extend(other.0.into_iter().filter(|sample| sample.variant == variant));
    }

    pub fn subjects(&self) -> Vec<&str> {
        let mut subjects = Vec::new();
        for sample in &self.0 {
            if !subjects.contains(&sample.subject.as_str()) {
                subjects.push(&sample.subject);
            }
        }
        subjects
    }

    pub fn value(&self, subject: &str, variant: &str) -> Option<f64> {
        let wanted = |sample: &&Sample| sample.subject == subject && sample.variant == variant;
        self.0.iter().find(wanted).map(|sample| sample.value)
    }

    /// The hand-written loop's own figure, each variant as a multiple of it, and ours as a
    /// multiple of tailcall's.
    pub fn print_ratios(&self, title: &str, variants: &[&str]) {
        let columns = [&["loop"], variants, &["tailrec ÷ tailcall"]].concat();
        let mut table = Table::new(&format!("{title}, and multiples of the loop's"), &columns);
        for subject in self.subjects() {
            let of = |variant| self.value(subject, variant);
            let baseline = of("loop").map(|value| ((value * 100.0).round() / 100.0).to_string());
            let multiples = variants.iter().map(|variant| ratio(of(variant), of("loop")));
            let against_peer = ratio(of("tailrec"), of("tailcall"));
            table.row(subject, baseline.into_iter().chain(multiples).chain([against_peer]));
        }
    }

    fn parse(printed: &str) -> Result<Self> {
        printed.lines().map(Sample::parse).collect::<Result<_>>().map(Samples)
    }

    fn set_counts(&mut self, counts: &[u64], runs: usize) -> Result {
        if counts.len() != self.0.len() * runs {
            return Err("each trial must have exactly one `measure!`".into());
        }
        for (sample, counts) in self.0.iter_mut().zip(counts.chunks(runs)) {
            sample.value = counts[runs - 1] as f64;
        }
        Ok(())
    }

    /// The first sample measures nothing at all.
    fn subtract_overhead(&mut self) {
        let overhead = self.0.remove(0).value;
        for sample in &mut self.0 {
            sample.value = (sample.value - overhead).max(0.0);
        }
    }

    fn check_agreement(&self) -> Result {
        for (a, b) in self.0.iter().zip(self.0.iter().skip(1)) {
            if a.subject == b.subject && a.digest != b.digest {
                let (subject, a, b) = (&a.subject, &a.variant, &b.variant);
                return Err(format!("{subject}: `{a}` and `{b}` give different results").into());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Samples;

    #[test]
    fn a_variant_with_another_result_is_an_error() {
        let printed = "sum\tloop\t1\t0\nsum\ttailrec\t1\t0\ngcd\tloop\t2\t0\ngcd\ttailrec\t3\t0";
        let error = Samples::parse(printed).unwrap().check_agreement().unwrap_err();
        assert_eq!(error.to_string(), "gcd: `loop` and `tailrec` give different results");
    }

    #[test]
    fn a_count_is_the_last_run_less_the_overhead() {
        let mut samples = Samples::parse("overhead\tnothing\t0\t0\nsum\tloop\t1\t0").unwrap();
        samples.set_counts(&[9, 7, 500, 107], 2).unwrap();
        samples.subtract_overhead();
        assert_eq!(samples.subjects(), ["sum"]);
        assert_eq!(samples.value("sum", "loop"), Some(100.0));
    }
}
