//! References and raw pointers into the frame.

use super::ValueId;
use syn::Member;

/// A reference or pointer that was visibly taken from a value of the frame.
#[derive(Clone, PartialEq)]
pub struct Loan {
    pub root: ValueId,
    /// It leads out of the frame if the root, or any of these fields in turn, is a reference.
    pub fields: Vec<Member>,
    /// Whether it is the address of the root itself.
    pub is_whole: bool,
    pub form: LoanForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoanForm {
    Reference,
    Pointer,
    /// A reference to an element or a target, which may coerce to one that leads further.
    Partial,
    /// The result of a call that was given the loan.
    Derived,
}

/// The loans that a value may carry.
#[derive(Clone, Default, PartialEq)]
pub struct Loans(Vec<Loan>);

impl Loan {
    /// The loan in something that was computed from it.
    pub(super) fn derived(self) -> Loan {
        Loan { form: LoanForm::Derived, is_whole: false, ..self }
    }

    pub(super) fn into_pointer(self) -> Loan {
        Loan { form: LoanForm::Pointer, ..self }
    }
}

impl Loans {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn covers(&self, other: &Loans) -> bool {
        other.clone().weakened().into_iter().all(|loan| self.0.contains(&loan))
    }

    pub(super) fn with(mut self, other: Loans) -> Loans {
        for loan in other {
            if !self.0.contains(&loan) {
                self.0.push(loan);
            }
        }
        self
    }

    pub(super) fn map<Kept: Into<Option<Loan>>>(self, change: impl Fn(Loan) -> Kept) -> Loans {
        Loans(self.into_iter().filter_map(|loan| change(loan).into()).collect())
    }

    /// As a value may or may not carry them. Only a raw pointer is then worth refusing.
    pub(super) fn weakened(self) -> Loans {
        self.map(|loan| if loan.form == LoanForm::Pointer { loan } else { loan.derived() })
    }
}

impl From<Loan> for Loans {
    fn from(loan: Loan) -> Self {
        Loans(vec![loan])
    }
}

impl IntoIterator for Loans {
    type Item = Loan;
    type IntoIter = std::vec::IntoIter<Loan>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
