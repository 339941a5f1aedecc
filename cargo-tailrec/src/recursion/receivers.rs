//! Guesses whether the receiver of a call has the caller's own type, from what its file declares.

use super::declarations::{Declarations, Field};
use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, GenericArgument, Ident, Member, Pat, Path, PathArguments, Type};
use tco_macro_core::analysis::Body;
use tco_macro_core::model::Function;
use tco_macro_core::syntax::{
    NodeId, bare_ident, is_capitalised, last_ident, name_of, path_in, peel, peel_type,
};

/// Ordered from the least like the own type to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    Other,
    Unknown,
    /// A collection or an `Option` with the own type in it.
    Holder,
    /// The own type, or a pointer to it.
    Own,
}

/// How the name ends of a type that method lookup sees through, or that one of [`ACCESSORS`] does.
const POINTERS: &str = "Arc Box Cell Cow Guard Lock Mutex NonNull Pin Ptr Rc Ref RefMut Shared";
const ACCESSORS: &str = "as_mut as_ref borrow borrow_mut clone deref deref_mut lock read write";
/// Methods that take the one value out of an `Option`, a `Result` or a map's entry.
const UNWRAPPERS: &str = "\
    expect get_or_insert get_or_insert_default get_or_insert_with or_default or_insert \
    or_insert_with unwrap unwrap_or unwrap_or_default unwrap_or_else unwrap_unchecked";
/// How many aliases are followed in a row. A file that does not compile may have a circle of them.
const MAX_ALIASES: usize = 4;

impl Guess {
    /// For an element, or what a pattern such as `Some(..)` takes out.
    fn inside(self) -> Guess {
        match self {
            Guess::Holder => Guess::Own,
            Guess::Own => Guess::Unknown,
            _ => self,
        }
    }
}

/// For each call in a function: the call, and a guess for its receiver or first argument.
pub type Receivers<'a> = HashMap<NodeId, (&'a Expr, Guess)>;

pub fn guess<'a>(
    owner: String,
    function: &'a Function,
    body: &'a Body,
    declarations: &'a Declarations,
) -> Receivers<'a> {
    let mut guesser =
        Guesser { owner, body, declarations, variables: HashMap::new(), found: HashMap::new() };
    for input in &function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            guesser.bind(&typed.pat, guesser.of_written(&typed.ty));
        }
    }
    guesser.visit_block(function.block);
    guesser.found
}

struct Guesser<'a> {
    owner: String,
    body: &'a Body,
    declarations: &'a Declarations<'a>,
    /// The latest variable of each name. Scopes are not worth tracking for a guess.
    variables: HashMap<&'a Ident, Guess>,
    found: Receivers<'a>,
}

impl<'a> Guesser<'a> {
    /// `this` is what `Self` means where the type is written.
    fn of_type(&self, ty: &Type, this: Option<&str>, aliases: usize) -> Guess {
        let holding = |parts: &mut dyn Iterator<Item = &Type>| {
            let best = parts.map(|part| self.of_type(part, this, aliases)).max();
            best.unwrap_or(Guess::Other).min(Guess::Holder)
        };
        match peel_type(ty) {
            Type::Reference(ty) => self.of_type(&ty.elem, this, aliases),
            Type::Ptr(ty) => self.of_type(&ty.elem, this, aliases),
            Type::Slice(ty) => holding(&mut [&*ty.elem].into_iter()),
            Type::Array(ty) => holding(&mut [&*ty.elem].into_iter()),
            Type::Tuple(ty) => holding(&mut ty.elems.iter()),
            Type::Path(ty) => {
                let name = last_ident(&ty.path);
                let alias = self.declarations.aliases.get(name).filter(|_| aliases > 0);
                let mut arguments = type_arguments(&ty.path);
                if *name == self.owner && is_local(&ty.path)
                    || name == "Self" && this == Some(&self.owner)
                {
                    Guess::Own
                } else if let Some(alias) = alias {
                    self.of_type(alias, None, aliases - 1).max(holding(&mut arguments))
                } else if is_pointer(name) {
                    arguments.next().map_or(Guess::Other, |ty| self.of_type(ty, this, aliases))
                } else {
                    holding(&mut arguments)
                }
            }
            _ => Guess::Other,
        }
    }

