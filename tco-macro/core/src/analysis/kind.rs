//! What the syntax alone says about a type. Knowing that it has no destructor saves a check.

use crate::syntax::{last_ident, peel_type};
use syn::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The expression does not finish, so the other branches decide.
    Never,
    /// A number, `bool` or `char`.
    Scalar,
    /// A reference to a slice.
    Slice,
    /// A reference to a `str`.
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
        match peel_type(ty) {
            Type::Reference(reference) => match peel_type(&reference.elem) {
                Type::Slice(_) => Kind::Slice,
                Type::Path(ty) if ty.path.is_ident("str") => Kind::Text,
                _ => Kind::Reference,
            },
            Type::Ptr(_) => Kind::Reference,
            Type::FnPtr(_) | Type::Never(_) => Kind::Plain,
            Type::Array(array) => Kind::of_parts([Kind::of_type(&array.elem)]),
            Type::Tuple(tuple) => Kind::of_parts(tuple.elems.iter().map(Kind::of_type)),
            Type::Path(ty) if ty.qself.is_none() && ty.path.segments.len() == 1 => {
                Kind::of_name(last_ident(&ty.path))
            }
            _ => Kind::Unknown,
        }
    }

    pub fn of_name(name: &syn::Ident) -> Kind {
        match name.to_string().as_str() {
            "u8" | "u16" | "u32" | "u64" | "u128" | "usize" | "i8" | "i16" | "i32" | "i64"
            | "i128" | "isize" | "f32" | "f64" | "bool" | "char" => Kind::Scalar,
            "String" | "Vec" | "Box" => Kind::Owner,
            _ => Kind::Unknown,
        }
    }

    pub fn of_parts(parts: impl IntoIterator<Item = Kind>) -> Kind {
        if parts.into_iter().all(Kind::is_plain) { Kind::Plain } else { Kind::Unknown }
    }

    /// Whether the type is sure to have no destructor.
    pub fn is_plain(self) -> bool {
        !matches!(self, Kind::Owner | Kind::Unknown)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Kind::Slice | Kind::Text | Kind::Reference)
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

    /// The result of an inherent method of a primitive.
    pub fn after_method(self, method: &str) -> Kind {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| method.starts_with(prefix));
        let is_arithmetic = ["add", "sub", "mul", "div", "rem", "pow", "neg", "shl", "shr"]
            .iter()
            .any(|operation| method.split_once('_').is_some_and(|(_, rest)| rest == *operation));
        match (self, method) {
            (Kind::Scalar, "pow" | "abs" | "abs_diff" | "min" | "max") => Kind::Scalar,
            (Kind::Scalar, _) if is_arithmetic && starts(&["wrapping_", "saturating_"]) => {
                Kind::Scalar
            }
            (Kind::Scalar, _) if is_arithmetic && starts(&["checked_"]) => Kind::Plain,
            (Kind::Slice | Kind::Text, "len" | "is_empty") => Kind::Scalar,
            (Kind::Slice | Kind::Text, "get" | "split_at" | "strip_prefix" | "strip_suffix")
            | (
                Kind::Slice,
                "first" | "split_first" | "split_last" | "split_first_mut" | "split_at_mut",
            )
            | (Kind::Text, "split_once") => Kind::Plain,
            _ => Kind::Unknown,
        }
    }
}
