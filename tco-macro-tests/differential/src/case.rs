//! One generated function or cycle, and the programs that are made of it.

use crate::options::Check;
use crate::template::substitute;

/// What every generated program has in its module `support`.
pub const SUPPORT: &str =
    concat!(include_str!("../support/runtime.rs"), "\n", include_str!("../support/values.rs"));

pub struct Case {
    /// Items that include `pub fn drive()`, with `$tailrec` where the attribute goes and
    /// [`tail_call`] around each call that may become a jump.
    pub template: String,
    pub contract: Contract,
}

/// What the contract asks for if no destructor is pending, which only a run can tell.
/// Of two parts of a function, the greater decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contract {
    Accept,
    Either,
    Reject,
}

#[derive(Clone, Copy)]
pub enum Variant {
    /// No attribute, and a mark in the log whenever a tail call returns.
    Original,
    Tailrec(Check),
}

pub fn tail_call(call: &str) -> String {
    format!("$before {call}$after")
}

impl Case {
    pub fn source(&self, variant: Variant) -> String {
        let (tailrec, before, after) = match variant {
            Variant::Original => ("", "watch(frames(), ", ")"),
            Variant::Tailrec(Check::On) => ("#[tco_macro::tailrec]", "", ""),
            Variant::Tailrec(Check::Off) => ("#[tco_macro::tailrec(drop_early)]", "", ""),
        };
        let template = self.template.replace("$before ", before);
        let items = substitute(&template, &[("tailrec", tailrec), ("after", after)]);
        format!(
            "#![allow(warnings, undropped_manually_drops)]\nuse crate::support::*;\n\n{items}\n"
        )
    }

    /// A program that needs nothing but `tco-macro`.
    pub fn stand_alone(&self, variant: Variant) -> String {
        let source = self.source(variant);
        format!("{source}\nfn main() {{\n    drive();\n}}\n\nmod support {{\n{SUPPORT}}}\n")
    }
}
