//! An inherent method wins over a trait's of the same name, so in that one `self.f(..)` is no recursion.

use proc_macro2::TokenStream;
use quote::ToTokens;

use crate::analysis::recurrence::Member;
use crate::code::keys::{outer_binder, pattern};
use crate::code::rewrite::with_self_renamed;
use crate::code::writer::{Copies, Writer, turbofish};
use crate::input::types::has_impl_trait;
use crate::tokens::has_word;
use crate::walk::callee::Spelling;

impl Writer<'_> {
    /// In a trait's impl that the macro has, rustc refuses such a namesake. A lone method must look when it runs.
    pub(super) fn namesake_checks(&self) -> Option<TokenStream> {
        let recurrence = self.recurrence;
        let is_called_so = |place: &usize| {
            let mut calls =
                (0..recurrence.members.len()).flat_map(|caller| recurrence.calls_from(caller));
            calls.any(|(callee, call)| {
                callee == *place && !matches!(call.callee.spelling, Spelling::Bare)
            })
        };
        if let Some(implemented) = &recurrence.input.implemented {
            let entry = recurrence.entry();
            let members = (0..recurrence.members.len())
                .filter(is_called_so)
                .map(|place| &recurrence.members[place]);
            let checks = members.filter_map(|member| {
                let (name, turbofish) = (&member.function.ident, turbofish(member));
                let same = code!(__dp::same_function(<Self as #implemented>::#name #turbofish, Self::#name #turbofish));
                match (member.index == entry.index, has_impl_params(member)) {
                    (_, false) => Some(code!(let _ = #same;)),
                    (true, true) => Some(settled_by_a_call(member, &same)),
                    (false, true) => None,
                }
            });
            return Some(checks.collect());
        }
        let function = recurrence.entry().function;
        let may_be_a_traits =
            recurrence.is_lone_method() && function.is_private && function.options.handle.is_none();
        (may_be_a_traits && is_called_so(&0)).then(|| self.as_written_if_shadowed())
    }

    fn as_written_if_shadowed(&self) -> TokenStream {
        let entry = self.recurrence.entry();
        let (function, turbofish) = (entry.function, turbofish(entry));
        let (name, text) = (&function.ident, function.name());
        let settling = settled_by_a_call(entry, &code!(__namesake));
        let plain = if has_impl_trait(&function.result) || has_word(&function.body, &["impl"]) {
            // A second copy would have other types, or implement a trait twice.
            let why = format!(
                "`{text}` is a trait's method, and its calls go to an inherent `{text}`; rename one, or remove `#[memo_dp]`"
            );
            code!(::std::panic!(#why);)
        } else if self.copies == Copies::FirstOnly {
            code!(return body_again!("as written");)
        } else {
            let is_self_mut =
                function.params.first().is_some_and(|first| first.is_self() && first.is_mut());
            let params = entry
                .params()
                .filter(|(_, param, _)| is_self_mut || !param.is_self())
                .map(|(at, param, _)| {
                    let (attrs, pat, argument) =
                        (&param.attrs, pattern(param), outer_binder(entry, at));
                    code!(#(#attrs)* let #pat = #argument;)
                });
            let body = if is_self_mut {
                with_self_renamed(function.body.clone())
            } else {
                function.body.clone()
            };
            let statements = body.stmts;
            code!(#(#params)* return { #(#statements)* };)
        };
        code!({
            static __IS_SHADOWED: ::std::sync::atomic::AtomicU8 = ::std::sync::atomic::AtomicU8::new(0);
            let __namesake = Self::#name #turbofish;
            #settling
            if __dp::is_shadowed(&__IS_SHADOWED, #text, &|| (), &__namesake) { #plain }
        })
    }
}

fn has_impl_params(member: &Member<'_>) -> bool {
    member.function.params.iter().any(|param| has_impl_trait(&param.ty))
}

/// Has rustc take `function` to have the entry's signature, with the types of its `impl Trait` parameters.
fn settled_by_a_call(entry: &Member<'_>, function: &impl ToTokens) -> TokenStream {
    let args = (0..entry.roles.len()).map(|at| outer_binder(entry, at));
    let call = code!(#function(#(#args),*));
    let call = if entry.function.is_unsafe { code!(unsafe { #call }) } else { call };
    code!(if false { return #call; })
}
