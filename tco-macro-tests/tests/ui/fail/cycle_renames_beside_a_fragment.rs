// error: they differ in the number or names of their generic parameters
macro_rules! define {
    ($count:expr) => {
        #[tco_macro::tailrec]
        pub mod sizes {
            pub fn first<T>(n: u8, value: &T) -> Vec<usize> {
                if n == 0 { Vec::new() } else { second(n - 1, value) }
            }

            fn second<U>(n: u8, value: &U) -> Vec<usize> {
                if n == 0 { vec![$count * size_of::<U>()] } else { first(n, value) }
            }
        }
    };
}

define!(1 + 2);

fn main() {}
