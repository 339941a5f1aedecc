//! The operations that can be regrouped, and so be done before a call rather than after it.

use quote::format_ident;
use syn::{BinOp, Expr, ExprBinary, ExprMethodCall, Ident, Type, parse_quote};
use tco_macro_core::analysis::Kind;
use tco_macro_core::syntax::{classify, last_ident, path_in, peel, peel_type};

const OPERATORS: [&str; 5] = ["+", "*", "&", "|", "^"];
const METHODS: [&str; 4] = ["wrapping_add", "wrapping_mul", "max", "min"];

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
                let operands = [&*both.left, &*both.right];
                OPERATORS.contains(&symbol).then_some((Operation::Operator(symbol), operands))
            }
            Expr::MethodCall(call) if call.args.len() == 1 => {
                let name = METHODS.into_iter().find(|name| call.method == name)?;
                Some((Operation::Method(name), [&call.receiver, &call.args[0]]))
            }
            Expr::Call(call) if call.args.len() == 2 => {
                let path = &path_in(&call.func)?.path;
                let name = METHODS.into_iter().find(|name| last_ident(path) == name)?;
                let is_standard = path.segments.iter().any(|segment| segment.ident == "cmp");
                is_standard.then(|| (Operation::Method(name), [&call.args[0], &call.args[1]]))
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
        // Built as a tree, it is printed with the parentheses that it needs.
        match self {
            Operation::Method(name) => {
                let name = format_ident!("{name}");
                let call: ExprMethodCall = parse_quote!(receiver.#name(#right));
                Expr::MethodCall(ExprMethodCall { receiver: Box::new(left), ..call })
            }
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
