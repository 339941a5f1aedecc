//! Looks for the group's functions among tokens that cannot be rewritten.

use super::spelling::is_type_name;
use super::*;
use crate::syntax::{Around, Extent};
use proc_macro2::{Ident, TokenTree};
use syn::Member;

impl Walker<'_> {
    pub(super) fn search(&mut self, tokens: TokenStream, obstacle: &Obstacle) {
        self.search_in(tokens, obstacle, true);
    }

    fn search_in(&mut self, tokens: TokenStream, obstacle: &Obstacle, is_outermost: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let around = Around { tokens: &tokens, at };
            match token {
                TokenTree::Group(_) if around.is_on_stack() => {
                    self.body.has_exemption_in_macro = true;
                }
                TokenTree::Group(inner) => self.search_in(inner.stream(), obstacle, false),
                TokenTree::Ident(name) => self.suspect(name, &around, obstacle, is_outermost),
                _ => {}
            }
        }
    }

    fn suspect(&mut self, name: &Ident, around: &Around, obstacle: &Obstacle, is_outermost: bool) {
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
        let is_ours = |root: &Ident| root == "self" || is_outermost && around.is_plain_list();
        let receiver = around.receiver().filter(|(root, fields)| {
            is_typed && is_ours(root) && (*root != "self" || !fields.is_empty())
        });
        let receiver = receiver.and_then(|(root, fields)| match self.names.resolve(root) {
            Meaning::Variable(id) => Some((id, fields)),
            _ => None,
        });
        let certainty = if receiver.is_some() { Certainty::ByType } else { Certainty::Sure };
        self.body.calls.push(Call {
            is_enclosed: !self.enclosures.is_empty(),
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

impl Around<'_> {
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
        let declares = |pair: &[TokenTree]| match pair {
            [TokenTree::Ident(keyword), TokenTree::Ident(declared)] => {
                declared == name && (keyword == "let" || keyword == "mut")
            }
            _ => false,
        };
        !self.has_arguments() && self.tokens[..=self.at].windows(2).any(declares)
    }

    /// Whether there is nothing like a binding among the tokens.
    fn is_plain_list(&self) -> bool {
        let binds = |token: &TokenTree| match token {
            TokenTree::Punct(punct) => matches!(punct.as_char(), '|' | ';' | '>' | '<'),
            TokenTree::Ident(word) => word == "let" || word == "in",
            _ => false,
        };
        !self.tokens.iter().any(binds)
    }

    /// How the name in the middle is spelled, unless it cannot be that of a function.
    fn spelling(&self) -> Option<Spelling> {
        let has_turbofish = self.is_punct(1, ':') && self.is_punct(3, '<');
        if self.is_punct(-1, '.') && !self.is_punct(-2, '.') {
            (self.has_arguments() || has_turbofish).then_some(Spelling::Method)
        } else if self.is_punct(1, '!')
            || self.is_punct(1, '=') && !self.is_punct(2, '>')
            || self.is_punct(1, ':') && !has_turbofish
        {
            None
        } else if self.follows_path() {
            Some(match self.get(-3) {
                Some(TokenTree::Ident(owner)) if owner == "Self" => Spelling::OnSelfType,
                Some(TokenTree::Ident(owner)) if !is_type_name(owner) => Spelling::InModule,
                _ => Spelling::OnType,
            })
        } else {
            (!self.is_word(-1, "fn")).then_some(Spelling::Bare)
        }
    }
}
