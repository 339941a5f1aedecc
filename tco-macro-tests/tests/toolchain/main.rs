//! Tests that run the compiler: on the cases in `ui/`, on `programs/`, and on generated code.

mod assembly;
mod compiler;
mod docs;
mod editions;
mod no_std;
mod rustdoc;
mod size;
mod ui;
mod warnings;
