//! One function, and what its signature says.

use crate::analysis::Kind;
use crate::syntax::{
    erase_lifetimes, is_capitalised, last_ident, mentions_word, name_of, peel_type, text_of,
};
use proc_macro2::{Span, TokenStream};
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, FnArg, GenericParam, Ident, ImplItemFn, ItemFn, Pat, Receiver, ReceiverKind,
    ReturnType, Signature, Type, TypePath, TypeReference, Visibility,
};

pub struct Function<'a> {
    pub attrs: &'a mut Vec<Attribute>,
    pub sig: &'a mut Signature,
    pub block: &'a mut Block,
    pub name: String,
    /// The receiver, if any, comes first.
    pub params: Vec<Param>,
    /// The macros that its module defines further down.
    pub later_macros: Vec<Ident>,
    pub(super) is_public: bool,
}

pub struct Param {
    /// The variable that holds the whole argument; `None` for other patterns.
    pub name: Option<Ident>,
    pub is_mut: bool,
    pub kind: Kind,
    pub passing: Passing,
    pub span: Span,
}

/// The outermost layer of a parameter's declared type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Shared,
    Mutable,
    RawPointer,
    Value,
}

impl<'a> Function<'a> {
    pub fn new(
        attrs: &'a mut Vec<Attribute>,
        vis: &Visibility,
        sig: &'a mut Signature,
        block: &'a mut Block,
    ) -> Self {
        Function {
            name: name_of(&sig.ident),
            params: sig.inputs.iter().map(Param::new).collect(),
            later_macros: Vec::new(),
            is_public: !matches!(vis, Visibility::Inherited),
            attrs,
            sig,
            block,
        }
    }

    pub fn of_free(item: &'a mut ItemFn) -> Self {
        Function::new(&mut item.attrs, &item.vis, &mut item.sig, &mut item.block)
    }

    pub fn of_method(item: &'a mut ImplItemFn) -> Self {
        Function::new(&mut item.attrs, &item.vis, &mut item.sig, &mut item.block)
    }

    pub fn receiver(&self) -> Option<&Receiver> {
        self.sig.receiver()
    }

    /// Whether both functions take `self`, and in the same way.
    pub fn has_receiver_of(&self, other: &Function) -> bool {
        let shape = |function: &Function| {
            function
                .receiver()
                .map(|_| (function.params[0].passing, function.param_type(0).map(text_of)))
        };
        shape(self).is_some_and(|own| Some(own) == shape(other))
    }

    pub fn is_unsafe(&self) -> bool {
        matches!(self.sig.safety, syn::Safety::Unsafe(_))
    }

    /// The declared type of a parameter; `None` for `self`, `&self` and `&mut self`.
    pub fn param_type(&self, index: usize) -> Option<&Type> {
        declared_type(&self.sig.inputs[index])
    }

    /// The type and const parameters, in order.
    pub fn generics(&self) -> impl Iterator<Item = &Ident> {
        self.sig.generics.params.iter().filter_map(|param| match param {
            GenericParam::Type(param) => Some(&param.ident),
            GenericParam::Const(param) => Some(&param.ident),
            GenericParam::Lifetime(_) => None,
        })
    }

    /// Its generics as arguments for `callee`: by name if the names agree, and else by position.
    pub fn generics_for(&self, callee: &Function) -> Vec<&Ident> {
        let by_name = callee.generics().map(|wanted| self.generics().find(|own| *own == wanted));
        by_name.collect::<Option<_>>().unwrap_or_else(|| self.generics().collect())
    }

    /// Whether a call can choose among instances, by naming them or through `impl Trait`.
    pub fn is_generic(&self) -> bool {
        self.generics().next().is_some() || self.opaque().next().is_some()
    }

    /// The parameters that are [opaque](Self::is_opaque).
    pub fn opaque(&self) -> impl Iterator<Item = usize> {
        (0..self.params.len()).filter(|index| self.is_opaque(*index))
    }

    /// Whether a parameter's type has an `impl Trait` in it.
    pub fn is_opaque(&self, index: usize) -> bool {
        !self.params[index].kind.is_scalar() && self.param_type(index).is_some_and(has_impl_trait)
    }

    /// Whether a call statement leaves nothing to return.
    pub fn returns_nothing(&self) -> bool {
        match &self.sig.output {
            ReturnType::Default => true,
            ReturnType::Type(_, ty) => {
                self.never_returns()
                    || matches!(peel_type(ty), Type::Tuple(unit) if unit.elems.is_empty())
            }
        }
    }

