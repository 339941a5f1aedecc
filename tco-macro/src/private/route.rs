//! Whether a call that looks like a self-call is one.

use super::ty::by_rank;
use super::{No, Ty, Yes, any};
use core::any::type_name;
use core::convert::Infallible;
use core::marker::PhantomData;

/// Sends a call to the jump if `Q` is [`Yes`], and to the ordinary call if it is [`No`].
///
/// Only one variant has any values, so even unoptimised code does not test which it is.
pub enum Route<Q: Direction> {
    Jump(Q::Jump),
    Call(Q::Call),
}

pub trait Direction: Sized {
    type Jump: Copy;
    type Call: Copy;
    const ROUTE: Route<Self>;
}

impl Direction for Yes {
    type Jump = ();
    type Call = Infallible;
    const ROUTE: Route<Self> = Route::Jump(());
}

impl Direction for No {
    type Jump = Infallible;
    type Call = ();
    const ROUTE: Route<Self> = Route::Call(());
}

impl<Q: Direction> Copy for Route<Q> {}
impl<Q: Direction> Clone for Route<Q> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q: Direction> Route<Q> {
    pub const NEW: Self = Q::ROUTE;

    pub fn follows(self, _handle: Ty<Q>, _answer: Ty<Q>) {}
}

impl Route<Yes> {
    #[inline(always)]
    pub const fn enter(self) {}

    #[inline(always)]
    pub const fn pass<T>(self, value: T) -> T {
        value
    }

    pub fn keep_type<T, U>(self, _argument: &T, _cast: &U) {}

    /// The instance that has to be the running one.
    pub fn instance<F, Own>(self, callee: F, _own: Own) -> F {
        callee
    }

    pub fn inferred_instance<F, Own>(self, callee: F, _own: Own) -> F {
        callee
    }
}

// The jump beside another function's call must build too, whatever its arguments are.
impl Route<No> {
    /// Diverges, so that the borrow checker never sees the jump.
    pub const fn enter(self) -> ! {
        any()
    }

    pub const fn pass<T, U>(self, value: T) -> U {
        core::mem::forget(value);
        any()
    }

    /// Tells inference the type of a cast that no parameter receives.
    pub fn keep_type<T>(self, _argument: &T, _cast: &T) {}

    pub fn instance<F, Own>(self, _callee: F, own: Own) -> Own {
        own
    }

    /// Tells inference the generic arguments of a callee that nothing is passed to.
    pub fn inferred_instance<F>(self, _callee: F, own: F) -> F {
        own
    }
}

pub struct Pair<A: ?Sized, B: ?Sized>(PhantomData<A>, PhantomData<B>);

pub fn pair<A: ?Sized, B: ?Sized>(_: Ty<A>, _: Ty<B>) -> Ty<Pair<A, B>> {
    any()
}

by_rank! { same_type:
    0 [T] Pair<T, T> => Ty<Yes>;
    1 [A, B] Pair<A, B> => Ty<No>;
}

// With a `0` in front, this leaves a number's type open: see `SameInstance`.
by_rank! { may_be_same:
    0 [Zero: SameInstance<A, B>, A, B] Pair<Zero, Pair<A, B>> => Ty<Yes>;
    1 [Zero, A, B] Pair<Zero, Pair<A, B>> => Ty<No>;
}

by_rank! { other_type:
    0 [T] Pair<T, T> => Ty<No>;
    1 [A, B] Pair<A, B> => Ty<Yes>;
}

// Unlike `and`, this settles on `Yes` or `No` during type checking.
by_rank! { both:
    0 [] Pair<Yes, Yes> => Ty<Yes>;
    1 [A, B] Pair<A, B> => Ty<No>;
}

#[diagnostic::on_unimplemented(
    message = "a macro calls this `#[tailrec]` function where the attribute cannot see it",
    note = "write the call in the function itself, outside the macro"
)]
pub trait CallIsVisible {}

by_rank! { either:
    0 [] Pair<No, No> => Ty<No>;
    1 [A, B] Pair<A, B> => Ty<Yes>;
}

#[diagnostic::on_unimplemented(
    message = "this function has no self-call for `#[tailrec]` to turn into a jump",
    label = "each call of this name reaches another function",
    note = "remove the attribute; for functions that call each other, put it on the `mod` or \
            `impl` block around them"
)]
pub trait HasSelfCall {}

