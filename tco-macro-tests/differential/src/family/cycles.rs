//! A `mod` or an `impl` whose members call each other, each with a signature of its own.

use crate::case::Case;
use crate::ownership::{Home, MACHINE, Ring};
use crate::template::{Pick, braced};
use fastrand::Rng;

const STATEMENTS_PER_MEMBER: usize = 2;

pub fn generate(rng: &mut Rng) -> Case {
    let home = rng.pick(&[Home::Module, Home::Impl]);
    let members = rng.usize(2..=5);
    let Ring { mut functions, driver, contract } =
        Ring::generate(rng, home, members, STATEMENTS_PER_MEMBER);
    rng.shuffle(&mut functions);
    let items = match home {
        Home::Module => {
            functions.insert(0, "use crate::support::*;".to_owned());
            format!("$tailrec\nmod cycle {}\nuse cycle::*;", braced(&functions))
        }
        Home::Impl => format!("{MACHINE}\n$tailrec\nimpl Machine {}", braced(&functions)),
    };
    Case { template: format!("{items}\n\n{driver}"), contract }
}
