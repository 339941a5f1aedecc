//! Which functions `scan` lists, and with what verdict.

mod support;

use support::{path, stdout, tailrec};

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
fn the_loop_says_where_it_needs_the_lifetime_cast() {
    let explain =
        |name| stdout(tailrec().arg("explain").arg(path("tests/programs/methods.rs")).arg(name));
    assert!(explain("insert").contains("// It may need the lifetime cast"));
    assert!(!explain("least").contains("cast"));
    assert!(explain("least").contains("// It depends on a type"));
}

#[test]
fn an_accumulator_says_what_it_assumes() {
    let explain = |name| {
        stdout(tailrec().arg("explain").arg(path("tests/programs/accumulators.rs")).arg(name))
    };
    assert!(explain("fact").contains("nothing overflows"));
    assert!(explain("power").contains("floating point"));
    assert!(explain("largest").contains("evaluated before it"));
    assert!(!explain("hash").contains("It assumes"));
}
