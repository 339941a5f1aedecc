//! Rewrites `n * fact(n - 1)` and its kin so that the work comes before the call.

mod macros;
mod operand;
mod operation;
mod results;

use crate::recursion::{Recursion, end_of};
use operation::Primitive;
use quote::ToTokens;
use results::{Outcome, Rewriter};
use syn::{Expr, Ident, ImplItemFn, ReturnType, Type, Visibility, parse_quote};
use tco_macro_core::analysis::Position;
use tco_macro_core::lowering::readable::Names;
use tco_macro_core::model::{Function, Home};

/// A function split in two: a helper with one more parameter, and an entry that starts it off.
pub struct Accumulated<'a> {
    pub helper: Recursion<'a>,
    pub operation: &'static str,
    pub start: Result<Start, Unsure>,
}

pub struct Start {
    pub entry: ImplItemFn,
    /// The accumulator's first value.
    pub identity: Expr,
    /// What has to hold for the results to stay the same.
    pub assumptions: Vec<&'static str>,
}

/// Why the helper may not give the same results.
pub enum Unsure {
    /// Nothing says what the operation does for a result that is not a primitive.
    Type,
    /// This macro has a `return` that would leave the accumulator out.
    Return(Ident),
}

impl<'a> Accumulated<'a> {
    /// `None` unless every recursive call is a result, or waits for the same operation.
    pub fn new(recursion: &Recursion<'a>) -> Option<Self> {
        let [original] = &recursion.functions[..] else { return None };
        let ReturnType::Type(_, result) = &original.sig.output else { return None };
        let mut copy = recursion.clone();
        let (group, analysis) = copy.analyse();
        let (function, body) = (&group.functions[0], &analysis.bodies[0]);
        let calls = body.calls.iter().filter(|call| {
            !matches!(call.position, Position::OnStack) && !recursion.is_namesake(call)
        });
        let names = Names::of(&group.functions, &recursion.source.text);

        let mut helper = helper(original, result, &names, function);
        let name = helper.sig.ident.clone();
        let rewriter = Rewriter::new(function, &group.home, result, &names, &name);
        let outcome = rewriter.rewrite(&mut helper.block, calls.map(end_of).collect())?;
        let start = match macros::with_return(original, &recursion.source.file) {
            Some(name) => Err(Unsure::Return(name)),
            None => Start::values(&outcome, result, body.has_unknown_macro).ok_or(Unsure::Type),
        };
        let start = start.map(|(identity, assumptions)| {
            let ImplItemFn { sig, block, .. } =
                entry(function, &group.home, &names, &name, &identity);
            Start { entry: ImplItemFn { sig, block, ..original.clone() }, identity, assumptions }
        });
        let operation = outcome.operation.name();
        Some(Accumulated { helper: recursion.with_function(helper), operation, start })
    }
}

impl Start {
    /// The identity and the assumptions.
    fn values(
        outcome: &Outcome,
        result: &Type,
        has_unknown_macro: bool,
    ) -> Option<(Expr, Vec<&'static str>)> {
        const MOVED: &str = "the operand after the call can just as well be evaluated before it";
        let primitive = Primitive::of(result)?;
        let assumptions = [
            outcome.operation.caveat(&primitive),
            outcome.moves_work.then_some(MOVED),
            has_unknown_macro.then_some("no macro in the body hides a `return`"),
        ];
        Some((outcome.operation.identity(&primitive)?, assumptions.into_iter().flatten().collect()))
    }

    /// Makes the helper's loop the function itself, with the accumulator as a local.
    pub fn absorb(&self, looped: &mut ImplItemFn) {
        let mut inputs = Vec::from_iter(std::mem::take(&mut looped.sig.inputs));
        let (acc, identity) = (inputs.remove(position(&self.entry)), &self.identity);
        looped.block.stmts.insert(0, parse_quote!(let #acc = #identity;));
        looped.sig.inputs.extend(inputs);
        looped.sig.ident = self.entry.sig.ident.clone();
        (looped.attrs, looped.vis) = (self.entry.attrs.clone(), self.entry.vis.clone());
    }
}

/// The accumulator comes first, so that its operand is evaluated before an argument can move.
fn position(function: &ImplItemFn) -> usize {
    usize::from(function.sig.receiver().is_some())
}

/// The original under another name, and with the accumulator as a parameter.
fn helper(original: &ImplItemFn, result: &Type, names: &Names, function: &Function) -> ImplItemFn {
    const INHERITED: [&str; 3] = ["cfg", "target_feature", "track_caller"];
    let (mut helper, acc) = (original.clone(), names.variable("acc"));
    helper.sig.inputs.insert(position(original), parse_quote!(#acc: #result));
    helper.sig.ident = names.item(&format!("{}_acc", function.name));
    helper.vis = Visibility::Inherited;
    helper.attrs.retain(|attr| INHERITED.iter().any(|name| attr.path().is_ident(name)));
    helper
}

fn entry(
    function: &Function,
    home: &Home,
    names: &Names,
    helper: &Ident,
    identity: &Expr,
) -> ImplItemFn {
    let argument = |index| names.argument(function, index).into_token_stream();
    let mut arguments: Vec<_> = (0..function.params.len()).map(argument).collect();
    arguments.insert(usize::from(function.receiver().is_some()), identity.to_token_stream());
    let generics: Vec<_> = function.generics().collect();
    let code = names.forwarding(function, home, helper, &generics, &arguments);
    parse_quote!(#code)
}
