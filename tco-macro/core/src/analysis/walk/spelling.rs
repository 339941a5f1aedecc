//! Which function of the group a name may mean, and how sure that is.

use super::*;
use crate::model::{Home, Impl, ImplKind};
use crate::syntax::{Extent, bare_ident, is_capitalised, name_of, peel_type, text_of};
use proc_macro2::{Delimiter, Ident, TokenTree};
use syn::{ExprMethodCall, ExprPath, Member, Type};

#[derive(Clone, Copy)]
pub struct Callee {
    pub index: usize,
    pub spelling: Spelling,
    pub certainty: Certainty,
}

impl Walker<'_> {
    pub(super) fn callee_of_path(
        &self,
        path: &ExprPath,
        first_argument: Option<&Expr>,
    ) -> Option<Callee> {
        let name = last_ident(&path.path);
        let index = self.group.find(&name_of(name))?;
        let segments = &path.path.segments;
        let is_self_type =
            |ty: &Type| matches!(peel_type(ty), Type::Path(ty) if ty.path.is_ident("Self"));
        let (spelling, is_sure) =
            match (&path.qself, segments.len().checked_sub(2).map(|at| &segments[at].ident)) {
                (None, None) if self.names.resolve_strictly(name) != Meaning::Outside => {
                    return None;
                }
                (None, None) => (Spelling::Bare, !self.names.has_glob()),
                (Some(qself), None) if is_self_type(&qself.ty) => (Spelling::OnSelfType, true),
                (Some(qself), Some(_)) if is_self_type(&qself.ty) => {
                    (Spelling::OnTrait, self.is_own_trait(path))
                }
                (Some(_), _) => (Spelling::OnType, false),
                (None, Some(owner)) if segments.len() == 2 && self.is_own_type(owner) => {
                    (Spelling::OnSelfType, true)
                }
                (None, Some(owner))
                    if is_capitalised(owner) || Kind::of_name(owner) == Kind::Scalar =>
                {
                    let is_on_self = first_argument
                        .and_then(bare_ident)
                        .is_some_and(|argument| argument == "self");
                    (if is_on_self { Spelling::OnTrait } else { Spelling::OnType }, false)
                }
                (None, Some(_))
                    if ["std", "core", "alloc"].iter().any(|root| segments[0].ident == root) =>
                {
                    return None;
                }
                (None, Some(owner)) => {
                    (Spelling::InModule, owner == "self" && matches!(self.group.home, Home::Module))
                }
            };
        let certainty = if is_sure { Certainty::Sure } else { Certainty::ByType };
        self.group.home.allows(spelling).then_some(Callee { index, spelling, certainty })
    }

    fn is_own_type(&self, name: &Ident) -> bool {
        let is_named = |block: &Impl| {
            block.self_name.as_ref() == Some(name) && self.names.resolve(name) == Meaning::Outside
        };
        name == "Self" || matches!(&self.group.home, Home::Impl(block) if is_named(block))
    }

    fn is_own_trait(&self, path: &ExprPath) -> bool {
        let Home::Impl(Impl { kind: ImplKind::Trait(own), .. }) = &self.group.home else {
            return false;
        };
        let named = path.path.segments.iter().take(path.path.segments.len() - 1);
        named.map(text_of).eq(own.segments.iter().map(text_of))
    }

    pub(super) fn callee_of_method(&self, call: &ExprMethodCall) -> Option<Callee> {
        let index = self.group.find(&name_of(&call.method))?;
        let callee = &self.group.functions[index];
        if callee.receiver().is_none() || callee.params.len() != call.args.len() + 1 {
            return None;
        }
        // Lookup tries the type of `self` first, so with equal receivers it goes no further.
        let is_on_self = bare_ident(&call.receiver).is_some_and(|receiver| receiver == "self");
        let is_sure = is_on_self && self.function.has_receiver_of(callee);
        let certainty = if is_sure { Certainty::Sure } else { Certainty::ByType };
        Some(Callee { index, spelling: Spelling::Method, certainty })
    }

    /// Notes each mention of the group's functions among tokens that cannot be rewritten.
    pub(super) fn search(&mut self, tokens: TokenStream, obstacle: &Obstacle) {
        self.search_in(tokens, obstacle, true);
    }

    fn search_in(&mut self, tokens: TokenStream, obstacle: &Obstacle, is_outermost: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let around = Around { tokens: &tokens, at, is_outermost };
            match token {
                TokenTree::Group(_)
                    if around.is_punct(-1, '!') && around.is_word(-2, "on_stack") =>
                {
                    self.body.has_exemption_in_macro = true;
                }
                TokenTree::Group(inner) => self.search_in(inner.stream(), obstacle, false),
                TokenTree::Ident(name) => self.suspect(name, &around, obstacle),
                _ => {}
            }
        }
    }

    fn suspect(&mut self, name: &Ident, around: &Around, obstacle: &Obstacle) {
        let Some(callee) = self.group.find(&name_of(name)) else { return };
        let is_possible = |spelling: &Spelling| match spelling {
            Spelling::Bare if self.names.resolve(name) != Meaning::Outside => false,
            Spelling::Bare
                if matches!(obstacle, Obstacle::NestedItem) && around.is_variable(name) =>
            {
                false
            }
            Spelling::Method => self.group.functions[callee].receiver().is_some(),
            spelling => self.group.home.allows(*spelling),
        };
        let Some(spelling) = around.spelling().filter(is_possible) else { return };
        let is_exempt = std::mem::take(&mut self.is_exempt);
        self.body.has_exemption_in_macro |= is_exempt;
        let position =
            if is_exempt { Position::OnStack } else { Position::Blocked(obstacle.clone()) };
        let extent = Extent::from(name.span());
        let is_typed = spelling == Spelling::Method
            && self.enclosures.is_empty()
            && matches!(obstacle, Obstacle::Macro(_));
        // A macro may declare variables of its own, but not a `self`.
        let is_ours = |root: &Ident| root == "self" || around.is_plain_list();
        let receiver = around.receiver().filter(|(root, fields)| {
            is_typed && is_ours(root) && (*root != "self" || !fields.is_empty())
        });
        let receiver = receiver.and_then(|(root, fields)| match self.names.resolve(root) {
            Meaning::Variable(id) => Some((id, fields)),
            _ => None,
        });
        let certainty = if receiver.is_some() { Certainty::ByType } else { Certainty::Sure };
        self.body.calls.push(Call {
            node: None,
            receiver,
            callee,
            spelling,
            certainty,
            position,
            extent,
        });
    }
}

