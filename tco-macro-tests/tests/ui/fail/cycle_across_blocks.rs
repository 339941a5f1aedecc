// error: is part of a cycle that runs through more than one block
// error: is part of a cycle that runs through more than one block
#[tco_macro::tailrec]
pub mod machine {
    pub struct Machine;

    pub fn dispatch(machine: &mut Machine, fuel: u8) {
        if fuel > 0 { machine.step(fuel - 1) }
    }

    impl Machine {
        fn step(&mut self, fuel: u8) {
            dispatch(self, fuel)
        }
    }
}

fn main() {}
