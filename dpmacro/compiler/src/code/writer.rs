//! What all parts of an expansion are written from.

use std::cell::Cell;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, Type};

use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::types::edited;
use crate::plan::decisions::Plan;
use crate::target::Target;

/// What a copy of a body is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    TopDown,
    /// A key that a sweep does not hold.
    Detour,
    /// The loops of a sweep.
    Swept,
    Trace,
}

impl Purpose {
    /// Whether its closures are worth inlining.
    pub(super) fn is_hot(self) -> bool {
        matches!(self, Purpose::TopDown | Purpose::Swept)
    }

    /// Whether a call may lose the body's cell.
    pub(super) fn is_in_sweep(self) -> bool {
        matches!(self, Purpose::Detour | Purpose::Swept)
    }
}

/// Which copies of a body are written out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Copies {
    All,
    /// For people: a macro that does not exist stands for each of the others.
    FirstOnly,
}

/// Writes the code of one annotated function.
pub(crate) struct Writer<'a> {
    pub(crate) recurrence: &'a Recurrence<'a>,
    pub(crate) plan: &'a Plan,
    target: &'a Target,
    pub(super) copies: Copies,
    pub(super) has_written_body: Cell<bool>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        recurrence: &'a Recurrence<'a>,
        plan: &'a Plan,
        target: &'a Target,
        copies: Copies,
    ) -> Self {
        Writer { recurrence, plan, target, copies, has_written_body: Cell::new(false) }
    }

    /// The path of the runtime's hidden module.
    pub(super) fn runtime(&self) -> TokenStream {
        let written = self.recurrence.entry().function.options.crate_path.as_ref();
        let path = self.target.runtime.as_ref().or(written);
        path.map_or_else(|| code!(::memo_dp::__private), |path| code!(#path::__private))
    }

    /// One of `member`'s types, as it can be written inside the entry's body.
    pub(super) fn local_type(&self, member: &Member<'_>, ty: &Type) -> Type {
        let generics = &member.function.generics;
        let is_foreign = |lifetime: &syn::Lifetime| {
            member.index != self.recurrence.entry().index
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

    pub(super) fn result_type(&self, member: &Member<'_>) -> Type {
        self.local_type(member, &member.function.result)
    }
}

/// A generated local, such as `__link2`.
pub(super) fn hidden(stem: &str, number: usize) -> Ident {
    Ident::new(&format!("__{stem}{number}"), Span::mixed_site())
}
