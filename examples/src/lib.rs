//! What the lessons share.

// The Rust snippets in the README run as doctests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]

pub mod stack;
