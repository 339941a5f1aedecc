// error: they differ in the bounds of their generic parameters
// error: they differ in the bounds of their generic parameters
#[tco_macro::tailrec]
pub mod names {
    pub trait InScope {
        fn name(&self) -> u8 { 1 }
    }
    impl<T> InScope for T {}

    pub mod other {
        pub trait ByBound {
            fn name(&self) -> u8 { 2 }
        }
        impl<T> ByBound for T {}
    }

    pub fn first<T: other::ByBound>(item: T, n: u8) -> u8 {
        if n == 0 { item.name() } else { second(item, n - 1) }
    }

    pub fn second<T>(item: T, n: u8) -> u8 {
        if n == 0 { item.name() } else { first(item, n - 1) }
    }
}

#[tco_macro::tailrec]
pub mod opaque {
    pub fn first(item: impl Copy) {
        second(item)
    }

    fn second(item: impl Clone + Copy) {
        first(item)
    }
}

fn main() {}
