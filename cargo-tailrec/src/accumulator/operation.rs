//! The operations that can be regrouped, and so be done before a call rather than after it.

use quote::format_ident;
use syn::{BinOp, Expr, ExprBinary, Ident, Type, parse_quote};
use tco_macro_core::analysis::Kind;
use tco_macro_core::syntax::{classify, peel, peel_type};

/// Each is associative and commutative on integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Operator(&'static str),
    Method(&'static str),
}

/// A result type whose operations are known.
pub enum Primitive<'a> {
    Integer(&'a Ident),
    Float(&'a Ident),
    Bool,
}

impl<'a> Primitive<'a> {
    pub fn of(ty: &'a Type) -> Option<Self> {
        let Type::Path(ty) = peel_type(ty) else { return None };
        let name = ty.path.get_ident().filter(|name| Kind::of_name(name).is_scalar())?;
        match name.to_string().as_str() {
            "char" => None,
            "bool" => Some(Primitive::Bool),
            "f32" | "f64" => Some(Primitive::Float(name)),
            _ => Some(Primitive::Integer(name)),
        }
    }
}

impl Operation {
    /// The outermost operation of an expression, and its two operands.
    pub fn of(expr: &Expr) -> Option<(Operation, [&Expr; 2])> {
        match peel(expr) {
            Expr::Binary(both) => {
                let (symbol, ..) = classify(&both.op);
                let is_regrouped = ["+", "*", "&", "|", "^"].contains(&symbol);
                is_regrouped.then_some((Operation::Operator(symbol), [&both.left, &both.right]))
            }
            Expr::MethodCall(call) if call.args.len() == 1 => {
                let mut names = ["wrapping_add", "wrapping_mul", "max", "min"].into_iter();
                let name = names.find(|name| call.method == name)?;
                Some((Operation::Method(name), [&call.receiver, &call.args[0]]))
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        let (Operation::Operator(name) | Operation::Method(name)) = self;
        name
    }

    pub fn apply(self, left: Expr, right: &Expr) -> Expr {
        let right = peel(right).clone();
        match self {
            Operation::Method(name) => {
                let name = format_ident!("{name}");
                parse_quote!(#left.#name(#right))
            }
            // Built as a tree, it is printed with the parentheses that it needs.
            Operation::Operator(symbol) => Expr::Binary(ExprBinary {
                attrs: Vec::new(),
                left: Box::new(left),
                op: syn::parse_str::<BinOp>(symbol).expect("the symbol came from an operator"),
                right: Box::new(right),
            }),
        }
    }

    /// The value that the operation leaves any other unchanged with.
    pub fn identity(self, ty: &Primitive) -> Option<Expr> {
        Some(match (self.name(), ty) {
            ("+" | "|" | "^" | "wrapping_add", Primitive::Integer(_)) => parse_quote!(0),
            ("*" | "wrapping_mul", Primitive::Integer(_)) => parse_quote!(1),
            ("&", Primitive::Integer(_)) => parse_quote!(!0),
            ("max", Primitive::Integer(name)) => parse_quote!(#name::MIN),
            ("min", Primitive::Integer(name)) => parse_quote!(#name::MAX),
            ("+", Primitive::Float(_)) => parse_quote!(0.0),
            ("*", Primitive::Float(_)) => parse_quote!(1.0),
            ("max", Primitive::Float(name)) => parse_quote!(#name::NEG_INFINITY),
            ("min", Primitive::Float(name)) => parse_quote!(#name::INFINITY),
            ("|" | "^", Primitive::Bool) => parse_quote!(false),
            ("&", Primitive::Bool) => parse_quote!(true),
            _ => return None,
        })
    }

    /// How doing the operations in another order can show.
    pub fn caveat(self, ty: &Primitive) -> Option<&'static str> {
        match (self.name(), ty) {
            ("+" | "*", Primitive::Integer(_)) => {
                Some("nothing overflows: the partial results differ")
            }
            ("+" | "*", Primitive::Float(_)) => {
                Some("a difference in rounding does no harm: floating point is not associative")
            }
            (_, Primitive::Float(_)) => Some("no value is NaN"),
            _ => None,
        }
    }
}
