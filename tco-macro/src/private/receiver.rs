//! Follows method lookup from a receiver towards the method that carries the attribute.

use super::ty::by_rank;
use super::{No, Pair, Ty, Yes, any};
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ops::Deref;
use core::pin::Pin;

/// The type that `N` dereferences lead to.
pub trait Derefs<const N: u8> {
    type Target: ?Sized;
}

impl<T: ?Sized> Derefs<0> for T {
    type Target = T;
}

macro_rules! derefs {
    ($($fewer:literal)*) => {$(
        impl<T: Deref<Target: Derefs<$fewer>> + ?Sized> Derefs<{ $fewer + 1 }> for T {
            type Target = <T::Target as Derefs<$fewer>>::Target;
        }
    )*};
}
derefs!(0 1 2 3 4 5 6);

type At<R, const N: u8> = Via<<R as Derefs<N>>::Target>;

/// A receiver of type `R`, for a method whose `self` is an `S`: a `B`, or a reference to one.
///
/// As with [`Ty`], the lowest `RANK` whose bounds hold gives the answer. It is a type of its own
/// because each rank slows down every question that is put to it.
pub struct Lookup<const RANK: u8, R: ?Sized, S, B: ?Sized>(Ty<R>, Ty<S>, Ty<B>);

pub fn lookup<R: ?Sized, S, B: ?Sized>(_: Ty<R>, _: Ty<S>, _: Ty<B>) -> Lookup<0, R, S, B> {
    any()
}

// What lookup would borrow to get a `self` of this type.
by_rank! { referent:
    0 [T: ?Sized] &T => Ty<T>;
    0 [T: ?Sized] &mut T => Ty<T>;
    1 [T: ?Sized] T => Ty<T>;
}

// Can an inherent method of another type take `self` as this type?
by_rank! { is_pointer:
    0 [T: ?Sized] &T => Ty<Yes>;
    0 [T: ?Sized] &mut T => Ty<Yes>;
    0 [T] Pin<T> => Ty<Yes>;
    #[cfg(feature = "alloc")] 0 [T: ?Sized] Box<T> => Ty<Yes>;
    #[cfg(feature = "alloc")] 0 [T: ?Sized] alloc::rc::Rc<T> => Ty<Yes>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    0 [T: ?Sized] alloc::sync::Arc<T> => Ty<Yes>;
    1 [T: ?Sized] T => Ty<No>;
}

/// Where lookup goes before it finds the method. A namesake at any of these steps wins.
pub struct Trail<Found, Reach, A = Skip, B = Skip, C = Skip, Last = Skip> {
    pub found: Ty<Found>,
    pub reach: Reach,
    pub pointers: (A, B, C),
    /// The step at which the receiver is borrowed for the method.
    pub borrowed: Last,
}

/// A step that lookup takes, to a `T`.
pub struct Via<T: ?Sized>(Ty<T>);
/// A step that lookup does not take.
pub struct Skip;
pub struct Near;
pub struct TooFar;

macro_rules! trails {
    ($($rank:literal [$($generics:tt)*] $receiver:ty => $trail:ty;)*) => {$(
        impl<S, B: ?Sized, $($generics)*> Lookup<$rank, $receiver, S, B> {
            pub fn trail(&self) -> $trail {
                any()
            }
        }

        impl<R: ?Sized, S, B: ?Sized> Deref for Lookup<$rank, R, S, B> {
            type Target = Lookup<{ $rank + 1 }, R, S, B>;
            fn deref(&self) -> &Self::Target {
                any()
            }
        }
    )*};
}

trails! {
    0 [] S => Trail<Yes, Near>;
    1 [] B => Trail<Yes, Near, Skip, Skip, Skip, Via<B>>;
    2 [R: Derefs<1, Target = S> + ?Sized] R => Trail<Yes, Near, Via<R>>;
    3 [R: Derefs<1, Target = B> + ?Sized] R => Trail<Yes, Near, Via<R>, Skip, Skip, Via<B>>;
    4 [R: Derefs<1> + Derefs<2, Target = S> + ?Sized] R => Trail<Yes, Near, Via<R>, At<R, 1>>;
    5 [R: Derefs<1> + Derefs<2, Target = B> + ?Sized] R
        => Trail<Yes, Near, Via<R>, At<R, 1>, Skip, Via<B>>;
    6 [R: Derefs<1> + Derefs<2> + Derefs<3, Target = S> + ?Sized] R
        => Trail<Yes, Near, Via<R>, At<R, 1>, At<R, 2>>;
    7 [R: Derefs<1> + Derefs<2> + Derefs<3, Target = B> + ?Sized] R
        => Trail<Yes, Near, Via<R>, At<R, 1>, At<R, 2>, Via<B>>;
    8 [R: Derefs<4, Target = B> + ?Sized] R => Trail<Yes, TooFar>;
    9 [R: Derefs<5, Target = B> + ?Sized] R => Trail<Yes, TooFar>;
    10 [R: Derefs<6> + ?Sized] R => Trail<No, TooFar>;
    11 [R: ?Sized] R => Trail<No, Near>;
}

