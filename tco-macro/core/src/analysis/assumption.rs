//! What the analysis takes a name to mean, going by convention. Lowering has each of these proved.

use super::macros::Known;
use super::{Kind, ValueId};
use crate::syntax::NodeId;
use syn::{Ident, Macro, Path};

/// The first statement of the innermost block that can give a name another meaning, or `None`
/// for the scope of the signature.
pub type NameScope = Option<NodeId>;

#[derive(Clone)]
pub enum Assumption {
    /// The type is the primitive that it is named after.
    Primitive(NameScope, Ident),
    /// The name is free for a variable: it is no constant, variant or tuple struct.
    Variable(NameScope, Ident),
    /// The name is still a variable's, although a glob import or a macro may bring in an item.
    NotHidden(NameScope, Ident),
    /// Nothing unseen in the body is another function of this name.
    NotImported(NameScope, Ident),
    /// The name means this variable, although another macro expansion wrote it.
    Visible(ValueId, Ident),
    /// The path is that of the standard `Box::pin`.
    BoxPin(NameScope, Path),
    /// The macro does with its input what the standard one does.
    Macro(NameScope, Known, Macro),
    /// This statement, a macro of this name, declares nothing.
    DeclaresNothing(NodeId, Ident),
    /// The same of a macro with a standard name, which is never taken to shadow a parameter.
    StandardStatement(NodeId, Ident),
    /// This `Macro` node never finishes.
    MacroDiverges(NodeId),
    CallDiverges(NodeId),
    /// This `Macro` node has no `break` or `continue` of its own.
    StaysInLoop(NodeId),
    /// This call on a `&mut [T]` gives this kind of value, as the slice's own method does.
    SliceMethod(NodeId, Kind),
    /// If its receiver is an `Option`, this call reaches the standard method.
    OptionMethod(NodeId),
    /// This call builds no tuple struct, through which the `let` would extend a temporary.
    Function {
        call: NodeId,
        stmt: NodeId,
    },
}