/// The tokens on both sides of one.
struct Around<'t> {
    tokens: &'t [TokenTree],
    at: usize,
    is_outermost: bool,
}

impl Around<'_> {
    fn get(&self, offset: isize) -> Option<&TokenTree> {
        self.tokens.get(self.at.checked_add_signed(offset)?)
    }

    fn is_punct(&self, offset: isize, wanted: char) -> bool {
        matches!(self.get(offset), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
    }

    fn is_word(&self, offset: isize, wanted: &str) -> bool {
        matches!(self.get(offset), Some(TokenTree::Ident(word)) if word == wanted)
    }

    /// The variable and the fields before the `.` in front of the name, if that is all there is.
    fn receiver(&self) -> Option<(&Ident, Vec<Member>)> {
        let mut fields = Vec::new();
        let mut offset = -2;
        while self.is_punct(offset - 1, '.') {
            fields.insert(0, syn::parse2(self.get(offset)?.clone().into()).ok()?);
            offset -= 2;
        }
        match self.get(offset)? {
            TokenTree::Ident(root)
                if !self.is_punct(offset - 1, '$') && !self.is_punct(offset - 1, ':') =>
            {
                Some((root, fields))
            }
            _ => None,
        }
    }

    /// Whether the name is not called, and a `let` among these tokens declares it.
    fn is_variable(&self, name: &Ident) -> bool {
        let declares = |pair: &[TokenTree]| matches!(pair, [TokenTree::Ident(keyword), TokenTree::Ident(declared)] if declared == name && (keyword == "let" || keyword == "mut"));
        let is_called = matches!(self.get(1), Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis);
        !is_called && self.tokens[..=self.at].windows(2).any(declares)
    }

    /// Whether these are the outermost tokens of a macro's input, with nothing like a binding.
    fn is_plain_list(&self) -> bool {
        let binds = |token: &TokenTree| match token {
            TokenTree::Punct(punct) => matches!(punct.as_char(), '|' | ';' | '>' | '<'),
            TokenTree::Ident(word) => word == "let" || word == "in",
            _ => false,
        };
        self.is_outermost && !self.tokens.iter().any(binds)
    }

    /// How the name in the middle is spelled, unless it cannot be that of a function.
    fn spelling(&self) -> Option<Spelling> {
        let has_arguments = matches!(self.get(1), Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis);
        let has_turbofish = self.is_punct(1, ':') && self.is_punct(3, '<');
        if self.is_punct(-1, '.') && !self.is_punct(-2, '.') {
            (has_arguments || has_turbofish).then_some(Spelling::Method)
        } else if self.is_punct(1, '!')
            || self.is_punct(1, '=') && !self.is_punct(2, '>')
            || self.is_punct(1, ':') && !has_turbofish
        {
            None
        } else if self.is_punct(-1, ':') && self.is_punct(-2, ':') {
            Some(match self.get(-3) {
                Some(TokenTree::Ident(owner)) if owner == "Self" => Spelling::OnSelfType,
                Some(TokenTree::Ident(owner)) if !is_capitalised(owner) => Spelling::InModule,
                _ => Spelling::OnType,
            })
        } else {
            (!self.is_word(-1, "fn")).then_some(Spelling::Bare)
        }
    }
}
