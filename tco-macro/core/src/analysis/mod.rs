//! Finds the recursive calls of a group of functions, and what stands in the way of each.

mod assumption;
mod body;
mod crossings;
mod cycles;
mod flow;
mod graph;
mod kind;
mod loan;
pub(crate) mod macros;
pub(crate) mod remains;
mod walk;

pub use assumption::{Assumption, NameScope};
pub use body::*;
pub(crate) use crossings::crossings;
pub use cycles::{Analysis, Role};
pub use graph::components;
pub use kind::Kind;
pub use loan::{Loan, LoanForm, Loans};
pub use remains::Remains;
pub(crate) use walk::unboxed;

use crate::model::{Group, Home, Impl};
use crate::options::Destructors;
use crate::syntax::mentions_word;
use remains::{Change, Step};

pub fn analyse(group: &mut Group, destructors: Destructors) -> Analysis {
    let mut bodies: Vec<_> =
        group.functions.iter().map(|function| walk::read(group, function)).collect();
    if let (Home::Unknown, [body]) = (&group.home, bodies.as_mut_slice()) {
        group.home = guess_home(group, body);
        body.calls.retain(|call| group.home.allows(call.spelling));
    }
    Analysis::new(group, bodies, destructors)
}

/// A lone function without a receiver is taken to be where its calls could reach it.
/// Lowering makes the build fail if a function that is taken to be free is not.
fn guess_home(group: &Group, body: &Body) -> Home {
    let function = &group.functions[0];
    let has = |spelling| body.calls.iter().any(|call| call.spelling == spelling);
    let is_associated = has(Spelling::OnSelfType)
        || has(Spelling::OnTrait)
        || has(Spelling::OnType) && (!has(Spelling::Bare) || mentions_word(function.sig, "Self"));
    if is_associated { Home::Impl(Impl::around(function)) } else { Home::Free }
}
