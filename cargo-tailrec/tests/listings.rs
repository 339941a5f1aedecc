//! Pastes what `explain` prints into the program that it came from, and compares the results.

mod support;

use quote::ToTokens;
use snapbox::cmd::Command;
use support::{explain, path, stdout};
use syn::{ImplItem, Item, parse_quote};

const LOOP: &str = "// As a loop";
const ACCUMULATOR: &str = "// With an accumulator";

/// The code under each heading that starts with `heading`.
fn listings(program: &str, heading: &str) -> Vec<Vec<Item>> {
    let output = stdout(explain(program));
    let mut blocks = Vec::<String>::new();
    for paragraph in output.split("\n\n") {
        let starts_block = paragraph.starts_with("// ") || paragraph.contains("--> <stdin>");
        match blocks.last_mut() {
            Some(block) if !starts_block => block.push_str(paragraph),
            _ => blocks.push(paragraph.to_owned()),
        }
    }
    let wanted = blocks.iter().filter(|block| block.starts_with(heading));
    wanted.map(|block| syn::parse_file(block).unwrap().items).collect()
}

/// Puts the functions of a listing in the place of their namesakes, and any new ones beside them.
fn paste(file: &mut syn::File, listing: Vec<Item>) {
    let mut functions = Vec::new();
    for item in listing {
        match item {
            Item::Fn(function) => functions.push(function),
            _ => file.items.push(item),
        }
    }
    let mut take = |old: &syn::Signature| {
        let at = functions.iter().position(|new| new.sig.ident == old.ident)?;
        Some(functions.remove(at))
    };
    let mut owner = None;
    for item in &mut file.items {
        match item {
            Item::Fn(old) => take(&old.sig).into_iter().for_each(|new| *old = new),
            Item::Impl(block) => {
                for item in &mut block.items {
                    if let ImplItem::Fn(old) = item
                        && let Some(new) = take(&old.sig)
                    {
                        (*old, owner) = (parse_quote!(#new), Some(block.self_ty.clone()));
                    }
                }
            }
            _ => {}
        }
    }
    match owner {
        Some(owner) => file.items.push(parse_quote!(impl #owner { #(#functions)* })),
        None => file.items.extend(functions.into_iter().map(Item::Fn)),
    }
}

fn compile_and_run(program: &str, edition: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let binary = directory.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
    let program = format!("macro_rules! on_stack {{ ($call:expr) => {{ $call }} }}\n{program}");
    let rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    stdout(rustc.args(["-", "--edition", edition, "-Awarnings", "-o"]).arg(&binary).stdin(program));
    stdout(Command::new(binary))
}

/// Checks that the program prints the same with its `count` listings in it. Returns it so.
fn rewritten(name: &str, heading: &str, count: usize) -> String {
    rewritten_in("2024", name, heading, count)
}

fn rewritten_in(edition: &str, name: &str, heading: &str, count: usize) -> String {
    let original = std::fs::read_to_string(path("tests/programs").join(name)).unwrap();
    let listings = listings(&original, heading);
    assert_eq!(listings.len(), count);
    let mut file = syn::parse_file(&original).unwrap();
    listings.into_iter().for_each(|listing| paste(&mut file, listing));
    let program = file.to_token_stream().to_string().replace("# [tailrec]", "");
    assert_eq!(compile_and_run(&program, edition), compile_and_run(&original, edition));
    program
}

/// The title of each recursion that is left in a program.
fn recursions(program: &str) -> Vec<String> {
    let output = stdout(explain(program));
    let lines: Vec<_> = output.lines().collect();
    let titles = lines.windows(2).filter(|pair| pair[1].contains("--> <stdin>"));
    titles.map(|pair| pair[0].to_owned()).collect()
}

#[test]
fn loops_of_functions_give_the_same_results() {
    let left = recursions(&rewritten("functions.rs", LOOP, 27));
    assert_eq!(left, ["not tail recursive: `ackermann`"]);
}

#[test]
fn loops_end_temporaries_where_each_edition_does() {
    for edition in ["2021", "2024"] {
        assert_eq!(recursions(&rewritten_in(edition, "temporaries.rs", LOOP, 2)), [""; 0]);
    }
}

#[test]
fn loops_of_methods_give_the_same_results() {
    assert_eq!(recursions(&rewritten("methods.rs", LOOP, 8)), [""; 0]);
}

#[test]
fn loops_of_cycles_give_the_same_results() {
    assert_eq!(recursions(&rewritten("cycles.rs", LOOP, 12)), [""; 0]);
}

#[test]
fn loops_with_accumulators_give_the_same_results() {
    assert_eq!(recursions(&rewritten("accumulators.rs", LOOP, 22)), [""; 0]);
}

#[test]
fn accumulator_versions_give_the_same_results_with_tail_calls() {
    let left = recursions(&rewritten("accumulators.rs", ACCUMULATOR, 22));
    assert_eq!(left.len(), 22);
    for title in left {
        assert!(title.starts_with("ready") || title.starts_with("depends"), "{title}");
    }
}
