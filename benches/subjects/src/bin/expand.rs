//! `expand INPUT OUTPUT`: the macro alone, on the one item in a file.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: expand INPUT OUTPUT".into()) };
    let item = fs::read_to_string(input)?.parse()?;
    let expansion = tco_macro_core::expand(Default::default(), item)?;
    Ok(fs::write(output, expansion.to_string())?)
}
