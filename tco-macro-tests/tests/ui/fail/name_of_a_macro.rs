// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: `tailrec_needs_the_standard_macro_or_a_path_to_yours` is ambiguous
// error: unlabeled `break` inside of a labeled block
// error: cannot call non-const method `<str as ToString>::to_string` in constants
// error: cannot call non-const method `<str as ToString>::to_string` in constant functions
use tco_macro::tailrec;

macro_rules! dbg { ($value:expr) => { { let _ = &$value; } }; }
macro_rules! vec { ($value:expr) => { [$value.len()] }; }
macro_rules! println { ($($input:tt)*) => { if false { std::println!($($input)*) } }; }
macro_rules! format { ($n:expr) => { $n.to_string().len() as u8 }; }
macro_rules! on_stack { ($n:expr) => { $n.to_string().len() as u8 }; }
macro_rules! assert { ($holds:expr) => { if !$holds { break } }; }
macro_rules! line { () => { "".to_string().len() as u8 }; }
macro_rules! matches { ($value:expr, $pattern:pat) => { "".to_string().is_empty() == ($value == 0) }; }

#[tailrec]
pub fn borrowed(n: u8, text: String) {
    dbg!(text);
    if n > 0 { borrowed(n - 1, String::new()) }
}

#[tailrec]
pub fn not_collected(n: u8, text: String) {
    drop(vec![text]);
    if n > 0 { not_collected(n - 1, String::new()) }
}

#[tailrec]
pub fn not_evaluated(n: u8, text: String) {
    println!("{:?}", text.into_bytes());
    if n > 0 { not_evaluated(n - 1, String::new()) }
}

#[tailrec]
pub fn in_a_closure(n: u8, text: String) {
    (move || println!("{text}"))();
    if n > 0 { in_a_closure(n - 1, String::new()) }
}

#[tailrec]
pub fn temporary(n: u8) {
    if n > 1 { temporary(format!(n)) }
}

#[tailrec]
pub fn not_ours(n: u8) {
    if n > 1 { not_ours(on_stack!(n)) }
}

#[tailrec]
pub fn left_early(n: u8, text: String) {
    loop {
        assert!(n > 9);
        drop(text);
        break;
    }
    if n > 0 { left_early(n - 1, String::new()) }
}

#[tailrec]
pub fn not_constant(n: u8) {
    if n > 0 { not_constant(line!()) }
}

#[tailrec]
pub fn fails_on_a_sample(n: u8) {
    if let true = matches!(n, 0) { fails_on_a_sample(1) }
}

fn main() {}
