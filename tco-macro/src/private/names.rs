//! Whether a standard name has its standard meaning.

/// Declares a function that can be named only with one of the listed primitives.
macro_rules! classes {
    ($($class:ident by $member:ident: $($primitive:ty)*;)*) => {$(
        #[diagnostic::on_unimplemented(
            message = "`#[tailrec]` takes this name for a primitive type, but here it means `{Self}`",
            label = "not that primitive",
            note = "write this type by another name, or by a path such as `self::name`"
        )]
        pub trait $member {}

        $(#[diagnostic::do_not_recommend] impl $member for $primitive {})*

        pub fn $class<T: $member + ?Sized>() {}
    )*};
}

classes! {
    integer by IsInteger: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize;
    other_scalar by IsOtherScalar: f32 f64 bool char;
    text by IsText: str;
}

/// A glob import of this is ambiguous beside any other macro of the name.
pub mod standard {
    pub use crate::on_stack as tailrec_needs_the_standard_macro_or_a_path_to_yours;
}
