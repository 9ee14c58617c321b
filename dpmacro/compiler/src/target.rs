//! What the compiler is told of the place where its code goes, and what it hands back.

use proc_macro2::TokenStream;
use syn::Path;

/// Where an expansion will be compiled.
#[allow(clippy::struct_excessive_bools)]
pub struct Target {
    /// The path of the runtime, in place of any that the source gives.
    pub runtime: Option<Path>,
    /// Whether the runtime there has `parallel`'s threads.
    pub threads: bool,
    /// Whether a handle there can keep checkpoints.
    pub checkpoints: bool,
    /// Whether anti-diagonals there can be held in planes.
    pub planes: bool,
    /// Whether likely mistakes are warned of there.
    pub warns: bool,
    /// Whether markers are checked there: their form by rustc, and their results as they run. So are cells.
    pub checks: bool,
    /// Whether the expansion becomes plain text, in which lints cannot tell it from the user's own, and
    /// whose `main` has a large stack.
    pub is_bundle: bool,
    /// The enums that are known there, each with its number of variants. If given, a function gets
    /// one plan by them; if not, it may get two, of which rustc picks one.
    pub enums: Option<Vec<(String, usize)>>,
}

impl Target {
    /// A crate that depends on `memo-dp`.
    pub const LIBRARY: Target = Target {
        runtime: None,
        threads: true,
        checkpoints: true,
        planes: true,
        warns: true,
        checks: true,
        is_bundle: false,
        enums: None,
    };
}

/// What a macro writes.
pub struct Expansion {
    /// Items that replace the annotated one or follow the derived one, or the statements of `capture!`.
    pub code: TokenStream,
    /// The path of each `crate = path` option.
    pub crate_paths: Vec<Path>,
}
