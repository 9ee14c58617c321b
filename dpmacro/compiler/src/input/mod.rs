//! Stage 1: what the user wrote, parsed into an [`Input`].
//!
//! A *front end* reads one way of writing a recursion. [`items`] is the attribute's, and [`captured`]
//! that of `capture!`. What only its own back end needs, such as visibility, it keeps out of the `Input`.

pub(crate) mod attribute;
pub(crate) mod captured;
mod declarations;
pub(crate) mod function;
pub(crate) mod items;
mod nested;
pub(crate) mod options;
mod precedence;
mod statics;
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
    /// Whether the macro has the `mod` or the `impl` around them too.
    pub(crate) has_container: bool,
    /// The module or the type that holds them, if it can be seen.
    pub(crate) owner: Option<Ident>,
    /// The trait whose impl holds them, if that can be seen.
    pub(crate) implemented: Option<syn::Path>,
    /// Whether a parameter that an unknown macro is given still counts as itself. rustc then checks that.
    pub(crate) trusts_macros: bool,
}

impl Input {
    fn new(mut functions: Vec<Function>, home: Option<Home>) -> Self {
        let is_alone = functions.len() == 1;
        for function in &mut functions {
            if !is_alone || function.may_be_copied() {
                statics::move_out(function);
            }
        }
        Input {
            functions,
            home,
            has_container: false,
            owner: None,
            implemented: None,
            trusts_macros: false,
        }
    }
}

/// Where a function stands, which decides how it can be named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Free,
    Associated,
    /// In `capture!`, where it is a local and reads others.
    Block,
}
