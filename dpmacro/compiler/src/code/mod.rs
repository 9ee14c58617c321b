//! Stage 4: the tokens. They are wiring only: each expansion names a table, and hands the user's
//! body to it as a closure, which needs no copy of the function's generics or of `Self`.

/// `quote!`, with locals that cannot meet the user's. Their names start with `__` all the same,
/// since a bundle is plain text, and has no hygiene.
macro_rules! code {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}

mod body;
pub(crate) mod container;
pub(crate) mod fallback;
mod function;
mod handle;
mod keys;
mod links;
mod looped;
mod rewrite;
mod sweep;
mod table;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, Type};

use crate::Target;
use crate::analysis::{Member, Solver};
use crate::input::types::edited;

/// What a copy of a body is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    TopDown,
    Sweep,
    Trace,
}

/// Writes the code of one annotated function.
struct Writer<'a> {
    solver: &'a Solver<'a>,
    target: &'a Target,
}

impl Writer<'_> {
    /// The path of the runtime's hidden module.
    fn runtime(&self) -> TokenStream {
        let written = self.solver.entry().function.options.crate_path.as_ref();
        let path = self.target.runtime.as_ref().or(written);
        path.map_or_else(|| code!(::memo_dp::__private), |path| code!(#path::__private))
    }

    /// One of `member`'s types, as it can be written inside the entry's body.
    fn local_type(&self, member: &Member<'_>, ty: &Type) -> Type {
        let generics = &member.function.item.sig.generics;
        let is_foreign = |lifetime: &syn::Lifetime| {
            member.index != self.solver.entry().index
                && generics.lifetimes().any(|own| own.lifetime == *lifetime)
        };
        edited(
            ty,
            |part| {
                if matches!(part, Type::ImplTrait(_)) {
                    *part = Type::Verbatim(code!(_));
                }
            },
            |lifetime| {
                if is_foreign(lifetime) {
                    *lifetime = syn::Lifetime::new("'_", Span::mixed_site());
                }
            },
        )
    }

    fn result_type(&self, member: &Member<'_>) -> Type {
        self.local_type(member, &member.function.result())
    }
}

/// A generated local, such as `__link2`.
fn hidden(stem: &str, number: usize) -> Ident {
    Ident::new(&format!("__{stem}{number}"), Span::mixed_site())
}
