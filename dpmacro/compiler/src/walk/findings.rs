//! What a walk finds.

use std::fmt;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Expr, Ident, Member};

use super::callee::{Callee, Spelling};
use super::origin::Origin;
use super::term::{KeyId, Term};
use super::value_filters::Test;
use crate::tokens::MARKERS;

/// What one body holds.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools)]
pub(crate) struct Findings {
    pub(crate) calls: Vec<Call>,
    /// Calls of the group that pass another `Kept` than the caller's.
    pub(crate) outermost_calls: Vec<Call>,
    /// Each mention of a parameter, except where a call of the group passes it on.
    pub(crate) param_uses: Vec<ParamUse>,
    pub(crate) lookups: Vec<Lookup>,
    /// What the body reads. In a macro, parameters do not count.
    pub(crate) places: Vec<Place>,
    /// The variables whose chain is reduced at once, as in `costs.min()`.
    pub(crate) reduced: Vec<Ident>,
    /// Names that the body uses and does not bind.
    pub(crate) free_names: Vec<Ident>,
    /// Whether a branch without recursive calls may take more than a few instructions.
    pub(crate) has_costly_base: bool,
    /// Whether it may call what takes much stack.
    pub(crate) may_be_deep: bool,
    /// Names that it does not bind, and indexes, or gives `get` or `len`.
    pub(crate) free_lists: Vec<Ident>,
    /// In `capture!`: those that it takes apart, and so are sure to be values; each with as much of it as the body borrows.
    pub(crate) opened_locals: Vec<(Ident, Expr)>,
    /// Those that it mentions elsewhere than in a statement that only counts or logs.
    pub(crate) read_locals: Vec<Ident>,
    /// The base cases that it opens with.
    pub(crate) openings: Vec<Opening>,
    /// Statements that return `Some` of a base case that takes no work, and else `None`.
    pub(crate) bases: Option<TokenStream>,
    pub(crate) spans: Vec<KeySpan>,
    /// Whether it calls itself with the wrong number of arguments, which is left to rustc.
    pub(crate) has_miscall: bool,
    pub(crate) calls_a_method_on_its_result: bool,
    /// The functions of `capture!` that a sweep compiles in line with it, callees first.
    pub(crate) helpers: Vec<usize>,
    /// Each after those inside it.
    pub(crate) markers: Vec<Marker>,
    /// Macros of their names that are given something else, which is a mistake unless they are the user's own.
    pub(crate) misused_markers: Vec<(MarkerKind, syn::Error)>,
    pub(crate) steps: usize,
    pub(crate) nested_step: Option<TokenStream>,
    /// A mention of a function of the group inside a `macro_rules!` definition.
    pub(crate) hidden_call: Option<Ident>,
}

/// `param.a.b`
pub(crate) struct ParamUse {
    pub(crate) param: usize,
    pub(crate) fields: Vec<Member>,
    pub(crate) span: Span,
}

/// `if key == value + added { return .. }`
pub(crate) struct Opening {
    pub(crate) key: KeyId,
    /// A literal, a name, a field or a length. Zero if it is `None`.
    pub(crate) value: Option<Expr>,
    /// The parameter that it reads, if any.
    pub(crate) param: Option<usize>,
    pub(crate) added: i64,
}

