//! Judges what the attribute made of a case by what the original did.

use crate::batch::Outcome;
use crate::case::Contract;
use crate::compiler::Error;
use crate::log::Log;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    RightlyRejected,
    /// The contract leaves the choice to the attribute.
    AllowedRejection,
    /// Rightly rejected or allowed to be, but not with our own account of the cause.
    UnexplainedRejection,
    NeedlessRejection,
    WrongAcceptance,
    DifferingLog,
    UsesStack,
    Crashed,
    /// The original does not build or run: the generator is at fault.
    Invalid,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Fine,
    Blemish,
    Fault,
}

impl Verdict {
    pub const ALL: [Verdict; 10] = [
        Verdict::Accepted,
        Verdict::RightlyRejected,
        Verdict::AllowedRejection,
        Verdict::UnexplainedRejection,
        Verdict::NeedlessRejection,
        Verdict::WrongAcceptance,
        Verdict::DifferingLog,
        Verdict::UsesStack,
        Verdict::Crashed,
        Verdict::Invalid,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Verdict::Accepted => "accepted",
            Verdict::RightlyRejected => "rightly rejected",
            Verdict::AllowedRejection => "allowed rejection",
            Verdict::UnexplainedRejection => "rejected in other words",
            Verdict::NeedlessRejection => "needless rejection",
            Verdict::WrongAcceptance => "wrong acceptance",
            Verdict::DifferingLog => "differing log",
            Verdict::UsesStack => "uses stack",
            Verdict::Crashed => "crashed",
            Verdict::Invalid => "invalid original",
        }
    }

    pub fn severity(self) -> Severity {
        use Verdict::*;
        match self {
            Accepted | RightlyRejected | AllowedRejection => Severity::Fine,
            UnexplainedRejection | NeedlessRejection => Severity::Blemish,
            WrongAcceptance | DifferingLog | UsesStack | Crashed | Invalid => Severity::Fault,
        }
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    /// Whether the original ran a destructor after a tail call.
    pub pending: bool,
    pub evidence: String,
}

pub(crate) fn judge(contract: Contract, original: &Outcome, tailrec: &Outcome) -> Judgement {
    let invalid = |evidence| Judgement { verdict: Verdict::Invalid, pending: false, evidence };
    let original = match original {
        Outcome::Ran(log) => log,
        Outcome::Rejected(errors) => return invalid(render(errors)),
        Outcome::Crashed(stderr) => return invalid(stderr.clone()),
    };
    let pending = original.has_pending_destructor();
    let (verdict, evidence) = match tailrec {
        Outcome::Rejected(errors) => (judge_rejection(contract, pending, errors), render(errors)),
        _ if pending => (Verdict::WrongAcceptance, "a destructor is pending".to_owned()),
        _ if contract == Contract::Reject => {
            (Verdict::WrongAcceptance, "a call cannot be a jump".to_owned())
        }
        Outcome::Crashed(stderr) => (Verdict::Crashed, stderr.clone()),
        Outcome::Ran(log) => judge_behaviour(original, log),
    };
    Judgement { verdict, pending, evidence }
}

fn judge_rejection(contract: Contract, pending: bool, errors: &[Error]) -> Verdict {
    let mut ours = errors.iter().filter(|error| error.is_in_our_words());
    let explained = match contract {
        Contract::Accept => ours.any(|error| error.message.contains("destructor")),
        Contract::Either | Contract::Reject => ours.next().is_some(),
    };
    match contract {
        Contract::Accept if !pending => Verdict::NeedlessRejection,
        _ if !explained => Verdict::UnexplainedRejection,
        Contract::Either if !pending => Verdict::AllowedRejection,
        _ => Verdict::RightlyRejected,
    }
}

fn judge_behaviour(original: &Log, tailrec: &Log) -> (Verdict, String) {
    match original.difference(tailrec) {
        Some((without, with)) => {
            (Verdict::DifferingLog, format!("without: {without}\nwith:    {with}"))
        }
        None if tailrec.uses_stack() => (Verdict::UsesStack, String::new()),
        None => (Verdict::Accepted, String::new()),
    }
}

fn render(errors: &[Error]) -> String {
    errors.iter().map(|error| error.rendered.as_str()).collect()
}
