//! The annotated function itself.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{AttrStyle, FnArg, ItemFn, Pat, Signature};

use crate::code::keys::outer_binder;
use crate::code::lints::{allowances, never_dead};
use crate::code::writer::{Copies, Writer, turbofish};
use crate::input::Home;
use crate::walk::callee::Spelling;

impl Writer<'_> {
    /// What takes the place of `item`.
    pub(super) fn function(&self, item: &ItemFn) -> TokenStream {
        let function = self.recurrence.entry().function;
        let (outer, inner): (Vec<_>, Vec<_>) =
            item.attrs.iter().partition(|attr| matches!(attr.style, AttrStyle::Outer));
        let (vis, defaultness, sig) =
            (&item.vis, &item.modifiers.defaultness, self.signature(item));
        let (allowances, import) = (allowances(self.target), self.import());
        let (confirmations, solve) = (self.confirmations(), self.outermost_call());
        let (threads, cautions) = (self.threads_check(), self.cautions());
        let (cells, namesakes) =
            (self.cell_checks(self.recurrence.entry()), self.namesake_checks());
        let statics = function.statics.moved.iter().filter(|_| self.holds_own_statics());
        let item = code! {
            #(#outer)* #allowances
            #vis #defaultness #sig {
                #(#inner)*
                #import
                #(#statics)* #threads #cautions #cells #confirmations #namesakes #solve
            }
        };
        if self.may_be_bypassed() { never_dead(&item) } else { item }
    }

    /// Whether every copy of the entry's body stands inside the function itself.
    pub(super) fn holds_own_statics(&self) -> bool {
        let mut others = self.recurrence.members[1..].iter();
        self.recurrence.entry().function.options.handle.is_none()
            && others.all(|member| member.function.parent.is_some())
    }

    /// The user's signature, with a name for every argument and no `mut`.
    pub(super) fn signature(&self, item: &ItemFn) -> Signature {
        let entry = self.recurrence.entry();
        let mut sig = item.sig.clone();
        for (at, input) in sig.inputs.iter_mut().enumerate() {
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => *typed.pat = Pat::Verbatim(outer_binder(entry, at)),
            }
        }
        sig
    }

    /// Has rustc check each path that was taken for a member, such as `crate::f` or `Type::f`.
    fn confirmations(&self) -> TokenStream {
        let (mut checks, mut seen) = (TokenStream::new(), Vec::new());
        for (place, call) in
            (0..self.recurrence.members.len()).flat_map(|caller| self.recurrence.calls_from(caller))
        {
            let Spelling::Unconfirmed(path) = &call.callee.spelling else { continue };
            let text = path.to_token_stream().to_string();
            if seen.contains(&text) {
                continue;
            }
            seen.push(text);
            let member = &self.recurrence.members[place];
            let (name, turbofish) = (&member.function.ident, turbofish(member));
            let owner = (self.recurrence.home == Home::Associated).then(|| code!(Self::));
            let same = code!(__dp::same_function(#owner #name #turbofish, #path));
            // Calling it, where that is possible, settles the types of `impl Trait` parameters.
            let args = (0..member.roles.len()).map(|at| outer_binder(member, at));
            let is_callable = place == 0 && !member.function.is_unsafe;
            checks.extend(if is_callable {
                code!(if false { return #same(#(#args),*); })
            } else {
                code!(let _ = #same;)
            });
        }
        checks
    }

    /// In an `impl`, a bare `f(..)` is some other function. An unnamed `const` is an error there.
    pub(super) fn free_function_guard(&self) -> Option<TokenStream> {
        let (_, call) = self.recurrence.calls_from(0).next().filter(|_| {
            self.recurrence.input.home.is_none() && self.recurrence.home == Home::Free
        })?;
        let span = proc_macro2::Span::mixed_site().located_at(call.tokens.span());
        let why = " Checks that the function is a free one: an `impl` would refuse this item.";
        let why = (self.copies == Copies::FirstOnly).then(|| code!(#[doc = #why]));
        Some(quote_spanned!(span=> #why const _: () = ();))
    }
}
