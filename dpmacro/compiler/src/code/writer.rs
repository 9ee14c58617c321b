//! What all parts of an expansion are written from.

use std::cell::Cell;

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{Ident, Type};

use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::function::Function;
use crate::input::types::edited;
use crate::plan::decisions::Plan;
use crate::target::Target;

/// What a copy of a body is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    TopDown,
    /// A key that a sweep does not hold.
    OnDemand,
    /// The loops of a sweep.
    Swept,
    Trace,
}

impl Purpose {
    /// Whether its closures are worth inlining.
    pub(super) fn is_hot(self) -> bool {
        self != Purpose::OnDemand
    }

    /// Whether a call may poison the body's cell.
    pub(super) fn is_in_sweep(self) -> bool {
        matches!(self, Purpose::OnDemand | Purpose::Swept)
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
    pub(super) target: &'a Target,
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
        match (self.target, &self.recurrence.entry().function.options.crate_path) {
            (Target::Bundle(_), _) => code!(crate::__dp),
            (Target::Library, Some(path)) => code!(#path::__private),
            (Target::Library, None) => code!(::memo_dp::__private),
        }
    }

    /// Gives that module the name `__dp`.
    pub(super) fn import(&self) -> TokenStream {
        let (runtime, name) = (self.runtime(), self.target.is_library().then(|| code!(as __dp)));
        code!(use #runtime #name;)
    }

    /// The chain of running states, as the first of some arguments. A bundle keeps none.
    pub(super) fn caller(&self) -> Option<TokenStream> {
        self.target.is_library().then(|| code!(__caller,))
    }

    /// An error if the plan needs threads, and the cargo feature is off.
    pub(super) fn threads_check(&self) -> Option<TokenStream> {
        let mut members = self.recurrence.tabled().filter(|_| self.plan.needs_threads);
        let word = members.find_map(|member| member.function.options.parallel.as_ref())?;
        Some(quote_spanned!(word.span()=> __dp::require_parallel!();))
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

/// A generated local that belongs to a function of `capture!`, such as `__table_best`.
pub(super) fn named_for(stem: &str, function: &Function) -> Ident {
    Ident::new(&format!("__{stem}_{}", function.name()), Span::mixed_site())
}

/// `member`'s own type and const parameters, as a call names them.
pub(super) fn turbofish(member: &Member<'_>) -> Option<TokenStream> {
    let generics = member.function.generic_names();
    (!generics.is_empty()).then(|| code!(::<#(#generics),*>))
}
