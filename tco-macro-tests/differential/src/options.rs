//! What to generate, and how to build and run it.

use crate::family::Family;
use clap::ValueEnum;
use std::fmt;

#[derive(Clone, Copy)]
pub struct Options {
    pub family: Family,
    pub edition: Edition,
    pub functions: usize,
    pub seed: u64,
    pub check: Check,
    pub runner: Runner,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Edition {
    #[value(name = "2021")]
    E2021,
    #[value(name = "2024")]
    E2024,
}

/// Whether the attribute rejects pending destructors. Switching that off tests the harness.
#[derive(Clone, Copy)]
pub enum Check {
    On,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    Native,
    Valgrind,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Edition::E2021 => "2021",
            Edition::E2024 => "2024",
        })
    }
}
