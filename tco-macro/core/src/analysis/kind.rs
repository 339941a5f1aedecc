//! What the syntax alone says about a type. Knowing that it has no destructor saves a check.

use crate::syntax::{last_ident, peel_type};
use syn::{Ident, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The expression does not finish, so the other branches decide.
    Never,
    Integer,
    /// A float, `bool` or `char`.
    OtherScalar,
    /// A shared reference to a slice.
    Slice,
    MutableSlice,
    /// A shared reference to a `str`.
    Text,
    /// Any other reference, or a raw pointer.
    Reference,
    /// Any other type that has no destructor.
    Plain,
    /// A standard container, or a struct just built: not a reference.
    Owner,
    Unknown,
}

impl Kind {
    pub fn of_type(ty: &Type) -> Kind {
        Kind::assumed_of(ty, &mut |_| {})
    }

    /// The kind of a type. Reports each name that is taken for a primitive's.
    pub fn assumed_of(ty: &Type, assume: &mut dyn FnMut(&Ident)) -> Kind {
        match peel_type(ty) {
            Type::Reference(reference) => {
                match (peel_type(&reference.elem), reference.mutability) {
                    (Type::Slice(_), None) => Kind::Slice,
                    (Type::Slice(_), Some(_)) => Kind::MutableSlice,
                    (Type::Path(ty), None) if ty.path.is_ident("str") => {
                        assume(last_ident(&ty.path));
                        Kind::Text
                    }
                    _ => Kind::Reference,
                }
            }
            Type::Ptr(_) => Kind::Reference,
            Type::FnPtr(_) | Type::Never(_) => Kind::Plain,
            Type::Array(array) => Kind::of_parts([Kind::assumed_of(&array.elem, assume)]),
            Type::Tuple(tuple) => {
                Kind::of_parts(tuple.elems.iter().map(|part| Kind::assumed_of(part, assume)))
            }
            Type::Path(ty) if ty.qself.is_none() && ty.path.segments.len() == 1 => {
                let name = last_ident(&ty.path);
                let kind = Kind::of_name(name);
                if kind.is_scalar() {
                    assume(name);
                }
                kind
            }
            _ => Kind::Unknown,
        }
    }

    pub fn of_name(name: &Ident) -> Kind {
        match name.to_string().as_str() {
            "u8" | "u16" | "u32" | "u64" | "u128" | "usize" | "i8" | "i16" | "i32" | "i64"
            | "i128" | "isize" => Kind::Integer,
            "f32" | "f64" | "bool" | "char" => Kind::OtherScalar,
            "String" | "Vec" | "Box" => Kind::Owner,
            _ => Kind::Unknown,
        }
    }

    /// Operators on primitives give primitives. On anything else they could give anything.
    pub fn of_operation(left: Kind, right: Kind) -> Kind {
        if left == right && left.is_scalar() { left } else { Kind::Unknown }
    }

    pub fn of_parts(parts: impl IntoIterator<Item = Kind>) -> Kind {
        if parts.into_iter().all(Kind::is_plain) { Kind::Plain } else { Kind::Unknown }
    }

    /// Whether the type is sure to have no destructor.
    pub fn is_plain(self) -> bool {
        !matches!(self, Kind::Owner | Kind::Unknown)
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Kind::Integer | Kind::OtherScalar)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Kind::Slice | Kind::MutableSlice | Kind::Text | Kind::Reference)
    }

    /// A value taken out of this one. What comes from behind a reference is `Copy`.
    pub fn part(self) -> Kind {
        Kind::of_parts([self])
    }

    /// A value that has one of two kinds, by the branch taken.
    pub fn either(self, other: Kind) -> Kind {
        match (self, other) {
            (Kind::Never, kind) | (kind, Kind::Never) => kind,
            _ if self == other => self,
            _ => Kind::of_parts([self, other]),
        }
    }

    /// The result of a standard method that every type of this kind has. Lookup finds it before any
    /// trait's, except for the length of a `&mut [T]`.
    pub fn after_method(self, method: &str) -> Kind {
        use Kind::*;
        match (self, method.split_once('_').unwrap_or((method, ""))) {
            (Integer | OtherScalar, ("min" | "max" | "clamp", "")) => self,
            (Integer, ("pow" | "isqrt" | "ilog" | "ilog2" | "ilog10", "") | ("abs", "diff"))
            | (Integer, ("rotate", "left" | "right") | ("div" | "rem", "euclid"))
            | (Integer, ("count" | "leading" | "trailing", "ones" | "zeros")) => Integer,
            (Integer, ("saturating", "add" | "sub" | "mul" | "div" | "pow")) => Integer,
            (Integer, ("wrapping", operation)) if OPERATIONS.contains(&operation) => Integer,
            (Integer, ("checked", operation)) if OPERATIONS.contains(&operation) => Plain,
            (Slice | MutableSlice | Text, ("len", "")) => Integer,
            (Slice | MutableSlice | Text, ("is", "empty")) => OtherScalar,
            (Slice | Text, ("get", "") | ("split", "at") | ("strip", "prefix" | "suffix"))
            | (Slice, ("first", "") | ("split", "first" | "last"))
            | (MutableSlice, ("split", "first_mut" | "at_mut"))
            | (Text, ("split", "once")) => Plain,
            _ => Unknown,
        }
    }
}

const OPERATIONS: [&str; 9] = ["add", "sub", "mul", "div", "rem", "pow", "neg", "shl", "shr"];