impl HasSelfCall for Yes {}

pub fn has_self_call(_: Ty<impl HasSelfCall>) {}

#[diagnostic::on_unimplemented(
    message = "this call has other generic arguments, or reaches another impl, so it cannot be \
               a jump",
    label = "another instance of the function",
    note = "keep the generic arguments as they are, or mark the call with `on_stack!(..)`"
)]
pub trait SameInstance<Reached: ?Sized, Own: ?Sized> {}

// Asked of a `0`, this fails at once for types that cannot be the same. Otherwise it waits until
// numbers without a suffix get their default type, and so never gives one of them ours.
#[diagnostic::do_not_recommend]
impl<T: ?Sized> SameInstance<T, T> for i32 {}
#[diagnostic::do_not_recommend]
impl<T: ?Sized> SameInstance<T, T> for u8 {}

pub fn same_instance<Own, F>(_own: Own, _callee: F, _zero: impl SameInstance<F, Own>) {}

#[diagnostic::on_unimplemented(
    message = "another method has the same name as this one, and `#[tailrec]` cannot tell them \
               apart",
    label = "the path `Self::..` leads to a method with another receiver",
    note = "put `#[tailrec]` on the `impl` block and write the call as `<Self as \
            Trait>::name(..)`, or rename one of the two"
)]
pub trait SameReceiver<Own> {}

impl<R> SameReceiver<R> for R {}

/// A receiver for a dead call, which builds only if the method takes an `Own`.
pub fn same_receiver<Own, R: SameReceiver<Own>>() -> R {
    any()
}

/// Whether `Self::name` is the running function, and not another method in front of it.
///
/// `Reached` is the type of `Self::name`, and `Local` that of a closure in the running function.
/// The comparison folds to a constant when optimised.
#[inline(always)]
pub fn reaches_itself<Reached: Copy, Local: Copy>(_: Reached, _: Local) -> bool {
    type_name::<Local>().as_bytes().starts_with(type_name::<Reached>().as_bytes())
        || is_in_the_same_trait(type_name::<Reached>(), type_name::<Local>())
}

/// The method is always `<Type as Trait>::name`, but its impl is named as it is written, and is
/// `module::<impl Trait for Type>` in the module of neither.
#[inline(never)]
fn is_in_the_same_trait(reached: &str, local: &str) -> bool {
    let is_outermost = |(at, _): &(usize, &str)| depth(&reached[..*at]) == 1;
    let outermost = reached.match_indices(" as ").find(is_outermost);
    let Some((at, keyword)) = outermost.filter(|_| reached.starts_with('<')) else {
        return false;
    };
    let wanted = trait_at(&reached[at + keyword.len()..]);
    [" as ", "<impl "]
        .iter()
        .flat_map(|keyword| local.match_indices(keyword))
        .any(|(at, keyword)| is_same_trait(wanted, trait_at(&local[at + keyword.len()..])))
}

/// The trait that `text` starts with, and its arguments.
fn trait_at(text: &str) -> &str {
    let is_end = |(at, _): &(usize, &str)| depth(&text[..*at]) == 0;
    text.match_indices([' ', '>']).find(is_end).map_or(text, |(at, _)| &text[..at])
}

/// How many angle brackets are open at the end of `text`.
fn depth(text: &str) -> usize {
    let count = |mark: &str| text.matches(mark).count();
    (count("<") + count("->")).saturating_sub(count(">"))
}

/// An associated type or a constant is `written` unevaluated, so only the path counts then.
fn is_same_trait(reached: &str, written: &str) -> bool {
    let words = |text| str::split(text, ['<', '>', '(', ')', '[', ']', ',', ' ']);
    let is_value = |word: &str| {
        word.parse::<i128>().is_ok() || word.parse::<bool>().is_ok() || word.starts_with('\'')
    };
    let is_unevaluated = || {
        let difference = words(reached).zip(words(written)).find(|(first, second)| first != second);
        written.contains(" as ")
            || difference.is_some_and(|(value, other)| is_value(value) && !is_value(other))
    };
    reached == written || words(reached).next() == words(written).next() && is_unevaluated()
}