#[diagnostic::on_unimplemented(
    message = "`#[tailrec]` follows a receiver through at most three pointers",
    note = "dereference the receiver yourself, as in `(**next).name(..)`"
)]
pub trait WithinReach {}

impl WithinReach for Near {}

pub fn within_reach(_: impl WithinReach) {}

// The receivers that lookup tries at a step.
impl<T: ?Sized> Via<T> {
    pub fn ty(&self) -> Ty<T> {
        any()
    }
    pub fn by_ref<'a>(&self) -> &'a T {
        any()
    }
    pub fn by_mut<'a>(&self) -> &'a mut T {
        any()
    }
}

// Receivers on which the stand-in for the method is found at once.
impl Skip {
    pub fn ty(&self) -> Ty<Unclaimed> {
        any()
    }
    pub fn by_ref(&self) -> &mut Unclaimed {
        any()
    }
    pub fn by_mut(&self) -> &mut &mut Unclaimed {
        any()
    }
}

/// What a stand-in for the method returns, if no real method is found before it.
pub struct Unclaimed;

#[diagnostic::on_unimplemented(
    message = "this looks like a self-call, but method lookup finds another method of this name \
               first",
    note = "write `Self::name(receiver, ..)` for the self-call, or the other method's full path"
)]
pub trait NoNamesake {}

type Three = (Unclaimed, Unclaimed, Unclaimed);

impl NoNamesake for Unclaimed {}
impl NoNamesake for (Three, Three, Three) {}

pub fn no_namesake(_: impl NoNamesake) {}

/// Borrows a place, or reborrows a `&mut`, as a call of a `&mut self` method would.
pub trait Reborrow {
    #[inline(always)]
    fn __tailrec_reborrow(&mut self) -> &mut Self {
        self
    }
}

impl<T: ?Sized> Reborrow for T {}

/// Borrows a value, or gives up the right to write through a `&mut`.
pub trait Share<'a, T: ?Sized> {
    fn __tailrec_share(self) -> &'a T;
}

impl<'a, T: ?Sized> Share<'a, T> for &'a T {
    #[inline(always)]
    fn __tailrec_share(self) -> &'a T {
        self
    }
}

impl<'a, T: ?Sized> Share<'a, T> for &'a mut T {
    #[inline(always)]
    fn __tailrec_share(self) -> &'a T {
        self
    }
}

/// Gets the value for a `self` parameter out of a receiver, in the way that `How` names.
pub struct Take<How>(PhantomData<How>);
pub struct AsItIs;
pub struct Copied;
pub struct Unboxed;

by_rank! { take:
    0 [T: Copy] Pair<&T, T> => Take<Copied>;
    0 [T: Copy] Pair<&mut T, T> => Take<Copied>;
    #[cfg(feature = "alloc")] 0 [T] Pair<Box<T>, T> => Take<Unboxed>;
    1 [R: ?Sized, T] Pair<R, T> => Take<AsItIs>;
}

impl<How> Take<How> {
    pub const NEW: Self = Take(PhantomData);
}

impl Take<AsItIs> {
    #[inline(always)]
    pub const fn from<T>(self, receiver: T) -> T {
        receiver
    }
}

impl Take<Copied> {
    #[inline(always)]
    pub const fn from<T: Copy>(self, receiver: &T) -> T {
        *receiver
    }
}

#[cfg(feature = "alloc")]
impl Take<Unboxed> {
    #[inline(always)]
    #[allow(clippy::boxed_local)]
    pub fn from<T>(self, receiver: Box<T>) -> T {
        *receiver
    }
}