    pub fn never_returns(&self) -> bool {
        let ReturnType::Type(_, ty) = &self.sig.output else { return false };
        matches!(peel_type(ty), Type::Never(_))
    }

    /// The type of `self`, spelled out.
    pub fn receiver_type(&self) -> Option<Type> {
        let path = Ident::new("Self", Span::call_site()).into();
        let own = Type::Path(TypePath { attrs: Vec::new(), qself: None, path });
        Some(match &self.receiver()?.kind {
            ReceiverKind::Reference(_, lifetime, mutability) => Type::Reference(TypeReference {
                attrs: Vec::new(),
                and_token: Default::default(),
                lifetime: lifetime.clone(),
                mutability: *mutability,
                elem: Box::new(own),
            }),
            ReceiverKind::Typed(_, ty) => (**ty).clone(),
            _ => own,
        })
    }

    /// The same with its lifetimes left to inference, for use in a body.
    pub fn erased_receiver_type(&self) -> Option<TokenStream> {
        self.receiver_type().map(|ty| erase_lifetimes(&ty))
    }

    pub fn has_pattern_params(&self) -> bool {
        self.params.iter().any(|param| param.name.is_none())
    }

    pub fn returns_impl_trait(&self) -> bool {
        matches!(&self.sig.output, ReturnType::Type(_, ty) if has_impl_trait(ty))
    }
}

impl Param {
    fn new(input: &FnArg) -> Self {
        let passing = match (input, declared_type(input).map(peel_type)) {
            (_, Some(Type::Reference(ty))) => Passing::reference(ty.mutability.is_some()),
            (_, Some(Type::Ptr(_))) => Passing::RawPointer,
            (_, Some(Type::Path(ty))) if last_ident(&ty.path) == "NonNull" => Passing::RawPointer,
            (FnArg::Receiver(receiver), _) => match &receiver.kind {
                ReceiverKind::Reference(_, _, mutability) => {
                    Passing::reference(mutability.is_some())
                }
                _ => Passing::Value,
            },
            _ => Passing::Value,
        };
        let kind = match declared_type(input) {
            Some(ty) => Kind::of_type(ty),
            None if passing == Passing::Value => Kind::Unknown,
            None => Kind::Reference,
        };
        let (name, is_mut) = match input {
            FnArg::Receiver(receiver) => {
                let name = Ident::new("self", receiver.self_token.span);
                (Some(name), receiver.mutability.is_some())
            }
            FnArg::Typed(typed) => match whole_binding(&typed.pat) {
                Some(binding) => (Some(binding.ident.clone()), binding.mutability.is_some()),
                None => (None, false),
            },
        };
        Param {
            span: name.as_ref().map_or_else(|| input.span(), Ident::span),
            name,
            is_mut,
            kind,
            passing,
        }
    }
}

impl Passing {
    fn reference(is_mutable: bool) -> Self {
        if is_mutable { Passing::Mutable } else { Passing::Shared }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Passing::Shared | Passing::Mutable)
    }
}

/// A pattern that is one variable taking the whole value. A capitalised name may be a unit struct.
pub(crate) fn whole_binding(pat: &Pat) -> Option<&syn::PatIdent> {
    match pat {
        Pat::Ident(binding) => {
            let is_plain = binding.by_ref.is_none() && binding.subpat.is_none();
            (is_plain && !is_capitalised(&binding.ident)).then_some(binding)
        }
        Pat::Type(typed) => whole_binding(&typed.pat),
        _ => None,
    }
}

fn declared_type(input: &FnArg) -> Option<&Type> {
    match input {
        FnArg::Typed(typed) => Some(&typed.ty),
        FnArg::Receiver(receiver) => match &receiver.kind {
            ReceiverKind::Typed(_, ty) => Some(ty),
            _ => None,
        },
    }
}

fn has_impl_trait(ty: &Type) -> bool {
    match ty {
        Type::Path(ty) if ty.qself.is_none() && ty.path.get_ident().is_some() => false,
        Type::Reference(ty) => has_impl_trait(&ty.elem),
        Type::Slice(ty) => has_impl_trait(&ty.elem),
        _ => mentions_word(ty, "impl"),
    }
}
