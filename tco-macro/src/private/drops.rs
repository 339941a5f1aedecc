//! Questions about destructors.

use super::ty::by_rank;
use super::{No, Question, Ty, Unsized, Yes, any};
#[cfg(feature = "alloc")]
use alloc::{boxed::Box, string::String};
use core::array;
use core::marker::PhantomData;
use core::mem::{needs_drop, size_of};
use core::ops::Deref;

pub struct NeedsDrop<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Question for NeedsDrop<T> {
    const YES: bool = needs_drop::<T>();
}

// Does dropping a value do anything at all?
by_rank! { has_glue:
    0 [T: ?Sized] T => Ty<NeedsDrop<T>>;
}

// Does dropping a value do more than free the box around it, or pass over plain items?
by_rank! { drops:
    #[cfg(feature = "alloc")] 0 [T: ?Sized] Box<Box<T>> => Ty<NeedsDrop<T>>;
    #[cfg(feature = "alloc")] 1 [T: ?Sized] Box<T> => Ty<NeedsDrop<T>>;
    0 [T, const N: usize] array::IntoIter<T, N> => Ty<NeedsDrop<T>>;
    2 [T: ?Sized] T => Ty<NeedsDrop<T>>;
}

// A part of `drops` whose answer names no generic parameter, so `cargo check` can give it.
by_rank! { surely_drops:
    #[cfg(feature = "alloc")] 0 [T: ?Sized] Box<Box<T>> => Ty<No>;
    #[cfg(feature = "alloc")] 0 [] String => Ty<Yes>;
    #[cfg(feature = "alloc")] 0 [] Option<String> => Ty<Yes>;
    #[cfg(feature = "alloc")] 1 [T: Drop + ?Sized] Box<T> => Ty<Yes>;
    0 [T, const N: usize] array::IntoIter<T, N> => Ty<No>;
    1 [T: Drop] Option<T> => Ty<Yes>;
    #[cfg(feature = "alloc")] 2 [T: ?Sized] Box<T> => Ty<No>;
    3 [T: Drop + ?Sized] T => Ty<Yes>;
    4 [T: ?Sized] T => Ty<No>;
}

by_rank! { implements_drop:
    0 [T: Drop + ?Sized] T => Ty<Yes>;
    1 [T: ?Sized] T => Ty<No>;
}

by_rank! { implements_deref:
    0 [T: Deref + ?Sized] T => Ty<Yes>;
    1 [T: ?Sized] T => Ty<No>;
}

// Does what a value leads to end with the value?
by_rank! { owns_target:
    0 [T: ?Sized] &T => Ty<No>;
    0 [T: ?Sized] &mut T => Ty<No>;
    0 [T: ?Sized] *const T => Ty<No>;
    0 [T: ?Sized] *mut T => Ty<No>;
    0 [T: ?Sized] core::ptr::NonNull<T> => Ty<No>;
    1 [T: ?Sized] T => Ty<Yes>;
}

by_rank! { is_raw_pointer:
    0 [T: ?Sized] *const T => Ty<Yes>;
    0 [T: ?Sized] *mut T => Ty<Yes>;
    1 [T: ?Sized] T => Ty<No>;
}

by_rank! { is_box:
    #[cfg(feature = "alloc")] 0 [T: ?Sized] Box<T> => Ty<Yes>;
    1 [T: ?Sized] T => Ty<No>;
}

// The type whose fields a field access can move out.
by_rank! { unboxed:
    #[cfg(feature = "alloc")] 0 [T] Box<Box<T>> => Ty<T>;
    #[cfg(feature = "alloc")] 1 [T] Box<T> => Ty<T>;
    2 [T] T => Ty<T>;
    3 [T: ?Sized] T => Ty<Unsized<T>>;
}

// What a value can still hold once a variant is ruled out.
by_rank! { without_some:
    0 [T] Option<T> => Ty<()>;
    1 [T: ?Sized] T => Ty<T>;
}
by_rank! { without_ok:
    0 [T, E] Result<T, E> => Ty<E>;
    1 [T: ?Sized] T => Ty<T>;
}
by_rank! { without_err:
    0 [T, E] Result<T, E> => Ty<T>;
    1 [T: ?Sized] T => Ty<T>;
}

// The hidden iterator of a `for` loop, and what it yields.
by_rank! { iterator:
    0 [T: IntoIterator] T => Ty<T::IntoIter>;
}
by_rank! { item:
    0 [T: IntoIterator] T => Ty<T::Item>;
}

/// Stored beside a partly moved value, so that even a zero-sized rest shows in a size.
pub type Padding = [u8; 64];

pub const PADDING: Padding = [0; 64];

/// Does the future `F` keep a value and its [`PADDING`] across an `await`?
///
/// It does only if the rest of that value has to be dropped. This leans on how futures
/// are laid out today; should that change, the answer becomes "yes", which is the safe one.
pub struct KeepsPadding<F>(F);

impl<F> Question for KeepsPadding<F> {
    const YES: bool = size_of::<F>() >= size_of::<Padding>();
}

by_rank! { keeps_padding:
    0 [F] F => Ty<KeepsPadding<F>>;
}

/// The constructor of a tuple struct or variant, whose parameters are its fields.
pub trait Constructor<Fields> {
    type Built;
}

macro_rules! constructors {
    () => {
        impl<C: Fn() -> T, T> Constructor<()> for C {
            type Built = T;
        }
    };
    ($first:ident $($field:ident)*) => {
        impl<C: Fn($first, $($field),*) -> T, T, $first, $($field),*>
            Constructor<($first, $($field,)*)> for C
        {
            type Built = T;
        }
        constructors!($($field)*);
    };
}
constructors!(A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12 A13 A14 A15 A16);

/// What `constructor` builds; also tells inference its fields, as a tuple.
pub fn construct<C: Constructor<Fields>, Fields>(_constructor: C, _: Ty<Fields>) -> C::Built {
    any()
}
