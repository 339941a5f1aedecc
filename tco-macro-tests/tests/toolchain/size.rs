//! Large input: long chains, long cycles, and both sides of the nesting limit.

use crate::compiler::Job;

const TOO_DEEP: &str = "nested too deeply";

/// A program that prints `call`, evaluated on a small stack.
fn program(item: &str, call: &str) -> String {
    format!(
        "#[tco_macro::tailrec] {item}
        fn main() {{
            let thread = std::thread::Builder::new().stack_size(64 * 1024);
            print!(\"{{}}\", thread.spawn(|| {call}).unwrap().join().unwrap());
        }}"
    )
}

#[test]
fn a_chain_of_500_else_if() {
    let links: String = (1..=500)
        .map(|k| format!("else if n % 500 + 1 == {k} {{ f(n - 1, sum + {k}) }}\n"))
        .collect();
    let item =
        format!("fn f(n: u64, sum: u64) -> u64 {{ if n == 0 {{ sum }} {links} else {{ 0 }} }}");
    assert_eq!(Job::rustc("else-if").source(&program(&item, "f(100_000, 0)")).run(), "25050000");
}

#[test]
fn a_cycle_of_200_members() {
    let member = |k: usize| {
        format!(
            "pub fn s{k}(n: u64, text: String) -> String {{
                if n == 0 {{ text + \"{k}\" }} else {{ s{}(n - 1, text) }}
            }}",
            (k + 1) % 200
        )
    };
    let item = format!("mod ring {{ {} }}", (0..200).map(member).collect::<String>());
    let source = program(&item, "ring::s7(100_123, String::from(\"s\"))");
    assert_eq!(Job::rustc("ring").source(&source).run(), "s130");
}

/// A way to nest: what is repeated before a core, the core, and what is repeated after it.
struct Shape(&'static str, [&'static str; 3]);

const SHAPES: [Shape; 12] = [
    Shape("parentheses", ["(", "f(n - 1)", ")"]),
    Shape("blocks", ["{", "f(n - 1)", "}"]),
    Shape("branches", ["if n > 0 {", "f(n - 1)", "} else { 0 }"]),
    Shape("arms", ["match n { 0 => 0, _ => ", "f(n - 1)", "}"]),
    Shape("else-if", ["if n == 0 { 0 } else ", "{ f(n - 1) }", ""]),
    Shape("returns", ["return ", "f(n - 1)", ""]),
    Shape("arguments", ["u64::max(1, ", "return f(n - 1)", ")"]),
    Shape("negations", ["!", "{ if n > 0 { return f(n - 1) } n }", ""]),
    Shape("sums", ["", "({ if n > 0 { return f(n - 1) } n })", " + n"]),
    Shape("methods", ["", "({ if n > 0 { return f(n - 1) } n })", ".max(n)"]),
    Shape("casts", ["", "({ if n > 0 { return f(n - 1) } n })", " as u64"]),
    Shape("assignments", ["_ = ", "return f(n - 1)", ";0"]),
];

impl Shape {
    fn function(&self, depth: usize) -> String {
        let [before, core, after] = self.1;
        format!("fn f(n: u64) -> u64 {{ {}{core}{} }}", before.repeat(depth), after.repeat(depth))
    }

    /// The first depth that is refused.
    fn limit(&self) -> usize {
        let fits = |depth: &usize| {
            tco_macro_core::nesting::survey(self.function(*depth).parse().unwrap()).is_ok()
        };
        Vec::from_iter(0..5000).partition_point(fits)
    }

    fn check(&self, depth: usize) -> Job {
        Job::rustc(&format!("nesting-{}-{depth}", self.0))
            .source(&format!("#[tco_macro::tailrec] pub {}", self.function(depth)))
            .args(["--crate-type=lib", "--emit=metadata", "--error-format=short", "-Awarnings"])
    }
}

#[test]
fn just_under_the_limit_builds() {
    for shape in &SHAPES {
        let deepest = shape.limit() - 1;
        assert!(deepest >= 50, "only {deepest} {} are allowed", shape.0);
        shape.check(deepest).build();
    }
}

#[test]
fn just_past_the_limit_is_refused() {
    for shape in &SHAPES {
        let errors = shape.check(shape.limit()).errors();
        assert!(errors.contains(TOO_DEEP), "{}: {errors}", shape.0);
    }
}

/// The compiler's own parser gives up on these, so they go to the core directly.
#[test]
fn far_past_the_limit_is_refused_without_parsing() {
    for shape in &SHAPES {
        let item = shape.function(20_000).parse().unwrap();
        let error = tco_macro_core::expand(Default::default(), item).unwrap_err();
        assert!(error.to_string().contains(TOO_DEEP), "{}: {error}", shape.0);
    }
}
