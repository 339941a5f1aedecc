//! The machine code has no call from the function to itself.

use crate::compiler::Job;

/// The instructions that name the program's one function.
fn self_references(level: u8, is_looped: bool) -> Vec<String> {
    let mut job = Job::rustc(&format!("assembly-{level}-{is_looped}"))
        .file("programs/assembly.rs")
        .looped(is_looped)
        .args(["--crate-type=lib", "--emit=asm", &format!("-Copt-level={level}")]);
    job.build();
    let assembly = std::fs::read_to_string(job.directory.join("case.s")).unwrap();
    assert!(assembly.contains("count_down:"), "{assembly}");
    let is_instruction =
        |line: &&str| line.starts_with('\t') && line.trim_start().starts_with(char::is_alphabetic);
    let names_it = |line: &&str| {
        line.split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| word.trim_start_matches('_') == "count_down")
    };
    assembly.lines().filter(is_instruction).filter(names_it).map(str::to_owned).collect()
}

#[test]
fn no_self_call_in_either_profile() {
    for level in [0, 3] {
        assert_eq!(self_references(level, true), [""; 0], "at level {level}");
        assert_ne!(self_references(level, false), [""; 0], "at level {level}");
    }
}
