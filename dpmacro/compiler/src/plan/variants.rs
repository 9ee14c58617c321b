//! Tells a concrete type from a parameter of the `impl` around a function, which the macro cannot see.

use syn::punctuated::Punctuated;
use syn::visit_mut::{VisitMut, visit_expr_mut, visit_pat_mut};
use syn::{Block, Expr, Ident, ItemUse, Macro, Pat, Path, Token, UseTree};

/// Whether `body` uses a variant of the type `name`.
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
    /// The `Word` of `name::Word`.
    fn member(&self, path: &Path) -> Option<String> {
        let is_own = path.segments.len() == 2 && path.segments[0].ident == *self.name;
        is_own.then(|| path.segments[1].ident.to_string())
    }
}

impl VisitMut for Search<'_> {
    /// No pattern may depend on a parameter.
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        self.is_found |= match pat {
            Pat::Path(pat) => self.member(&pat.path).is_some(),
            Pat::TupleStruct(pat) => self.member(&pat.path).is_some(),
            _ => false,
        };
        visit_pat_mut(self, pat);
    }

    fn visit_item_use_mut(&mut self, item: &mut ItemUse) {
        self.is_found |= matches!(&item.tree, UseTree::Path(path) if path.ident == *self.name);
    }

    /// A parameter's values are constants and functions, which are not in camel case. As that is
    /// only a custom, a name as short as a parameter's does not count.
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Path(value) = expr
            && let Some(word) = self.member(&value.path)
        {
            let is_camel =
                word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
            self.is_found |= is_camel && self.name.to_string().len() > 2;
        }
        visit_expr_mut(self, expr);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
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
        assert!(finds("State", "s == State::Open"));
        assert!(finds("State", "step!(1, self.f(i, State::Open))"));
    }

    #[test]
    fn what_a_parameter_can_have_is_no_variant() {
        assert!(!finds("State", "let cost: State::Cost = State::Cost::default();"));
        assert!(!finds("State", "match s { _ if s == State::START => State::all() }"));
        assert!(!finds("State", "f::<State::Cost>(x as State::Cost)"));
        assert!(!finds("S", "S::Zero"));
    }
}