    /// A type that is written in the function itself.
    fn of_written(&self, ty: &Type) -> Guess {
        self.of_type(ty, Some(&self.owner), MAX_ALIASES)
    }

    fn of_field(&self, member: &Member, is_meant: impl Fn(&Field) -> bool) -> Option<Guess> {
        let fields = self.declarations.fields.get(member)?.iter().filter(|field| is_meant(field));
        fields.map(|field| self.of_type(field.ty, Some(&field.owner), MAX_ALIASES)).max()
    }

    /// The result of the functions of this name; of those of `owner`, if a path names one.
    fn of_result(&self, function: &Ident, owner: Option<&str>) -> Option<Guess> {
        let namesakes = self.declarations.functions_named(function).iter();
        let meant = namesakes.filter(|it| owner.is_none() || it.owner.as_deref() == owner);
        meant
            .filter_map(|it| Some(self.of_type(it.result?, it.owner.as_deref(), MAX_ALIASES)))
            .max()
    }

    fn of_call(&self, function: &Path, last_argument: Option<&Expr>) -> Option<Guess> {
        let name = last_ident(function);
        let owner = function.segments.iter().rev().nth(1).map(|segment| &segment.ident);
        match owner.filter(|owner| is_capitalised(owner)) {
            Some(owner) if owner == "Self" => self.of_result(name, Some(&self.owner)),
            Some(owner) if name == "make_mut" || is_pointer(owner) && *owner != self.owner => {
                last_argument.map(|target| self.of_expr(target))
            }
            Some(_) if function.segments.len() > 2 && !is_local(function) => None,
            Some(owner) => self.of_result(name, Some(&name_of(owner))),
            None => self.of_result(name, None),
        }
    }

    fn of_expr(&self, expr: &Expr) -> Guess {
        let guess = match peel(expr) {
            Expr::Path(_) => bare_ident(expr).and_then(|name| {
                if name == "self" { Some(Guess::Own) } else { self.variables.get(name).copied() }
            }),
            Expr::Reference(outer) => Some(self.of_expr(&outer.expr)),
            Expr::Unary(outer) => Some(self.of_expr(&outer.expr)),
            Expr::Try(outer) => Some(self.of_expr(&outer.expr).inside()),
            Expr::Index(outer) => Some(self.of_expr(&outer.expr).inside()),
            Expr::Cast(cast) => Some(self.of_written(&cast.ty)),
            Expr::Field(access) => match (self.of_expr(&access.base), &access.member) {
                (Guess::Own, member) => self.of_field(member, |field| field.owner == self.owner),
                (base, Member::Unnamed(_)) => Some(base.inside()),
                (_, member) => self.of_field(member, |_| true),
            },
            Expr::MethodCall(call) => {
                let is = |names: &str| names.split(' ').any(|name| call.method == name);
                match self.of_expr(&call.receiver) {
                    Guess::Holder if is(UNWRAPPERS) => Some(Guess::Own),
                    Guess::Holder => Some(Guess::Holder),
                    same if is(ACCESSORS) || is(UNWRAPPERS) => Some(same),
                    _ => self.of_result(&call.method, None),
                }
            }
            Expr::Call(call) => {
                path_in(&call.func).and_then(|callee| self.of_call(&callee.path, call.args.last()))
            }
            Expr::Struct(literal) => {
                let name = last_ident(&literal.path);
                (name == "Self" || *name == self.owner).then_some(Guess::Own)
            }
            Expr::Lit(_) | Expr::Macro(_) | Expr::Binary(_) => Some(Guess::Other),
            _ => None,
        };
        guess.unwrap_or(Guess::Unknown)
    }

