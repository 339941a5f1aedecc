//! One function that moves, borrows and drops its values in many ways before it calls itself.

use crate::case::Case;
use crate::ownership::{Home, MACHINE, Ring};
use crate::template::{Pick, braced};
use fastrand::Rng;

const STATEMENTS: usize = 8;

pub fn generate(rng: &mut Rng) -> Case {
    let home = if rng.one_in(5) { Home::Impl } else { Home::Module };
    let Ring { functions, driver, contract } = Ring::generate(rng, home, 1, STATEMENTS);
    let function = format!("$tailrec\n{}", functions.concat());
    let items = match home {
        Home::Module => function,
        Home::Impl => format!("{MACHINE}\nimpl Machine {}", braced(&[function])),
    };
    Case { template: format!("{items}\n\n{driver}"), contract }
}
