//! Follows method lookup from a receiver towards the method that carries the attribute.

use super::ty::by_rank;
use super::{Direction, No, Pair, Rank, Route, SameInstance, Ty, Yes, any};
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::pin::Pin;

/// Dereferences to what may be a `T`. Inference works out `Path`, the list of the pointers on the
/// way. `Zero` puts off the proof that it is one: see [`SameInstance`].
pub trait Reaches<T: ?Sized, Path, Zero> {
    /// The `T`, as far as inference knows it without our help.
    type End: ?Sized;
}

impl<R: ?Sized, T: ?Sized, Zero: SameInstance<R, T>> Reaches<T, (), Zero> for R {
    type End = R;
}
impl<P, T: ?Sized, Rest, Zero> Reaches<T, (Ty<P>, Rest), Zero> for P
where
    P: Deref<Target: Reaches<T, Rest, Zero>> + ?Sized,
{
    type End = <P::Target as Reaches<T, Rest, Zero>>::End;
}

// Lookup's last step. The rank keeps it apart from a dereference.
impl<R, T, Zero: SameInstance<R, T>, const N: usize> Reaches<[T], (Rank<1, [R; N]>, ()), Zero>
    for [R; N]
{
    type End = [R];
}

/// A `self` that lookup can make by borrowing.
pub trait Reference {
    type Referent: ?Sized;
    type To<'a, U: ?Sized + 'a>;
}

impl<T: ?Sized> Reference for &T {
    type Referent = T;
    type To<'a, U: ?Sized + 'a> = &'a U;
}
impl<T: ?Sized> Reference for &mut T {
    type Referent = T;
    type To<'a, U: ?Sized + 'a> = &'a mut U;
}

/// A receiver of type `R`, for a method whose `self` is an `S`.
///
/// As with [`Ty`], the lowest `RANK` whose bounds hold gives the answer. It is a type of its own
/// because each rank slows down every question that is put to it.
pub struct Lookup<const RANK: u8, S, R: ?Sized, Path, Zero>(Ty<S>, Ty<R>, Ty<(Path, Zero)>);

pub fn lookup<S, R: ?Sized, Path, Zero>(_receiver: &R, _: Zero) -> Lookup<0, S, R, Path, Zero> {
    any()
}

macro_rules! lookups {
    ($($rank:literal [$($bounds:tt)*] => $found:ty;)*) => {$(
        impl<S, R: ?Sized, Path, Zero> Lookup<$rank, S, R, Path, Zero> where $($bounds)* {
            pub fn arrival<'a>(self) -> $found {
                any()
            }
        }

        impl<S, R: ?Sized, Path, Zero> Deref for Lookup<$rank, S, R, Path, Zero> {
            type Target = Lookup<{ $rank + 1 }, S, R, Path, Zero>;
            fn deref(&self) -> &Self::Target {
                any()
            }
        }
    )*};
}

// The receiver leads to a `self`, to a sized or an unsized value to borrow, or elsewhere.
lookups! {
    0 [R: Reaches<S, Path, Zero>] => Found<Yes, Path, Unclaimed, Skip<'a>, R::End>;
    1 [S: Reference<Referent: Sized>, R: Reaches<S::Referent, Path, Zero>]
        => Borrowed<'a, Path, S::Referent, S, R::End>;
    2 [S: Reference, R: Reaches<S::Referent, Path, Zero>]
        => Borrowed<'a, Path, Unclaimed, S, R::End>;
    3 [(): Reaches<(), Path, Zero>] => Found<No, Path, Unclaimed, Skip<'a>, S>;
}

type Borrowed<'a, Path, Value, S, End> =
    Found<Yes, Path, Value, &'a <S as Reference>::Referent, <S as Reference>::To<'a, End>>;

/// Whether lookup arrives at the method, by which way, and what is `Passed` for `self`.
pub struct Found<Q, Path, Value, Shared, Passed: ?Sized> {
    pub answer: Ty<Q>,
    _way: Ty<(Path, Value, Shared, Ty<Passed>)>,
}

impl<Q: Direction, Path, Value, Shared, Passed> Found<Q, Path, Value, Shared, Passed> {
    /// Tells inference the answer, and lists what lookup tries first.
    ///
    /// With `Path::Trail` as the result, the error at a long path would not be ours.
    pub fn trail<'a, Trail>(self, _route: Route<Q>, _handle: Ty<Q>, _passed: &Passed) -> Trail
    where
        Path: WithinReach<'a, Value, Shared, Trail = Trail>,
    {
        any()
    }
}

#[diagnostic::on_unimplemented(
    message = "`#[tailrec]` follows a receiver through at most three pointers",
    label = "this receiver is behind more",
    note = "dereference the receiver yourself, as in `(**next).name(..)`"
)]
pub trait WithinReach<'a, Value, Shared> {
    /// The receivers on which a namesake would win: a `&` and a `&mut` of each of three pointers,
    /// and then the `Value` that is borrowed for the method, and a `&` of that.
    type Trail;
}

