//! Tells a concrete type from a parameter of the `impl` around a function, which the macro cannot see.

use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{VisitMut, visit_pat_mut};
use syn::{Block, Expr, Ident, ItemUse, Macro, Pat, Path, Token, UseTree};

/// Whether `body` matches on a variant of the type `name`, or imports one. In an expression, a
/// variant looks like a parameter's constant.
pub(super) fn names_a_variant(body: &Block, name: &Ident) -> bool {
    let mut search = Search { name, is_found: false };
    search.visit_block_mut(&mut body.clone());
    search.is_found
}

struct Search<'a> {
    name: &'a Ident,
    is_found: bool,
}

impl Search<'_> {
    fn is_member(&self, path: &Path) -> bool {
        path.segments.len() == 2 && path.segments[0].ident == *self.name
    }
}

impl VisitMut for Search<'_> {
    /// No pattern may depend on a parameter.
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        self.is_found |= match pat {
            Pat::Path(pat) => self.is_member(&pat.path),
            Pat::TupleStruct(pat) => self.is_member(&pat.path),
            _ => false,
        };
        visit_pat_mut(self, pat);
    }

    fn visit_item_use_mut(&mut self, item: &mut ItemUse) {
        self.is_found |= matches!(&item.tree, UseTree::Path(path) if path.ident == *self.name);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let pattern = |input: ParseStream<'_>| {
            let _: (Expr, Token![,]) = (input.parse()?, input.parse()?);
            Pat::parse_multi(input)
        };
        if call.path.is_ident("matches")
            && let Ok(mut pattern) = call.parse_body_with(pattern)
        {
            self.visit_pat_mut(&mut pattern);
        }
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for mut argument in arguments.into_iter().flatten() {
            self.visit_expr_mut(&mut argument);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::variants::names_a_variant;

    fn finds(name: &str, body: &str) -> bool {
        let body = syn::parse_str(&format!("{{ {body} }}")).unwrap();
        names_a_variant(&body, &syn::parse_str(name).unwrap())
    }

    #[test]
    fn a_variant_is_found_wherever_it_stands() {
        assert!(finds("S", "match s { S::A | S::B => 1 }"));
        assert!(finds("S", "if let S::Open(x) = s {}"));
        assert!(finds("S", "use S::*;"));
        assert!(finds("State", "step!(1, match s { State::Open => 1 })"));
        assert!(finds("State", "matches!(s, State::Open | State::Shut)"));
    }

    #[test]
    fn what_a_parameter_can_have_is_no_variant() {
        assert!(!finds("State", "let cost: State::Cost = State::Cost::default();"));
        assert!(!finds("State", "match s { _ if s == State::START => State::all() }"));
        assert!(!finds("State", "f::<State::Cost>(x as State::Cost)"));
        assert!(!finds("State", "s == State::Start"));
    }
}
