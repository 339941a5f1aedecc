//! Which functions `scan` lists, and with what verdict.

mod support;

use support::{explain, path, stdout, tailrec};

/// Each function of the file that is to be listed has its verdict in a comment beside its `fn`.
#[test]
fn each_function_gets_the_verdict_beside_it() {
    let file = path("tests/programs/verdicts.rs");
    let text = std::fs::read_to_string(&file).unwrap();
    let marked =
        |(line, number): (&str, u64)| Some((number, line.split_once("//~ ")?.1.to_owned()));
    let expected: Vec<_> = text.lines().zip(1..).filter_map(marked).collect();

    let output = stdout(tailrec().args(["scan", "--message-format=json"]).arg(&file));
    let found = |line: &str| {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        (object["line"].as_u64().unwrap(), object["verdict"].as_str().unwrap().to_owned())
    };
    assert_eq!(output.lines().map(found).collect::<Vec<_>>(), expected);
}

#[test]
fn a_namesake_is_listed_on_request_and_never_called_certain() {
    let file = path("tests/programs/verdicts.rs");
    let listed = stdout(tailrec().args(["scan", "--namesakes"]).arg(&file));
    assert!(listed.contains("Wrapper::len: depends on a type"), "{listed}");

    let explained = stdout(tailrec().arg("explain").arg(&file).arg("Wrapper::len"));
    assert!(explained.contains("probably another `len`"), "{explained}");
    assert!(!explained.contains("loop"), "{explained}");
}

#[test]
fn the_attribute_outweighs_a_guess_that_a_call_is_of_a_namesake() {
    let file = path("tests/programs/verdicts.rs");
    let explained = stdout(tailrec().arg("explain").arg(file).arg("Page::first"));
    assert!(explained.contains("this = &this.parent;"), "{explained}");
}

#[test]
fn the_loop_says_where_it_needs_the_lifetime_cast() {
    let about =
        |name| stdout(tailrec().arg("explain").arg(path("tests/programs/methods.rs")).arg(name));
    assert!(about("insert").contains("// It may need the lifetime cast"));
    assert!(!about("least").contains("cast"));
    assert!(about("least").contains("// It depends on a type"));
}

#[test]
fn an_accumulator_says_what_it_assumes() {
    let about = |name| {
        stdout(tailrec().arg("explain").arg(path("tests/programs/accumulators.rs")).arg(name))
    };
    assert!(about("fact").contains("nothing overflows"));
    assert!(about("power").contains("floating point"));
    assert!(about("largest").contains("evaluated before it"));
    assert!(!about("hash").contains("It assumes"));
}

#[test]
fn no_rewrite_is_shown_that_would_be_wrong() {
    let cases = [
        "fn f(n: u8) -> u8 { dbg!(if n == 0 { return 4 }); 1 + f(n - 1) }",
        "macro_rules! m { () => { return 4 } } fn f(n: u8) -> u8 { if n == 0 { m!() } 1 + f(n) }",
        "fn f(n: u8, #[cfg(test)] m: u8) { f(n - 1, #[cfg(test)] m) }",
    ];
    for text in cases {
        let shown = stdout(explain(text));
        assert!(shown.lines().last().unwrap().starts_with("// No rewrite is shown: "), "{shown}");
    }
}

#[test]
fn the_loop_of_an_accumulator_names_what_the_source_has() {
    let text = "impl L {\nfn len(&self) -> u8 { if self.0 { 0 } else { 1 + (*self).len() } } }";
    let shown = stdout(explain(text));
    assert!(shown.contains("line 2 is a tail call, if it calls this `L::len`."), "{shown}");
}

#[test]
fn with_drop_early_the_loop_ends_self_after_the_other_parameters() {
    let text = "impl S { #[tailrec(drop_early)] fn f(self, g: G) { Self::f(S, G) } }";
    let shown = stdout(explain(text));
    assert!(shown.contains("let this = next_this;\n        let g = next_g;"), "{shown}");
}
