use super::{Vm, op};
use tailcall::tailcall;

#[tailcall]
pub fn dispatch(vm: &mut Vm, pc: usize) -> u64 {
    match vm.code[pc] {
        op::PUSH => tailcall::call! { push(vm, pc + 1) },
        op::POP => tailcall::call! { pop(vm, pc + 1) },
        op::DUP => tailcall::call! { dup(vm, pc + 1) },
        op::SWAP => tailcall::call! { swap(vm, pc + 1) },
        op::LOAD => tailcall::call! { load(vm, pc + 1) },
        op::STORE => tailcall::call! { store(vm, pc + 1) },
        op::ADD => tailcall::call! { add(vm, pc + 1) },
        op::SUB => tailcall::call! { sub(vm, pc + 1) },
        op::MUL => tailcall::call! { mul(vm, pc + 1) },
        op::AND => tailcall::call! { and(vm, pc + 1) },
        op::XOR => tailcall::call! { xor(vm, pc + 1) },
        op::SHR => tailcall::call! { shr(vm, pc + 1) },
        op::LESS => tailcall::call! { less(vm, pc + 1) },
        op::EQUAL => tailcall::call! { equal(vm, pc + 1) },
        op::JUMP => tailcall::call! { jump(vm, pc + 1) },
        op::JUMP_IF => tailcall::call! { jump_if(vm, pc + 1) },
        op::HALT => vm.pop(),
        _ => panic!("unknown opcode"),
    }
}

#[tailcall]
fn push(vm: &mut Vm, pc: usize) -> u64 {
    vm.push(vm.code[pc] as u64);
    tailcall::call! { dispatch(vm, pc + 1) }
}

#[tailcall]
fn pop(vm: &mut Vm, pc: usize) -> u64 {
    vm.pop();
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn dup(vm: &mut Vm, pc: usize) -> u64 {
    let top = vm.pop();
    vm.push(top);
    vm.push(top);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn swap(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(right);
    vm.push(left);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn load(vm: &mut Vm, pc: usize) -> u64 {
    vm.push(vm.variables[vm.code[pc] as usize]);
    tailcall::call! { dispatch(vm, pc + 1) }
}

#[tailcall]
fn store(vm: &mut Vm, pc: usize) -> u64 {
    vm.variables[vm.code[pc] as usize] = vm.pop();
    tailcall::call! { dispatch(vm, pc + 1) }
}

#[tailcall]
fn add(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left + right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn sub(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left - right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn mul(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left * right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn and(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left & right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn xor(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left ^ right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn shr(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left >> right);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn less(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push((left < right) as u64);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn equal(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push((left == right) as u64);
    tailcall::call! { dispatch(vm, pc) }
}

#[tailcall]
fn jump(vm: &mut Vm, pc: usize) -> u64 {
    let target = vm.code[pc] as usize;
    tailcall::call! { dispatch(vm, target) }
}

#[tailcall]
fn jump_if(vm: &mut Vm, pc: usize) -> u64 {
    let target = if vm.pop() != 0 { vm.code[pc] as usize } else { pc + 1 };
    tailcall::call! { dispatch(vm, target) }
}
