//! The standard macros, whose input can be read because we know what they do with it.

use crate::fragments::Parenthesise;
use crate::syntax::{last_ident, name_of};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Result};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Lit, LitStr, Macro, Pat, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    /// Borrows its arguments, and ends their temporaries.
    Print,
    Format,
    Panic,
    /// Borrows its arguments for as long as the result lives.
    FormatArgs,
    Write,
    /// Takes one condition or two operands, then the arguments of a panic.
    Assert {
        operands: usize,
        debug_only: bool,
    },
    Vec,
    Dbg,
    Matches,
    Pin,
    /// Both give what is inside their argument, or return.
    Ready,
    Try,
    AddrOf,
    OnStack,
    /// Evaluates nothing.
    Constant,
}

impl Known {
    pub fn of(mac: &Macro) -> Option<Known> {
        let name = name_of(last_ident(&mac.path));
        let root = &mac.path.segments[0].ident;
        let is_standard = mac.path.segments.len() == 1
            || ["std", "core", "alloc", "ptr", "pin", "mem", "task"]
                .iter()
                .any(|module| root == module);
        let assert = |operands| Known::Assert { operands, debug_only: name.starts_with("debug") };
        Some(match name.as_str() {
            "on_stack" => Known::OnStack,
            "ready" if root.to_string().starts_with("futures") => Known::Ready,
            _ if !is_standard => return None,
            "print" | "println" | "eprint" | "eprintln" => Known::Print,
            "format" => Known::Format,
            "panic" | "unreachable" | "todo" | "unimplemented" => Known::Panic,
            "format_args" => Known::FormatArgs,
            "write" | "writeln" => Known::Write,
            "assert" | "debug_assert" => assert(1),
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => assert(2),
            "vec" => Known::Vec,
            "dbg" => Known::Dbg,
            "matches" => Known::Matches,
            "pin" => Known::Pin,
            "ready" => Known::Ready,
            "try" => Known::Try,
            "addr_of" | "addr_of_mut" => Known::AddrOf,
            "line" | "column" | "file" | "module_path" if mac.tokens.is_empty() => Known::Constant,
            "cfg" | "env" | "option_env" | "concat" | "stringify" | "include_str"
            | "include_bytes" | "offset_of" | "compile_error" | "thread_local" => Known::Constant,
            _ => return None,
        })
    }
}

/// The parsed input of a known macro. Its nodes are on the heap, so their ids survive a move.
pub struct Input {
    pub arguments: Punctuated<Expr, Token![,]>,
    pub shape: Shape,
    /// Whether the macro shows its input as text, so that editing it would show too.
    pub is_quoted: bool,
}

pub enum Shape {
    List,
    /// `vec![element; count]`
    Repeat,
    /// `matches!(scrutinee, pattern)`, where a guard is the second argument.
    Pattern(Box<Pat>),
}

impl Input {
    pub fn parse(mac: &Macro, known: Known) -> Result<Input> {
        let (arguments, shape) = mac.parse_body_with(|input: ParseStream| {
            let mut arguments = Punctuated::new();
            let mut shape = Shape::List;
            while !input.is_empty() {
                let mut argument = input.parse()?;
                Parenthesise.visit_expr_mut(&mut argument);
                arguments.push(argument);
                if known == Known::Vec && input.parse::<Option<Token![;]>>()?.is_some() {
                    shape = Shape::Repeat;
                } else if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
                if known == Known::Matches && arguments.len() == 1 {
                    shape = Shape::Pattern(Box::new(Pat::parse_multi_with_leading_vert(input)?));
                    if input.parse::<Option<Token![if]>>()?.is_none() {
                        input.parse::<Option<Token![,]>>()?;
                    }
                }
            }
            Ok((arguments, shape))
        })?;
        let is_bare_assert =
            matches!(known, Known::Assert { operands: 1, .. }) && arguments.len() == 1;
        Ok(Input { is_quoted: is_bare_assert || known == Known::Dbg, arguments, shape })
    }
}

impl ToTokens for Input {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut arguments = self.arguments.iter();
        tokens.extend(match &self.shape {
            Shape::List => quote!(#(#arguments),*),
            Shape::Repeat => quote!(#(#arguments);*),
            Shape::Pattern(pattern) => {
                let scrutinee = arguments.next();
                quote!(#scrutinee, #pattern #(if #arguments)*)
            }
        });
    }
}

/// The names that a format string may capture: `x` and `width` in `"{x:width$}"`.
pub fn captured_names(literal: &LitStr) -> Vec<String> {
    // A brace may be the fill character.
    let fills = [":}<", ":}^", ":}>", ":{<", ":{^", ":{>"];
    let text =
        fills.iter().fold(literal.value().replace("{{", ""), |text, fill| text.replace(fill, ":"));
    let placeholders = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let is_name_part = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = Vec::new();
    for placeholder in placeholders {
        let (name, spec) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        names.push(name.trim().to_owned());
        let mut counts: Vec<_> = spec.split('$').collect();
        counts.pop();
        let count_names = counts.iter().filter_map(|text| text.rsplit(|c| !is_name_part(c)).next());
        names.extend(count_names.map(|name| name.trim_start_matches('0').to_owned()));
    }
    names
}

/// The same for any literal among tokens.
pub fn captured_by(literal: &Literal) -> Vec<String> {
    match Lit::new(literal.clone()) {
        Lit::Str(text) => captured_names(&text),
        _ => Vec::new(),
    }
}
