//! Stage 1: what the user wrote, parsed into an [`Input`].
//!
//! A *front end* reads one way of writing a recursion. [`items`] is the attribute's, and [`captured`]
//! that of `capture!`. What only its own back end needs, such as visibility, it keeps out of the `Input`.

pub(crate) mod attribute;
pub(crate) mod captured;
pub(crate) mod function;
pub(crate) mod items;
mod nested;
pub(crate) mod options;
mod precedence;
pub(crate) mod types;

use syn::Ident;

use self::function::Function;

/// Functions that may call each other, however they were written.
#[derive(Clone)]
pub(crate) struct Input {
    /// Annotated or not, in order.
    pub(crate) functions: Vec<Function>,
    /// `None` if only their calls can show it.
    pub(crate) home: Option<Home>,
    /// The module or the type that holds them, if it can be seen.
    pub(crate) owner: Option<Ident>,
    /// Whether a parameter that an unknown macro is given still counts as itself. rustc then checks that.
    pub(crate) trusts_macros: bool,
}

/// Where a function stands, which decides how it can be named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Free,
    Associated,
    /// In `capture!`, where it is a local and reads others.
    Block,
}
