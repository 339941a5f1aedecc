//! A stack machine of 17 opcodes, with a function for each and one that dispatches.

mod vm;
#[cfg(feature = "nightly")]
mod with_become;
mod with_tailcall;

use super::{Bench, STEPS};
use vm::{Vm, op};

with_and_without_attribute! {
    use super::{Vm, op};

    pub fn dispatch(vm: &mut Vm, pc: usize) -> u64 {
        match vm.code[pc] {
            op::PUSH => push(vm, pc + 1),
            op::POP => pop(vm, pc + 1),
            op::DUP => dup(vm, pc + 1),
            op::SWAP => swap(vm, pc + 1),
            op::LOAD => load(vm, pc + 1),
            op::STORE => store(vm, pc + 1),
            op::ADD => add(vm, pc + 1),
            op::SUB => sub(vm, pc + 1),
            op::MUL => mul(vm, pc + 1),
            op::AND => and(vm, pc + 1),
            op::XOR => xor(vm, pc + 1),
            op::SHR => shr(vm, pc + 1),
            op::LESS => less(vm, pc + 1),
            op::EQUAL => equal(vm, pc + 1),
            op::JUMP => jump(vm, pc + 1),
            op::JUMP_IF => jump_if(vm, pc + 1),
            op::HALT => vm.pop(),
            _ => panic!("unknown opcode"),
        }
    }

    fn push(vm: &mut Vm, pc: usize) -> u64 {
        vm.push(vm.code[pc] as u64);
        dispatch(vm, pc + 1)
    }

    fn pop(vm: &mut Vm, pc: usize) -> u64 {
        vm.pop();
        dispatch(vm, pc)
    }

    fn dup(vm: &mut Vm, pc: usize) -> u64 {
        let top = vm.pop();
        vm.push(top);
        vm.push(top);
        dispatch(vm, pc)
    }

    fn swap(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(right);
        vm.push(left);
        dispatch(vm, pc)
    }

    fn load(vm: &mut Vm, pc: usize) -> u64 {
        vm.push(vm.variables[vm.code[pc] as usize]);
        dispatch(vm, pc + 1)
    }

    fn store(vm: &mut Vm, pc: usize) -> u64 {
        vm.variables[vm.code[pc] as usize] = vm.pop();
        dispatch(vm, pc + 1)
    }

    fn add(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left + right);
        dispatch(vm, pc)
    }

    fn sub(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left - right);
        dispatch(vm, pc)
    }

    fn mul(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left * right);
        dispatch(vm, pc)
    }

    fn and(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left & right);
        dispatch(vm, pc)
    }

    fn xor(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left ^ right);
        dispatch(vm, pc)
    }

    fn shr(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push(left >> right);
        dispatch(vm, pc)
    }

    fn less(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push((left < right) as u64);
        dispatch(vm, pc)
    }

    fn equal(vm: &mut Vm, pc: usize) -> u64 {
        let (left, right) = vm.pop_two();
        vm.push((left == right) as u64);
        dispatch(vm, pc)
    }

    fn jump(vm: &mut Vm, pc: usize) -> u64 {
        let target = vm.code[pc] as usize;
        dispatch(vm, target)
    }

    fn jump_if(vm: &mut Vm, pc: usize) -> u64 {
        let target = if vm.pop() != 0 { vm.code[pc] as usize } else { pc + 1 };
        dispatch(vm, target)
    }
}

fn by_hand(vm: &mut Vm, mut pc: usize) -> u64 {
    loop {
        let opcode = vm.code[pc];
        pc += 1;
        match opcode {
            op::PUSH => {
                vm.push(vm.code[pc] as u64);
                pc += 1;
            }
            op::POP => {
                vm.pop();
            }
            op::DUP => {
                let top = vm.pop();
                vm.push(top);
                vm.push(top);
            }
            op::SWAP => {
                let (left, right) = vm.pop_two();
                vm.push(right);
                vm.push(left);
            }
            op::LOAD => {
                vm.push(vm.variables[vm.code[pc] as usize]);
                pc += 1;
            }
            op::STORE => {
                vm.variables[vm.code[pc] as usize] = vm.pop();
                pc += 1;
            }
            op::ADD => {
                let (left, right) = vm.pop_two();
                vm.push(left + right);
            }
            op::SUB => {
                let (left, right) = vm.pop_two();
                vm.push(left - right);
            }
            op::MUL => {
                let (left, right) = vm.pop_two();
                vm.push(left * right);
            }
            op::AND => {
                let (left, right) = vm.pop_two();
                vm.push(left & right);
            }
            op::XOR => {
                let (left, right) = vm.pop_two();
                vm.push(left ^ right);
            }
            op::SHR => {
                let (left, right) = vm.pop_two();
                vm.push(left >> right);
            }
            op::LESS => {
                let (left, right) = vm.pop_two();
                vm.push((left < right) as u64);
            }
            op::EQUAL => {
                let (left, right) = vm.pop_two();
                vm.push((left == right) as u64);
            }
            op::JUMP => pc = vm.code[pc] as usize,
            op::JUMP_IF => pc = if vm.pop() != 0 { vm.code[pc] as usize } else { pc + 1 },
            op::HALT => return vm.pop(),
            _ => panic!("unknown opcode"),
        }
    }
}

pub fn run(bench: &Bench) {
    let variants = variants!(dispatch as fn(&mut Vm, usize) -> u64);
    bench.compare("interpreter", &variants, |dispatch, clock| {
        let mut vm = Vm::with_program(STEPS);
        measure!(clock, dispatch(&mut vm, 0))
    });
}
