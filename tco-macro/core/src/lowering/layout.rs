//! Where the members of a cycle find their arguments, and how a jump gets from one to another.

use super::member::Member;
use super::tokens::{label, local};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashMap;

/// How many members are nested in one another. Many more would overflow the compiler's stack.
pub(super) const NEST: usize = 128;

pub(super) struct Layout {
    pub state: Ident,
    /// By the function's index in its group.
    pub seats: HashMap<usize, Seat>,
}

/// One member's part of the layout.
pub(super) struct Seat {
    /// How many bodies come before its own.
    pub rank: usize,
    /// The positions of the hoisted parameters among its own.
    pub hoisted: Vec<usize>,
}

impl Layout {
    /// Which of the hoisted parameters this one is.
    pub fn hoisted(&self, function: usize, position: usize) -> Option<usize> {
        self.seats[&function].hoisted.iter().position(|hoisted| *hoisted == position)
    }

    pub fn position(&self, function: usize, hoisted: usize) -> usize {
        self.seats[&function].hoisted[hoisted]
    }

    /// The variable in which an argument that is not hoisted arrives.
    pub fn arrival(function: usize, position: usize) -> Ident {
        local(format_args!("to{function}_{position}"))
    }

    pub fn variant_name(function: usize) -> Ident {
        format_ident!("To{function}")
    }

    pub fn variant(&self, function: usize) -> TokenStream {
        let (state, variant) = (&self.state, Layout::variant_name(function));
        quote!(#state::#variant)
    }

    pub fn carried(&self, function: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
        (0..count).filter(move |position| self.hoisted(function, *position).is_none())
    }

    /// A jump from one member to another.
    pub fn go(
        &self,
        caller: &Member,
        callee: usize,
        values: Vec<Option<TokenStream>>,
    ) -> TokenStream {
        let (mut code, mut carried) = (TokenStream::new(), Vec::new());
        for (position, value) in
            values.into_iter().enumerate().filter_map(|(position, value)| Some((position, value?)))
        {
            match self.hoisted(callee, position) {
                Some(hoisted) => {
                    let variable = caller.variable(self.position(caller.index, hoisted));
                    code.extend(quote!(#variable = #value;));
                }
                None => carried.push((Layout::arrival(callee, position), value)),
            }
        }
        let (arrivals, values): (Vec<_>, Vec<_>) = carried.into_iter().unzip();
        let (from, to) = (self.seats[&caller.index].rank, self.seats[&callee].rank);
        if from < to && from / NEST == to / NEST {
            let start = label(format_args!("to{callee}"));
            quote!(#code #(#arrivals = #values;)* break #start;)
        } else {
            let (state, variant, dispatch) =
                (local("state"), self.variant(callee), label("dispatch"));
            quote!(#code #state = #variant(#(#values),*); continue #dispatch;)
        }
    }
}
