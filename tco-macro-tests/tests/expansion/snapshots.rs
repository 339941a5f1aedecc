//! What the main shapes expand to.

use proc_macro2::TokenStream;
use quote::quote;

fn expand(options: TokenStream, item: TokenStream) -> String {
    let expansion = tco_macro_core::expand(options, item).unwrap();
    prettyplease::unparse(&syn::parse2(expansion).unwrap())
}

macro_rules! snapshot {
    ($name:ident: #[tailrec$(($($options:tt)*))?] $($item:tt)*) => {
        #[test]
        fn $name() {
            let expansion = expand(quote!($($($options)*)?), quote!($($item)*));
            let mut settings = insta::Settings::clone_current();
            settings.set_omit_expression(true);
            settings.set_prepend_module_to_snapshot(false);
            settings.bind(|| insta::assert_snapshot!(stringify!($name), expansion));
        }
    };
}

snapshot! { scalars:
    #[tailrec]
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
}

snapshot! { destructor_check:
    #[tailrec]
    fn shorten(text: String) -> usize {
        if text.is_empty() { 0 } else { shorten(text.into_shorter()) }
    }
}

snapshot! { drop_early_and_crate_path:
    #[tailrec(drop_early, crate = renamed)]
    fn retry(attempts: u8, log: String) -> String {
        if attempts == 0 { log } else { retry(attempts - 1, String::new()) }
    }
}

snapshot! { mutable_walk:
    #[tailrec]
    fn append(link: &mut Link) {
        match &mut link.next {
            Some(next) => append(next),
            None => link.next = Link::last(),
        }
    }
}

snapshot! { cycle:
    #[tailrec]
    mod parity {
        pub fn is_even(n: u64) -> bool { n == 0 || is_odd(n - 1) }
        pub fn is_odd(n: u64) -> bool { n != 0 && is_even(n - 1) }
    }
}
