//! The interpreter's state, and a program that uses every opcode.

pub mod op {
    pub const PUSH: u8 = 0;
    pub const POP: u8 = 1;
    pub const DUP: u8 = 2;
    pub const SWAP: u8 = 3;
    pub const LOAD: u8 = 4;
    pub const STORE: u8 = 5;
    pub const ADD: u8 = 6;
    pub const SUB: u8 = 7;
    pub const MUL: u8 = 8;
    pub const AND: u8 = 9;
    pub const XOR: u8 = 10;
    pub const SHR: u8 = 11;
    pub const LESS: u8 = 12;
    pub const EQUAL: u8 = 13;
    pub const JUMP: u8 = 14;
    pub const JUMP_IF: u8 = 15;
    pub const HALT: u8 = 16;
}

use op::*;

const ROUNDS: u8 = 0;
const HASH: u8 = 1;
const STEPS_PER_ROUND: usize = 28;

/// Stirs `HASH` until `ROUNDS` is 0. Each line starts with its address.
#[rustfmt::skip]
const PROGRAM: &[u8] = &[
    /*  0 */ LOAD, ROUNDS, PUSH, 0, EQUAL, JUMP_IF, 46,
    /*  7 */ LOAD, HASH, PUSH, 33, MUL, LOAD, ROUNDS, ADD,
    /* 15 */ DUP, PUSH, 5, SHR, XOR, PUSH, 255, AND,
    /* 23 */ DUP, PUSH, 128, LESS, JUMP_IF, 35,
    /* 29 */ PUSH, 255, SWAP, SUB, DUP, POP,
    /* 35 */ STORE, HASH, LOAD, ROUNDS, PUSH, 1, SUB, STORE, ROUNDS, JUMP, 0,
    /* 46 */ LOAD, HASH, HALT,
];

pub struct Vm {
    pub code: &'static [u8],
    pub variables: [u64; 2],
    stack: [u64; 16],
    height: usize,
}

impl Vm {
    /// A machine that halts after about `steps` instructions.
    pub fn with_program(steps: usize) -> Self {
        let mut variables = [0; 2];
        variables[ROUNDS as usize] = (steps / STEPS_PER_ROUND) as u64;
        Vm { code: PROGRAM, variables, stack: [0; 16], height: 0 }
    }

    #[inline]
    pub fn push(&mut self, value: u64) {
        self.stack[self.height] = value;
        self.height += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> u64 {
        self.height -= 1;
        self.stack[self.height]
    }

    #[inline]
    pub fn pop_two(&mut self) -> (u64, u64) {
        self.height -= 2;
        (self.stack[self.height], self.stack[self.height + 1])
    }
}
