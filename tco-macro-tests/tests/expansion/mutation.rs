//! Half-typed and mangled input: the macro never panics, and what it emits always parses.

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Set the environment variable `MUTANTS` for a longer run.
const MUTANTS: u64 = 5_000;

fn originals() -> Vec<TokenStream> {
    let file = syn::parse_file(include_str!("originals.rs")).unwrap();
    file.items.iter().map(ToTokens::to_token_stream).collect()
}

/// Every token and group in `tokens`, at any depth.
fn pieces(tokens: TokenStream) -> Vec<TokenTree> {
    let with_contents = |token: TokenTree| {
        let contents = match &token {
            TokenTree::Group(group) => pieces(group.stream()),
            _ => Vec::new(),
        };
        contents.into_iter().chain([token])
    };
    tokens.into_iter().flat_map(with_contents).collect()
}

struct Mutator<'a> {
    rng: Rng,
    donors: &'a [TokenTree],
    /// How many tokens to pass before the change.
    countdown: Option<usize>,
}

impl Mutator<'_> {
    fn mutate(&mut self, tokens: TokenStream) -> TokenStream {
        self.countdown = Some(self.rng.usize(..=pieces(tokens.clone()).len()));
        self.descend(tokens)
    }

    fn descend(&mut self, tokens: TokenStream) -> TokenStream {
        let mut tokens = Vec::from_iter(tokens);
        for at in 0..tokens.len() {
            let Some(left) = self.countdown else { break };
            self.countdown = left.checked_sub(1);
            if left == 0 {
                self.change(&mut tokens, at);
            } else if let TokenTree::Group(group) = &tokens[at] {
                tokens[at] = Group::new(group.delimiter(), self.descend(group.stream())).into();
            }
        }
        TokenStream::from_iter(tokens)
    }

    fn change(&mut self, tokens: &mut Vec<TokenTree>, at: usize) {
        let end = self.rng.usize(at + 1..=tokens.len().min(at + 5));
        let run = TokenStream::from_iter(tokens[at..end].iter().cloned());
        let (end, replacement) = match self.rng.u8(..8) {
            0 => (tokens.len(), quote!()),
            1 => (end, quote!()),
            2 => (end, quote!(#run #run)),
            3 => (at, self.donor(|_| true)),
            4 => {
                let delimiter = self.rng.choice([Delimiter::Parenthesis, Delimiter::Brace]);
                (end, Group::new(delimiter.unwrap(), run).into_token_stream())
            }
            // A token of the same kind often leaves the syntax valid, and so gets further.
            _ => (at + 1, self.donor(|donor| is_same_kind(donor, &tokens[at]))),
        };
        tokens.splice(at..end, replacement);
    }

    fn donor(&mut self, fits: impl Fn(&TokenTree) -> bool) -> TokenStream {
        let mut draws = std::iter::repeat_with(|| self.rng.choice(self.donors)).flatten();
        draws.find(|donor| fits(donor)).to_token_stream()
    }
}

fn is_same_kind(first: &TokenTree, second: &TokenTree) -> bool {
    match (first, second) {
        (TokenTree::Group(first), TokenTree::Group(second)) => {
            first.delimiter() == second.delimiter()
        }
        _ => std::mem::discriminant(first) == std::mem::discriminant(second),
    }
}

/// Whether the item was accepted, or else what the macro did wrong.
fn judge(options: TokenStream, item: TokenStream) -> Result<bool, String> {
    let outcome = catch_unwind(AssertUnwindSafe(|| tco_macro_core::expand(options, item)))
        .map_err(|_| "the macro panics".to_owned())?;
    let is_accepted = outcome.is_ok();
    match syn::parse2::<syn::File>(outcome.unwrap_or_else(syn::Error::into_compile_error)) {
        Ok(_) => Ok(is_accepted),
        Err(error) => Err(format!("the expansion does not parse ({error})")),
    }
}

#[test]
fn the_originals_are_accepted() {
    for item in originals() {
        assert_eq!(judge(quote!(), item.clone()), Ok(true), "{item}");
    }
}

#[test]
fn mutants_are_expanded_or_refused() {
    let count = std::env::var("MUTANTS").map_or(MUTANTS, |count| count.parse().unwrap());
    let originals = originals();
    let donors: Vec<_> = originals.iter().cloned().flat_map(pieces).collect();
    let (mut accepted, mut failures) = (0, Vec::new());
    for seed in 0..count {
        let mut mutator = Mutator { rng: Rng::with_seed(seed), donors: &donors, countdown: None };
        let mut item = mutator.rng.choice(&originals).unwrap().clone();
        for _ in 0..mutator.rng.u8(1..=3) {
            item = mutator.mutate(item);
        }
        // Through text, so that it is made of tokens that a lexer can give.
        let Ok(item) = item.to_string().parse::<TokenStream>() else { continue };
        let options = match mutator.rng.u8(..20) {
            0 => mutator.mutate(quote!(drop_early, crate = ::some::path)),
            1..5 => quote!(drop_early),
            _ => quote!(),
        };
        match judge(options.clone(), item.clone()) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(fault) => {
                failures.push(format!("seed {seed}: {fault}: #[tailrec({options})] {item}"))
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(accepted > count / 20, "only {accepted} mutants got as far as being lowered");
}
