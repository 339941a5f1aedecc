//! What the analysis takes a name to mean, going by convention. Lowering has each of these proved.

use super::Kind;
use super::macros::Known;
use crate::syntax::NodeId;
use syn::{Ident, Macro, Path};

/// The first statement of the innermost block that can give a name another meaning, or `None`
/// for the scope of the signature.
pub type NameScope = Option<NodeId>;

#[derive(Clone)]
pub enum Assumption {
    /// The type is the primitive that it is named after.
    Primitive(NameScope, Ident),
    /// The name in a pattern binds a variable, and is no constant or variant.
    Variable(NameScope, Ident),
    /// The path is that of the standard `Box::pin`.
    BoxPin(NameScope, Path),
    /// The macro does with its input what the standard one does.
    Macro(NameScope, Known, Macro),
    /// This `Macro` node never finishes.
    Diverges(NodeId),
    /// This `Macro` node has no `break` or `continue` of its own.
    StaysInLoop(NodeId),
    /// This call on a `&mut [T]` gives this kind of value, as the slice's own method does.
    SliceMethod(NodeId, Kind),
    /// If its receiver is an `Option`, this call reaches the standard method.
    OptionMethod(NodeId),
    /// This call builds no tuple struct, through which the `let` would extend a temporary.
    Function { call: NodeId, stmt: NodeId },
}
