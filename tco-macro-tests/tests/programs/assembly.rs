#[cfg_attr(looped, tco_macro::tailrec)]
#[unsafe(no_mangle)]
pub fn count_down(n: u64, text: &str) -> usize {
    // An address that escapes keeps the optimiser from removing the call by itself.
    std::hint::black_box(&n);
    if n == 0 { text.len() } else { count_down(n - 1, text) }
}
