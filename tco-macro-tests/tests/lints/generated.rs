//! The attribute inside `macro_rules!`, where lints judge spans differently.

macro_rules! define {
    ($ty:ty, $step:expr, $down:ident) => {
        #[tco_macro::tailrec]
        fn $down(n: $ty, text: String) -> Vec<u8> {
            let bytes = text.into_bytes();
            if n == 0 {
                return bytes;
            }
            $down(n - $step, bytes.into_iter().map(char::from).rev().collect())
        }

        struct Link(Option<Box<Self>>);

        impl Link {
            #[tco_macro::tailrec]
            fn grow(&mut self, n: $ty) -> $ty {
                if let Some(next) = &mut self.0 {
                    return next.grow(n + $step);
                }
                self.0 = Some(Box::new(Self(None)));
                n
            }
        }

        #[tco_macro::tailrec]
        mod parity {
            pub(super) const fn is_even(n: $ty) -> bool {
                n == 0 || is_odd(n - $step)
            }

            const fn is_odd(n: $ty) -> bool {
                n != 0 && is_even(n - $step)
            }
        }
    };
}

define!(u32, 1, reverse);

#[test]
fn each_gives_its_result() {
    assert_eq!(reverse(3, "ab".into()), b"ba", "a function");
    assert_eq!(Link(Some(Box::new(Link(None)))).grow(0), 1, "a walk");
    assert!(parity::is_even(4), "a cycle");
}
