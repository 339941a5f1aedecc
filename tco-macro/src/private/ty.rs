//! Names for types that only inference knows.

use super::any;
use core::marker::PhantomData;
use core::ops::Deref;

/// A zero-sized name for `T`.
pub type Ty<T> = Rank<0, T>;

/// Each rank dereferences to the next, so method lookup takes the lowest rank whose
/// bounds hold. That is how a question gets different answers for different types.
pub struct Rank<const N: u8, T: ?Sized>(PhantomData<fn() -> *const T>);

impl<T: ?Sized> Copy for Ty<T> {}
impl<T: ?Sized> Clone for Ty<T> {
    fn clone(&self) -> Self {
        *self
    }
}

macro_rules! chain_ranks {
    ($($rank:literal)*) => {$(
        impl<T: ?Sized> Deref for Rank<$rank, T> {
            type Target = Rank<{ $rank + 1 }, T>;
            fn deref(&self) -> &Self::Target {
                any()
            }
        }
    )*};
}
chain_ranks!(0 1 2 3);

/// Declares a method for each listed rank: `rank [generics] Type => Result`.
macro_rules! by_rank {
    ($method:ident: $($(#[$gate:meta])* $rank:literal [$($generics:tt)*] $ty:ty => $result:ty;)*) => {$(
        $(#[$gate])*
        #[allow(drop_bounds)]
        impl<$($generics)*> $crate::__private::Rank<$rank, $ty> {
            pub fn $method(&self) -> $result {
                $crate::__private::any()
            }
        }
    )*};
}
pub(super) use by_rank;

impl<T: ?Sized> Ty<T> {
    pub const NEW: Self = Rank(PhantomData);

    /// Marks the one use of a name for a type that tells inference which type it is.
    pub fn tap(self) -> Self {
        self
    }

    /// Tells inference that `T` is the type of this place.
    pub fn of(self, _place: &T) {}

    /// A place of type `T`, once dereferenced.
    pub fn place<'a>(self) -> &'a mut T {
        any()
    }
}

impl<T> Ty<T> {
    /// Tells inference that this value coerces to `T`.
    pub fn is(self, _value: T) {}

    pub fn value(self) -> T {
        any()
    }
}

pub fn type_of<T: ?Sized>(_place: &T) -> Ty<T> {
    Ty::NEW
}

pub fn referent<'a, T: ?Sized>(_place: *const T) -> &'a T {
    any()
}

// A type that can be held in a variable and has the same fields and methods.
by_rank! { sized:
    0 [T] T => Ty<T>;
    1 [T: ?Sized] T => Ty<Unsized<T>>;
}

/// Stands in for an unsized `T`.
pub struct Unsized<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Deref for Unsized<T> {
    type Target = T;
    fn deref(&self) -> &T {
        any()
    }
}

impl<T: ?Sized> core::ops::DerefMut for Unsized<T> {
    fn deref_mut(&mut self) -> &mut T {
        any()
    }
}

/// Tells inference that `second`, once dereferenced enough, has the type of `first`.
pub fn same<T: ?Sized>(_first: &T, _second: &T) {}
