//! What the compiler is told of the place where its code goes, and what it hands back.

use proc_macro2::TokenStream;
use syn::Path;

/// Where an expansion will be compiled.
pub enum Target {
    /// A crate that depends on `memo-dp`.
    Library,
    /// One file of plain text, which has a runtime of its own.
    Bundle(Bundle),
}

/// What is known of the whole program in a bundle.
#[derive(Default)]
pub struct Bundle {
    /// Its enums, each with its number of variants. A function gets one plan by them, where in the library
    /// it may get two, of which rustc picks one.
    pub enums: Vec<(String, usize)>,
    /// Whether it asks a handle about a whole table, or watches a solve.
    pub has_surveys: bool,
}

impl Bundle {
    /// The module at the root of a bundle that holds its runtime.
    pub const RUNTIME: &str = "__dp";
}

impl Target {
    pub(crate) fn bundle(&self) -> Option<&Bundle> {
        if let Target::Bundle(bundle) = self { Some(bundle) } else { None }
    }

    /// Only there does a function get threads, split fronts and warnings, and does rustc look for cells.
    pub(crate) fn is_library(&self) -> bool {
        self.bundle().is_none()
    }
}

/// What a macro writes.
pub struct Expansion {
    /// Items that replace the annotated one or follow the derived one, or the statements of `capture!`.
    pub code: TokenStream,
    /// The path of each `crate = path` option.
    pub crate_paths: Vec<Path>,
}
