//! Pastes what `explain` prints into the program that it came from, and compares the results.

mod support;

use quote::ToTokens;
use snapbox::cmd::Command;
use support::{path, stdout, tailrec};
use syn::{ImplItem, Item};

const LOOP: &str = "// As a loop";
const ACCUMULATOR: &str = "// With an accumulator";

/// The code under each heading that starts with `heading`.
fn listings(program: &str, heading: &str) -> Vec<Vec<Item>> {
    let output = stdout(tailrec().args(["explain", "-"]).stdin(program));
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
            Item::Fn(function) => functions.push(syn::ItemFn { attrs: Vec::new(), ..function }),
            _ => file.items.push(item),
        }
    }
    let is_replaced = |sig: &syn::Signature| functions.iter().any(|new| new.sig.ident == sig.ident);
    let is_old_method =
        |item: &ImplItem| matches!(item, ImplItem::Fn(old) if is_replaced(&old.sig));
    for item in &mut file.items {
        if let Item::Impl(block) = item
            && block.items.iter().any(is_old_method)
        {
            block.items.retain(|item| !is_old_method(item));
            return block.items.extend(functions.iter().map(|new| syn::parse_quote!(#new)));
        }
    }
    file.items.retain(|item| !matches!(item, Item::Fn(old) if is_replaced(&old.sig)));
    file.items.extend(functions.into_iter().map(Item::Fn));
}

fn compile_and_run(program: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let binary = directory.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
    let program = format!("macro_rules! on_stack {{ ($call:expr) => {{ $call }} }}\n{program}");
    let rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    stdout(rustc.args(["-", "--edition=2024", "-Awarnings", "-o"]).arg(&binary).stdin(program));
    stdout(Command::new(binary))
}

/// Checks that the program prints the same with its `count` listings in it. Returns it so.
fn rewritten(name: &str, heading: &str, count: usize) -> String {
    let original = std::fs::read_to_string(path("tests/programs").join(name)).unwrap();
    let listings = listings(&original, heading);
    assert_eq!(listings.len(), count);
    let mut file = syn::parse_file(&original).unwrap();
    listings.into_iter().for_each(|listing| paste(&mut file, listing));
    let program = file.to_token_stream().to_string();
    assert_eq!(compile_and_run(&program), compile_and_run(&original));
    program
}

/// The title of each recursion that is left in a program.
fn recursions(program: &str) -> Vec<String> {
    let output = stdout(tailrec().args(["explain", "-"]).stdin(program));
    let lines: Vec<_> = output.lines().collect();
    let titles = lines.windows(2).filter(|pair| pair[1].contains("--> <stdin>"));
    titles.map(|pair| pair[0].to_owned()).collect()
}

#[test]
fn loops_of_functions_give_the_same_results() {
    let left = recursions(&rewritten("functions.rs", LOOP, 18));
    assert_eq!(left, ["not tail recursive: `ackermann`"]);
}

#[test]
fn loops_of_methods_give_the_same_results() {
    assert_eq!(recursions(&rewritten("methods.rs", LOOP, 7)), [""; 0]);
}

#[test]
fn loops_of_cycles_give_the_same_results() {
    assert_eq!(recursions(&rewritten("cycles.rs", LOOP, 5)), [""; 0]);
}

#[test]
fn loops_with_accumulators_give_the_same_results() {
    assert_eq!(recursions(&rewritten("accumulators.rs", LOOP, 12)), [""; 0]);
}

#[test]
fn accumulator_versions_give_the_same_results_with_tail_calls() {
    let left = recursions(&rewritten("accumulators.rs", ACCUMULATOR, 12));
    assert_eq!(left.len(), 12);
    for title in left {
        assert!(title.starts_with("ready") || title.starts_with("depends"), "{title}");
    }
}
