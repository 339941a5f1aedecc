//! An interpreter with a function for each instruction, each ending in a call of `step`.
//!
//! It runs a hundred million instructions on a 64 KiB stack, optimised or not.

use examples::stack;
use tco_macro::tailrec;

/// The index of a register.
type Register = usize;

#[derive(Clone, Copy)]
enum Instruction {
    Set(Register, u64),
    Add(Register, Register),
    Multiply(Register, Register),
    Remainder(Register, Register),
    /// Takes one from the register, and goes to the address unless that leaves zero.
    Repeat(Register, usize),
    Halt(Register),
}

struct Machine<'a> {
    program: &'a [Instruction],
    registers: [u64; 4],
    steps: u64,
}

#[tailrec]
impl Machine<'_> {
    fn step(&mut self, at: usize) -> u64 {
        self.steps += 1;
        match self.program[at] {
            Instruction::Set(target, value) => self.set(at, target, value),
            Instruction::Add(target, source) => self.add(at, target, source),
            Instruction::Multiply(target, source) => self.multiply(at, target, source),
            Instruction::Remainder(target, source) => self.remainder(at, target, source),
            Instruction::Repeat(counter, start) => self.repeat(at, counter, start),
            Instruction::Halt(result) => self.registers[result],
        }
    }

    fn set(&mut self, at: usize, target: Register, value: u64) -> u64 {
        self.registers[target] = value;
        self.step(at + 1)
    }

    fn add(&mut self, at: usize, target: Register, source: Register) -> u64 {
        self.registers[target] += self.registers[source];
        self.step(at + 1)
    }

    fn multiply(&mut self, at: usize, target: Register, source: Register) -> u64 {
        self.registers[target] *= self.registers[source];
        self.step(at + 1)
    }

    fn remainder(&mut self, at: usize, target: Register, source: Register) -> u64 {
        self.registers[target] %= self.registers[source];
        self.step(at + 1)
    }

    fn repeat(&mut self, at: usize, counter: Register, start: usize) -> u64 {
        self.registers[counter] -= 1;
        if self.registers[counter] == 0 { self.step(at + 1) } else { self.step(start) }
    }
}

const HASH: Register = 0;
const N: Register = 1;
const FACTOR: Register = 2;
const MODULUS: Register = 3;

/// `hash = (hash * 31 + n) % 1_000_003`, for each `n` from 24,999,999 down to 1.
const PROGRAM: &[Instruction] = &[
    Instruction::Set(N, 24_999_999),
    Instruction::Set(FACTOR, 31),
    Instruction::Set(MODULUS, 1_000_003),
    Instruction::Multiply(HASH, FACTOR),
    Instruction::Add(HASH, N),
    Instruction::Remainder(HASH, MODULUS),
    Instruction::Repeat(N, 3),
    Instruction::Halt(HASH),
];

fn main() {
    stack::small(|| {
        let mut machine = Machine { program: PROGRAM, registers: [0; 4], steps: 0 };
        let result = machine.step(0);
        println!("{} steps on a 64 KiB stack, with the result {result}", machine.steps);
    });
}
