//! What in a function keeps the names in its body from being repeated outside it.

use crate::input::function::Function;
use crate::tokens::{has_glob, has_word};

pub(crate) struct Hazards {
    /// A name or a field may exist only where the statement that reads it does.
    pub(super) has_conditions: bool,
    /// A field may be a union's, and a name that of a `static mut`.
    pub(super) has_unsafe: bool,
    /// A glob may bring any name.
    pub(super) has_glob: bool,
}

impl Hazards {
    pub(super) fn of(function: &Function) -> Self {
        let tokens = function.params_and_body();
        Hazards {
            has_conditions: has_word(&tokens, &["cfg", "cfg_attr"]),
            has_unsafe: function.is_unsafe || has_word(&tokens, &["unsafe"]),
            has_glob: has_glob(&function.body),
        }
    }
}
