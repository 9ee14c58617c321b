//! What a value is made from. States share a marker's work on the strength of this, so it is never a
//! guess: whatever cannot be followed is a *doubt*.

use quote::ToTokens;
use syn::{Ident, Pat};

use super::changes::edited_names;
use super::term::KeyId;
use crate::tokens::{MARKERS, has_word, name_of, variables};

#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// Each with the name that brought it in.
    pub(crate) params: Vec<(KeyId, Ident)>,
    pub(crate) doubt: Option<Doubt>,
    /// The recursive calls that it makes if it is a closure, or through those that it names.
    pub(crate) calls: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct Doubt {
    /// The name that brought it in, and the one that it is about.
    pub(crate) named: Ident,
    pub(crate) root: String,
    /// Follows the root, as in "is `mut`".
    pub(crate) why: String,
}

impl Origin {
    pub(super) fn of_param(id: KeyId, name: &Ident) -> Self {
        Origin { params: vec![(id, name.clone())], ..Origin::default() }
    }

    pub(super) fn doubted(name: &Ident, why: &str) -> Self {
        let doubt = Doubt { named: name.clone(), root: name_of(name), why: why.into() };
        Origin { doubt: Some(doubt), ..Origin::default() }
    }

    /// Takes in `other`, with the names that it has.
    pub(super) fn merge(&mut self, other: &Origin) {
        for (id, name) in &other.params {
            self.absorb(name, &Origin::of_param(*id, name));
        }
        self.doubt = self.doubt.take().or_else(|| other.doubt.clone());
        self.calls.extend(&other.calls);
    }

    /// Takes in `part`, which `name` stands for.
    pub(super) fn absorb(&mut self, name: &Ident, part: &Origin) {
        for &(id, _) in &part.params {
            if self.params.iter().all(|(known, _)| *known != id) {
                self.params.push((id, name.clone()));
            }
        }
        let doubt = || Some(Doubt { named: name.clone(), ..part.doubt.clone()? });
        self.doubt = self.doubt.take().or_else(doubt);
        self.calls.extend(&part.calls);
        self.calls.sort_unstable();
        self.calls.dedup();
    }
}

/// Whether `pat` binds `name` as `mut` or `ref mut`.
pub(super) fn binds_mutably(pat: &Pat, name: &str) -> bool {
    let words = variables(pat.to_token_stream());
    words.windows(2).any(|pair| pair[0] == "mut" && name_of(&pair[1]) == name)
}

/// What a walk notes of the names that it passes. It does so only in a body with a marker.
#[derive(Default)]
pub(super) struct Mentions {
    pub(super) is_wanted: bool,
    /// Each name, with the depth of its binding and what that is made from.
    pub(super) passed: Vec<(Ident, usize, Origin)>,
    pub(super) edited: Vec<String>,
    /// What unknown macros that stand as statements were given, and so may have bound.
    pub(super) given_to_statements: Vec<String>,
    /// Whether a macro may read variables that it is not given.
    pub(super) has_own_macros: bool,
    /// Whether a closure that is named here is yet to run, or runs as a term of `monotone!`.
    pub(super) is_deferred: bool,
    /// The calls of the closures that are named anywhere else.
    pub(super) outside_calls: Vec<usize>,
}

impl Mentions {
    pub(super) fn for_body(body: &syn::Block) -> Self {
        let text = body.to_token_stream().to_string();
        if !MARKERS.iter().any(|name| text.contains(name)) {
            return Mentions::default();
        }
        let has_own_macros = has_word(body, &["macro_rules"]);
        Mentions {
            is_wanted: true,
            edited: edited_names(body),
            has_own_macros,
            ..Mentions::default()
        }
    }
}
