//! Random functions that are valid Rust, because the generator knows who owns what.
//!
//! A function is written to end all that it owns before each tail call, except that it may make one
//! slip. That only steers the odds: the original's log says whether a destructor is pending.

mod body;
mod forms;
mod kind;
mod scope;
mod signature;
mod slips;

pub use signature::{Home, MACHINE};

use crate::case::Contract;
use crate::template::{Pick, braced};
use body::Writer;
use fastrand::Rng;
use signature::{Common, Signature};
use slips::Slips;

/// Functions of which each calls the next, and perhaps others.
pub struct Ring {
    pub functions: Vec<String>,
    pub driver: String,
    pub contract: Contract,
}

impl Ring {
    pub fn generate(rng: &mut Rng, home: Home, members: usize, statements: usize) -> Self {
        let seed = rng.u64(..);
        let write = |slips: &mut Slips| {
            Ring::write(&mut Rng::with_seed(seed), slips, home, members, statements)
        };
        let mut counted = Slips::none();
        let tidy = write(&mut counted);
        // Some slips do no harm, so more than half must slip for half to leave a destructor pending.
        if rng.usize(..5) < 3 { write(&mut counted.one_of(rng)) } else { tidy }
    }

    fn write(
        rng: &mut Rng,
        slips: &mut Slips,
        home: Home,
        members: usize,
        statements: usize,
    ) -> Self {
        let common = Common::generate(rng, home);
        let signatures: Vec<_> =
            (0..members).map(|index| Signature::generate(rng, slips, common, index)).collect();
        let (functions, contracts): (_, Vec<_>) = (0..members)
            .map(|index| Writer::function(rng, slips, &signatures, index, statements))
            .unzip();
        let contract = contracts.into_iter().fold(Contract::Accept, Contract::max);

        let generic = rng.pick(&["Loud", "Loud", "Quiet"]);
        let calls: Vec<_> = signatures
            .iter()
            .map(|signature| format!("explore(|| finish({}));", signature.first_call(generic)))
            .collect();
        Ring { functions, driver: format!("pub fn drive() {}", braced(&calls)), contract }
    }
}