    fn bind(&mut self, pat: &'a Pat, whole: Guess) {
        match pat {
            Pat::Ident(binding) => drop(self.variables.insert(&binding.ident, whole)),
            Pat::Type(typed) => {
                self.bind(&typed.pat, self.of_written(&typed.ty));
            }
            Pat::Reference(outer) => self.bind(&outer.pat, whole),
            Pat::Paren(outer) => self.bind(&outer.pat, whole),
            Pat::Guard(outer) => self.bind(&outer.pat, whole),
            Pat::Or(choice) => choice.cases.iter().for_each(|case| self.bind(case, whole)),
            Pat::Slice(list) => list.elems.iter().for_each(|part| self.bind(part, whole.inside())),
            // The tuple may be what a holder has yielded.
            Pat::Tuple(list) => {
                list.elems.iter().for_each(|part| self.bind(part, whole.max(whole.inside())));
            }
            Pat::TupleStruct(variant) => {
                for (index, part) in variant.elems.iter().enumerate() {
                    self.bind(part, self.of_part(&variant.path, &index.into(), whole));
                }
            }
            Pat::Struct(variant) => {
                for field in &variant.fields {
                    self.bind(&field.pat, self.of_part(&variant.path, &field.member, whole));
                }
            }
            _ => {}
        }
    }

    fn of_part(&self, constructor: &Path, member: &Member, whole: Guess) -> Guess {
        let name = last_ident(constructor);
        if name == "Some" || name == "Ok" {
            // Unless the own type is that very enum, it was a holder after all.
            let is_own_enum = self.owner == "Option" || self.owner == "Result";
            return if is_own_enum { whole.inside() } else { whole.max(whole.inside()) };
        }
        let is_meant = |field: &Field| {
            field.constructor == name || name == "Self" && field.owner == self.owner
        };
        self.of_field(member, is_meant).unwrap_or(Guess::Unknown)
    }

    /// Binds a pattern to an expression, part by part if both are tuples.
    fn bind_to(&mut self, pat: &'a Pat, value: &Expr) {
        match (pat, peel(value)) {
            (Pat::Tuple(parts), Expr::Tuple(values)) => {
                parts
                    .elems
                    .iter()
                    .zip(&values.elems)
                    .for_each(|(pat, value)| self.bind_to(pat, value));
            }
            _ => self.bind(pat, self.of_expr(value)),
        }
    }
}

impl<'a> Visit<'a> for Guesser<'a> {
    fn visit_local(&mut self, local: &'a syn::Local) {
        visit::visit_local(self, local);
        match &local.init {
            Some(init) => self.bind_to(&local.pat, &init.expr),
            None => self.bind(&local.pat, Guess::Unknown),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        let node = NodeId::of(expr);
        if self.body.calls.iter().any(|call| call.node == Some(node)) {
            let receiver = match expr {
                Expr::MethodCall(call) => Some(&*call.receiver),
                Expr::Call(call) => call.args.first(),
                _ => None,
            };
            let guess = receiver.map_or(Guess::Unknown, |receiver| self.of_expr(receiver));
            self.found.insert(node, (expr, guess));
        }
        match expr {
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.bind_to(&test.pat, &test.expr);
            }
            Expr::Match(choice) => {
                self.visit_expr(&choice.expr);
                for arm in &choice.arms {
                    self.bind_to(&arm.pat, &choice.expr);
                    self.visit_arm(arm);
                }
            }
            Expr::ForLoop(repeated) => {
                self.visit_expr(&repeated.expr);
                self.bind(&repeated.pat, self.of_expr(&repeated.expr).inside());
                self.visit_block(&repeated.body);
            }
            Expr::MethodCall(call) => {
                self.visit_expr(&call.receiver);
                for argument in &call.args {
                    if let Expr::Closure(closure) = argument {
                        let element = self.of_expr(&call.receiver).inside();
                        closure.inputs.iter().for_each(|input| self.bind(input, element));
                    }
                    self.visit_expr(argument);
                }
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_macro(&mut self, mac: &'a syn::Macro) {
        if let Some(input) = self.body.macros.get(&NodeId::of(mac)) {
            input.arguments.iter().for_each(|argument| self.visit_expr(argument));
        }
    }

    fn visit_item(&mut self, _: &'a syn::Item) {}
}

fn is_pointer(ty: &Ident) -> bool {
    let name = ty.to_string();
    POINTERS.split(' ').any(|end| name.ends_with(end))
}

/// Whether a path may lead to this file. A wrapper often has the name of the type that it wraps.
fn is_local(path: &Path) -> bool {
    let root = &path.segments[0].ident;
    path.segments.len() == 1 || ["crate", "self", "super"].iter().any(|word| root == word)
}

fn type_arguments(path: &Path) -> impl Iterator<Item = &Type> {
    let list = path.segments.last().and_then(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    });
    list.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