/// Two keys that a body treats as the ends of an interval.
pub(crate) struct KeySpan {
    pub(crate) ends: [KeyId; 2],
    pub(crate) evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Evidence {
    /// A range or a `match` on their difference.
    Length,
    /// A base case for when the second is the first plus this.
    Equality(i64),
    /// A base case for when one has passed the other.
    Inequality,
}

/// `root.a.b`
#[derive(Clone, PartialEq)]
pub(crate) struct Data {
    pub(crate) root: Root,
    pub(crate) fields: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Root {
    Param(usize),
    /// A local around `capture!`, or its `self`.
    Local(Ident),
}

/// `data[a][b]`
pub(crate) struct Lookup {
    pub(crate) data: Option<Data>,
    /// The last first.
    pub(crate) indices: Vec<Term>,
}

/// `data`, or `data[index]`
pub(crate) struct Place {
    pub(crate) data: Data,
    pub(crate) index: Option<Term>,
}

#[allow(clippy::struct_excessive_bools)]
pub(crate) struct Call {
    pub(crate) callee: Callee,
    /// The callee as written, for errors to point at.
    pub(crate) tokens: TokenStream,
    /// One for each of the callee's parameters.
    pub(crate) args: Vec<Argument>,
    pub(crate) in_step: bool,
    /// Whether only the terms of `monotone!` make it.
    pub(crate) in_monotone: bool,
    /// Whether a `return` in its place would leave the body itself.
    pub(crate) is_direct: bool,
    /// Whether it is in a closure or a value that may be kept, or taken for a `fn` pointer.
    pub(crate) may_escape: bool,
    /// The whole call as written, for people.
    pub(crate) text: String,
}

pub(crate) struct Argument {
    /// The caller's parameter that this passes on unchanged, or why there is none.
    pub(crate) passes: Result<usize, String>,
    pub(crate) term: Term,
    pub(crate) referent: Referent,
    /// The body's variable that it borrows, which is a temporary unless it is a reference.
    pub(crate) lender: Option<Ident>,
    /// Whether a macro around it may have bound its name anew, and is trusted not to.
    pub(crate) is_doubted: bool,
    pub(crate) span: Span,
}

/// What an argument points to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Referent {
    /// A constant, or what a parameter points to.
    Lasting,
    /// Something that the body made.
    Temporary,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MarkerKind {
    RangeQuery,
    Monotone,
}

#[allow(clippy::struct_excessive_bools)]
pub(crate) struct Marker {
    pub(crate) kind: MarkerKind,
    /// As written, for errors to point at.
    pub(crate) name: TokenStream,
    /// The chain's range, and the name of its last method.
    pub(crate) source: Expr,
    pub(crate) ending: String,
    /// The first and the last item of that range.
    pub(crate) element: Term,
    /// What the methods' arguments are made from, and the range.
    pub(crate) seen: Origin,
    pub(crate) in_range: Origin,
    /// The part of `seen` that is in no `filter`.
    pub(crate) in_terms: Origin,
    /// The filters that have the form of one by value.
    pub(crate) filters: Vec<ValueFilter>,
    /// Whether it has a `filter_map`, or an `if` in a `map`, which may be a filter in disguise.
    pub(crate) tests_in_terms: bool,
    pub(crate) in_step: bool,
    pub(crate) in_macro: bool,
    /// Whether it stands in a loop or a closure.
    pub(crate) may_repeat: bool,
    /// A number for each branch that it stands in, the outermost first.
    pub(crate) branches: Vec<usize>,
}

pub(crate) struct ValueFilter {
    /// Its place among the chain's filters that are closures.
    pub(crate) number: usize,
    pub(crate) tests: Vec<Test>,
    /// What the chain's closures see apart from its bounds.
    pub(crate) rest: Origin,
    /// Its closure, as written.
    pub(crate) text: TokenStream,
}

impl Marker {
    pub(crate) fn is_extreme(&self) -> bool {
        self.ending == "min" || self.ending == "max"
    }
}

impl MarkerKind {
    pub(crate) const ALL: [Self; 2] = [Self::RangeQuery, Self::Monotone];

    pub(crate) fn name(self) -> &'static str {
        MARKERS[self as usize]
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.root)?;
        self.fields.iter().try_for_each(|field| write!(f, ".{}", field.to_token_stream()))
    }
}

impl Findings {
    pub(crate) fn has_spelling(&self, wanted: impl Fn(&Spelling) -> bool) -> bool {
        self.calls.iter().any(|call| wanted(&call.callee.spelling))
    }
}
