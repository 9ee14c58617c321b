//! The annotated function itself.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute, FnArg, Meta, Pat, Signature, parse_quote};

use super::keys::{argument, binder, packed, stored};
use super::{Purpose, Writer, hidden};
use crate::analysis::{Member, Role};
use crate::input::Container;
use crate::input::function::Function;
use crate::plan::{Plan, Schedule};
use crate::walk::callee::{Home, Spelling};

impl Writer<'_> {
    /// The function, and the items that stand beside it.
    pub(super) fn items(&self) -> TokenStream {
        let function = self.solver.entry().function;
        let (outer, inner): (Vec<_>, Vec<_>) =
            function.item.attrs.iter().partition(|attr| matches!(attr.style, AttrStyle::Outer));
        let (vis, defaultness, sig) =
            (&function.item.vis, &function.item.modifiers.defaultness, self.signature());
        let is_bypassed = function.options.handle.is_some() || self.solver.members.len() > 1;
        let unused = is_bypassed.then(|| code!(#[allow(dead_code)]));
        let (allowances, runtime) = (self.allowances(), self.runtime());
        let (confirmations, solve) = (self.confirmations(), self.outermost_call());
        let (handle, guard) = (self.handle(), self.free_function_guard());
        let threads = function.options.parallel.as_ref().filter(|_| self.target.threads);
        let threads = threads.map(|word| quote_spanned!(word.span()=> __dp::require_parallel!();));
        code! {
            #(#outer)* #unused #allowances
            #vis #defaultness #sig {
                #(#inner)*
                use #runtime as __dp;
                #threads #confirmations #solve
            }
            #handle #guard
        }
    }

    /// The lints that a solving copy of the body can trip through no fault of the user's.
    pub(super) fn allowances(&self) -> TokenStream {
        let mut functions = self.solver.members.iter().map(|member| member.function);
        // Labels are left out, and may be a variable's only use.
        let has_labels = self.solver.members.iter().any(|member| member.found.steps > 0);
        let labels =
            has_labels.then(|| code!(#[allow(unused_variables, unused_assignments, unused_mut)]));
        // A stand-in is safe to call.
        let is_unsafe =
            functions.any(|function| matches!(function.item.sig.safety, syn::Safety::Unsafe(_)));
        let calls = is_unsafe.then(|| code!(#[allow(unused_unsafe)]));
        code!(#labels #calls)
    }

    /// The user's signature, with a name for every argument and no `mut`.
    pub(super) fn signature(&self) -> Signature {
        let entry = self.solver.entry();
        let mut sig = entry.function.item.sig.clone();
        for (at, input) in sig.inputs.iter_mut().enumerate() {
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => *typed.pat = Pat::Verbatim(outer_binder(entry, at)),
            }
        }
        sig
    }

    fn outermost_call(&self) -> TokenStream {
        let entry = self.solver.entry();
        let lasting = entry.function.options.keep.is_some();
        let plan = Plan::of(self.solver, lasting);
        let (site, tables) = (self.site(entry, &plan), self.linked_tables());
        let tables = code!(#(let #tables = &::std::cell::OnceCell::new();)*);
        if self.is_linked(0) {
            let has_helpers =
                self.solver.members.iter().any(|member| !member.function.is_annotated());
            let site = has_helpers.then(|| code!(let __site = #site;));
            let passed = entry.params().filter(|(_, _, role)| !matches!(role, Role::Context(_)));
            let (args, links) = (
                passed.map(|(at, ..)| outer_binder(entry, at)),
                self.links(&plan, Purpose::TopDown),
            );
            return code!(#site #tables #links __link0.bound()(::std::option::Option::None, #(#args),*));
        }
        let rolls = matches!(
            plan.schedule,
            Some(Schedule::Window { .. } | Schedule::Layers { .. } | Schedule::Stencil { .. })
        );
        let table = self.table(entry, &plan, rolls && !lasting);
        let table = if lasting { code!(&*__dp::kept(move || #table)) } else { code!(&#table) };
        let key = packed(entry, &plan.loops, |key| {
            stored(key, &argument(key), &|ty| self.local_type(entry, ty))
        });
        let solve = self.solve(&plan, &key, lasting);
        code! {
            let __site = #site;
            let __table = #table;
            #tables
            #solve
        }
    }

    /// Has rustc check each path that was taken for a member, such as `crate::f` or `Type::f`.
    fn confirmations(&self) -> TokenStream {
        let (mut checks, mut seen) = (TokenStream::new(), Vec::new());
        for (place, call) in
            (0..self.solver.members.len()).flat_map(|caller| self.solver.calls_from(caller))
        {
            let Spelling::Unconfirmed(path) = &call.callee.spelling else { continue };
            let text = path.to_token_stream().to_string();
            if seen.contains(&text) {
                continue;
            }
            seen.push(text);
            let member = &self.solver.members[place];
            let (name, generics) = (member.function.ident(), member.function.generic_names());
            let owner = (self.solver.home == Home::Associated).then(|| code!(Self::));
            let turbofish = (!generics.is_empty()).then(|| code!(::<#(#generics),*>));
            let same = code!(__dp::same_function(#owner #name #turbofish, #path));
            // Calling it, where that is possible, settles the types of `impl Trait` parameters.
            let args = (0..member.roles.len()).map(|at| outer_binder(member, at));
            let is_callable =
                place == 0 && matches!(member.function.item.sig.safety, syn::Safety::Default);
            checks.extend(if is_callable {
                code!(if false { return #same(#(#args),*); })
            } else {
                code!(let _ = #same;)
            });
        }
        checks
    }

    /// In an `impl`, a bare `f(..)` is some other function. An unnamed `const` is an error there.
    fn free_function_guard(&self) -> Option<TokenStream> {
        let is_lone = matches!(self.solver.input.container, Container::None);
        let (_, call) = self
            .solver
            .calls_from(0)
            .next()
            .filter(|_| is_lone && self.solver.home == Home::Free)?;
        let span = proc_macro2::Span::mixed_site().located_at(call.tokens.span());
        Some(quote_spanned!(span=> const _: () = ();))
    }
}

/// Parameter `at` of the generated function, as both a pattern and a value.
pub(super) fn outer_binder(entry: &Member<'_>, at: usize) -> TokenStream {
    let name = || entry.function.params[at].ident().cloned().unwrap_or_else(|| hidden("arg", at));
    binder(entry, at, argument).unwrap_or_else(|| name().into_token_stream())
}

/// The lints that the user allowed on `function`, for a copy of its body elsewhere.
pub(super) fn lint_allowances(function: &Function) -> Vec<Attribute> {
    let allowed = |attr: &Attribute| match &attr.meta {
        Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
            let lints = &list.tokens;
            Some(parse_quote!(#[allow(#lints)]))
        }
        _ => None,
    };
    function.item.attrs.iter().filter_map(allowed).collect()
}