macro_rules! trails {
    ($([$($N:ident $P:ident)*] $path:ty => $($skip:ty),*;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, Value, Shared, $(const $N: u8, $P: ?Sized + 'a),*> WithinReach<'a, Value, Shared>
            for $path
        {
            type Trail = ($(&'a $P, &'a mut $P,)* $($skip, &'a mut $skip,)* Value, Shared);
        }
    )*};
}

trails! {
    [] () => Skip<'a>, Skip<'a>, Skip<'a>;
    [I A] (Rank<I, A>, ()) => Skip<'a>, Skip<'a>;
    [I A J B] (Rank<I, A>, (Rank<J, B>, ())) => Skip<'a>;
    [I A J B K C] (Rank<I, A>, (Rank<J, B>, (Rank<K, C>, ()))) => ;
}

/// Fills a step that lookup does not take: on this receiver the stand-in is found at once.
type Skip<'a> = &'a mut Unclaimed;

/// What a stand-in for the method returns, if no real method is found before it.
pub struct Unclaimed;

#[diagnostic::on_unimplemented(
    message = "this looks like a self-call, but method lookup finds another method of this name \
               first",
    label = "here",
    note = "write `Self::name(receiver, ..)` for the self-call, or the other method's full path"
)]
pub trait NoNamesake {}

impl NoNamesake for Unclaimed {}

// Each result has a bound of its own. Given the whole tuple, inference would conclude that a
// generic namesake returns `Unclaimed`.
macro_rules! all_unclaimed {
    ($(($($result:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($result: NoNamesake),*> NoNamesake for ($($result,)*) {}
    )*};
}
all_unclaimed!((A B) (A B C D E F G H I) (A B C D E F G H I J));

pub fn no_namesake(_: impl NoNamesake) {}

/// A standard type, none of whose methods take a reference to a pointer as `self`.
pub trait Standard {}

impl Standard for str {}
impl<T> Standard for [T] {}
impl<T: ?Sized> Standard for core::cell::Cell<T> {}
impl<T: ?Sized> Standard for core::cell::RefCell<T> {}

#[diagnostic::on_unimplemented(
    message = "`Self` is a pointer, so this call may reach a method of what it points to",
    label = "here",
    note = "write `Self::name(receiver, ..)` for the self-call, or keep the ordinary call with \
            `on_stack!(..)`"
)]
pub trait NoneBehind<P, S> {}

#[diagnostic::do_not_recommend]
impl<P, S> NoneBehind<P, S> for No {}
#[diagnostic::do_not_recommend]
impl<P: Deref<Target: Standard>, S: Reference<Referent = P>> NoneBehind<P, S> for Yes {}

/// The `Self` of a method. If it is a pointer, an inherent method of another type can take the same
/// `self`. A stand-in cannot find that one, because the trait's own method is at the same step.
pub struct Owner<T: ?Sized>(Ty<T>);
pub struct NoPointer;

impl<T: ?Sized> Owner<T> {
    pub const NEW: Self = Owner(Ty::NEW);
}

impl<T: ?Sized> Deref for Owner<T> {
    type Target = NoPointer;
    fn deref(&self) -> &NoPointer {
        any()
    }
}

impl NoPointer {
    pub fn takes<S>(&self, _is_self_call: impl Sized) {}
}

macro_rules! pointers {
    ($($(#[$gate:meta])* [$($generics:tt)*] $pointer:ty;)*) => {$(
        $(#[$gate])*
        impl<$($generics)*> Owner<$pointer> {
            pub fn takes<S>(&self, _is_self_call: Ty<impl NoneBehind<$pointer, S>>) {}
        }
    )*};
}

pointers! {
    ['a, T: ?Sized] &'a T;
    ['a, T: ?Sized] &'a mut T;
    [T] Pin<T>;
    #[cfg(feature = "alloc")] [T: ?Sized] Box<T>;
    #[cfg(feature = "alloc")] [T: ?Sized] alloc::rc::Rc<T>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))] [T: ?Sized] alloc::sync::Arc<T>;
}

/// Dereferences to a `To`, with no coercion. Inference works out `Path`.
pub trait Follow<To, Path> {
    fn follow(self) -> To;
}

impl<T> Follow<T, ()> for T {
    #[inline(always)]
    fn follow(self) -> T {
        self
    }
}

impl<'a, P: Deref + ?Sized, To, Rest> Follow<To, (Rest,)> for &'a P
where
    &'a P::Target: Follow<To, Rest>,
{
    #[inline(always)]
    fn follow(self) -> To {
        (&**self).follow()
    }
}

impl<'a, P: DerefMut + ?Sized, To, Rest> Follow<To, (Rest,)> for &'a mut P
where
    &'a mut P::Target: Follow<To, Rest>,
{
    #[inline(always)]
    fn follow(self) -> To {
        (&mut **self).follow()
    }
}

impl<'a, T, const N: usize> Follow<&'a [T], [T; N]> for &'a [T; N] {
    #[inline(always)]
    fn follow(self) -> &'a [T] {
        self
    }
}

/// Borrows a place, or reborrows a `&mut`, as a call of a `&mut self` method would.
///
/// It does the work of `Take::from` too, which saves unoptimised code a call.
pub trait Reborrow<'a, How, Passed, Path> {
    fn __tailrec_reborrow(&'a mut self, take: Take<How>) -> Passed;
}

impl<'a, T: ?Sized> Reborrow<'a, AsItIs, &'a mut T, ()> for T {
    #[inline(always)]
    fn __tailrec_reborrow(&'a mut self, _: Take<AsItIs>) -> &'a mut T {
        self
    }
}

impl<'a, T: ?Sized + 'a, Passed, Path> Reborrow<'a, Followed, Passed, Path> for T
where
    &'a mut T: Follow<Passed, Path>,
{
    #[inline(always)]
    fn __tailrec_reborrow(&'a mut self, _: Take<Followed>) -> Passed {
        self.follow()
    }
}

impl<T: ?Sized, Passed> Reborrow<'_, Elsewhere, Passed, ()> for T {
    fn __tailrec_reborrow(&mut self, _: Take<Elsewhere>) -> Passed {
        any()
    }
}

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
pub struct Followed;
/// Followed from the reference that the receiver holds, which outlives the receiver.
pub struct FollowedWithin;
/// The call reaches another method.
pub struct Elsewhere;

by_rank! { take:
    0 [T: Copy] Pair<&T, T> => Take<Copied>;
    0 [T: Copy] Pair<&mut T, T> => Take<Copied>;
    #[cfg(feature = "alloc")] 0 [T] Pair<Box<T>, T> => Take<Unboxed>;
    1 [R: ?Sized, T] Pair<R, T> => Take<AsItIs>;
}

/// Chooses how a borrowed `R` becomes a `self` that is a reference, `S`, if lookup answered `Q`.
/// To a trait object, a coercion would wrap a pointer and not dereference it.
pub struct Lender<const RANK: u8, Q, R: ?Sized, S>(Ty<(Q, S, Ty<R>)>);

pub fn lender<Q: Direction, R: ?Sized, S>(_: Route<Q>, _: &R, _: &S) -> Lender<0, Q, R, S> {
    any()
}

macro_rules! lenders {
    ($([$($generics:tt)*] $lender:ty => $how:ty;)*) => {$(
        impl<$($generics)*> $lender {
            pub fn choose(&self, _: &Take<$how>) {}
        }
    )*};
}

lenders! {
    [R: ?Sized, S] Lender<0, No, R, S> => Elsewhere;
    [T, const N: usize] Lender<0, Yes, &[T; N], &[T]> => FollowedWithin;
    [R: ?Sized, S: Reference<Referent: IsNoObject>] Lender<1, Yes, R, S> => AsItIs;
    [R: ?Sized, S] Lender<2, Yes, &R, S> => FollowedWithin;
    [] Follower => Followed;
}

/// The last rank of a [`Lender`].
pub struct Follower;

macro_rules! chain_lenders {
    ($($rank:literal => $next:ty;)*) => {$(
        impl<Q, R: ?Sized, S> Deref for Lender<$rank, Q, R, S> {
            type Target = $next;
            fn deref(&self) -> &Self::Target {
                any()
            }
        }
    )*};
}

chain_lenders! {
    0 => Lender<1, Q, R, S>;
    1 => Lender<2, Q, R, S>;
    2 => Follower;
}

pub trait IsNoObject {}

impl<T> IsNoObject for T {}
impl<T> IsNoObject for [T] {}
impl IsNoObject for str {}

impl<How> Take<How> {
    pub const NEW: Self = Take(PhantomData);
}

impl Take<AsItIs> {
    #[inline(always)]
    pub const fn from<T>(self, receiver: T) -> T {
        receiver
    }
}

impl Take<Followed> {
    #[inline(always)]
    pub fn from<To, Path>(self, receiver: impl Follow<To, Path>) -> To {
        receiver.follow()
    }
}

impl Take<FollowedWithin> {
    #[inline(always)]
    pub fn from<To, Path>(self, receiver: &(impl Follow<To, Path> + Copy)) -> To {
        (*receiver).follow()
    }
}

impl Take<Elsewhere> {
    pub fn from<T, U>(self, _receiver: T) -> U {
        any()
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
