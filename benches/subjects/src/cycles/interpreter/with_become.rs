use super::{Vm, op};

pub fn dispatch(vm: &mut Vm, pc: usize) -> u64 {
    match vm.code[pc] {
        op::PUSH => become push(vm, pc + 1),
        op::POP => become pop(vm, pc + 1),
        op::DUP => become dup(vm, pc + 1),
        op::SWAP => become swap(vm, pc + 1),
        op::LOAD => become load(vm, pc + 1),
        op::STORE => become store(vm, pc + 1),
        op::ADD => become add(vm, pc + 1),
        op::SUB => become sub(vm, pc + 1),
        op::MUL => become mul(vm, pc + 1),
        op::AND => become and(vm, pc + 1),
        op::XOR => become xor(vm, pc + 1),
        op::SHR => become shr(vm, pc + 1),
        op::LESS => become less(vm, pc + 1),
        op::EQUAL => become equal(vm, pc + 1),
        op::JUMP => become jump(vm, pc + 1),
        op::JUMP_IF => become jump_if(vm, pc + 1),
        op::HALT => vm.pop(),
        _ => panic!("unknown opcode"),
    }
}

fn push(vm: &mut Vm, pc: usize) -> u64 {
    vm.push(vm.code[pc] as u64);
    become dispatch(vm, pc + 1)
}

fn pop(vm: &mut Vm, pc: usize) -> u64 {
    vm.pop();
    become dispatch(vm, pc)
}

fn dup(vm: &mut Vm, pc: usize) -> u64 {
    let top = vm.pop();
    vm.push(top);
    vm.push(top);
    become dispatch(vm, pc)
}

fn swap(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(right);
    vm.push(left);
    become dispatch(vm, pc)
}

fn load(vm: &mut Vm, pc: usize) -> u64 {
    vm.push(vm.variables[vm.code[pc] as usize]);
    become dispatch(vm, pc + 1)
}

fn store(vm: &mut Vm, pc: usize) -> u64 {
    vm.variables[vm.code[pc] as usize] = vm.pop();
    become dispatch(vm, pc + 1)
}

fn add(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left + right);
    become dispatch(vm, pc)
}

fn sub(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left - right);
    become dispatch(vm, pc)
}

fn mul(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left * right);
    become dispatch(vm, pc)
}

fn and(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left & right);
    become dispatch(vm, pc)
}

fn xor(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left ^ right);
    become dispatch(vm, pc)
}

fn shr(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push(left >> right);
    become dispatch(vm, pc)
}

fn less(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push((left < right) as u64);
    become dispatch(vm, pc)
}

fn equal(vm: &mut Vm, pc: usize) -> u64 {
    let (left, right) = vm.pop_two();
    vm.push((left == right) as u64);
    become dispatch(vm, pc)
}

fn jump(vm: &mut Vm, pc: usize) -> u64 {
    let target = vm.code[pc] as usize;
    become dispatch(vm, target)
}

fn jump_if(vm: &mut Vm, pc: usize) -> u64 {
    let target = if vm.pop() != 0 { vm.code[pc] as usize } else { pc + 1 };
    become dispatch(vm, target)
}
