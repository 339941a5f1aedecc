//! Booleans as types, so that a verdict is a constant.

use super::{Ty, any};
use core::marker::PhantomData;

pub trait Question {
    const YES: bool;
}

pub struct Is<const ANSWER: bool>;
pub type Yes = Is<true>;
pub type No = Is<false>;
pub struct Not<Q>(Q);
pub struct And<A, B>(A, B);
pub struct Or<A, B>(A, B);

impl<const ANSWER: bool> Question for Is<ANSWER> {
    const YES: bool = ANSWER;
}
impl<Q: Question> Question for Not<Q> {
    const YES: bool = !Q::YES;
}
impl<A: Question, B: Question> Question for And<A, B> {
    const YES: bool = A::YES && B::YES;
}
impl<A: Question, B: Question> Question for Or<A, B> {
    const YES: bool = A::YES || B::YES;
}

pub fn yes() -> Ty<Yes> {
    any()
}
pub fn no() -> Ty<No> {
    any()
}
pub fn not<Q>(_: Ty<Q>) -> Ty<Not<Q>> {
    any()
}
pub fn and<A, B>(_: Ty<A>, _: Ty<B>) -> Ty<And<A, B>> {
    any()
}
pub fn or<A, B>(_: Ty<A>, _: Ty<B>) -> Ty<Or<A, B>> {
    any()
}

/// The type of a verdict's constant. `PhantomData` can be matched as a pattern,
/// and patterns are the one place where `cargo check` evaluates a constant.
pub type Verdict<Q> = PhantomData<Q>;

pub fn verdict_on<Q>(_: Ty<Q>) -> Verdict<Q> {
    any()
}
