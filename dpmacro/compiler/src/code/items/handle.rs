//! The function that `handle = name` adds.

use std::cell::Cell;

use proc_macro2::{Span, TokenStream};
use syn::{FnArg, ItemFn, Lifetime, ReceiverKind, Signature, Type, parse_quote};

use crate::code::keys::{argument, argument_type, flat, stored, stored_type};
use crate::code::lints::{allowances, never_dead};
use crate::code::writer::{Purpose, Writer};
use crate::input::Home;
use crate::input::types::edited;
use crate::plan::decisions::TablePlan;

impl Writer<'_> {
    pub(super) fn handle(&self, item: &ItemFn) -> Option<TokenStream> {
        let (entry, plan) = (self.recurrence.entry(), self.plan.handle.as_ref()?);
        let function = entry.function;
        let sig = self.handle_signature(item, function.options.handle.as_ref()?);
        let doc = format!(
            " Fixes the context and the ranges of `{}`, and returns a handle that keeps its table.",
            function.name()
        );
        let doc = self.target.is_library().then(|| code!(#[doc = #doc]));
        let conditions = item.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        let (vis, allowed, import) = (&item.vis, &function.allowances, self.import());
        let allowances = allowances(self.target);
        let statements =
            self.printer().map_or_else(|| self.made_handle(plan), |printer| printer.handle(plan));
        Some(never_dead(&code! {
            #doc
            #(#conditions)* #(#allowed)* #allowances
            #vis #sig { #import #statements }
        }))
    }

    fn made_handle(&self, plan: &TablePlan) -> TokenStream {
        let entry = self.recurrence.entry();
        let (site, shape) = (self.site(entry, plan), self.shape_statement(entry, plan));
        let (table, tables) = (self.table(entry, plan), self.linked_tables());
        let result = self.result_type(entry);
        let root = flat(entry, |key| stored(key, &argument(key), &|ty| self.local_type(entry, ty)));
        let (conversions, probing) = (self.conversions(entry, plan), self.probing(entry));
        let solve = self.solve(plan, &code!(__key));
        let trace = self.entry_statements(plan, Purpose::Trace);
        let (beside, parts): (Vec<_>, Vec<_>) = self.beside_table(plan).unzip();
        let (lanes, pace) = (self.lane_count(plan), self.members_pace());
        let for_replay = self.tables_for_replay();
        code! {
            #lanes
            let __site = #site;
            #shape
            let __table = #table;
            #(let #tables = ::std::cell::OnceCell::new();)*
            #(let #beside = #parts;)*
            let __probing = #probing;
            __dp::handle(__table, #root, #conversions, __probing, #[inline(always)] move |__table, __task| {
                #(let #beside = &#beside;)*
                let (__recur, __key) = match __task {
                    __dp::Task::Replay(__tracer, __key) => (__tracer, __key),
                    __dp::Task::Solve(__query) => {
                        #(let #tables = &#tables;)*
                        #pace
                        return #solve;
                    }
                };
                #for_replay
                let __caller = ::std::option::Option::None;
                ::std::option::Option::Some(__dp::inlined(#[inline(always)] || -> #result { #trace })())
            })
        }
    }

    /// Context may flow into keys, and keys into results, so all elided lifetimes become one.
    fn handle_signature(&self, item: &ItemFn, name: &syn::Ident) -> Signature {
        let (entry, runtime) = (self.recurrence.entry(), self.runtime());
        let mut sig = self.signature(item);
        let (shared, is_used) = (Lifetime::new("'__memo", Span::call_site()), Cell::new(false));
        let for_params = || {
            is_used.set(true);
            shared.clone()
        };
        for input in &mut sig.inputs {
            match input {
                FnArg::Typed(typed) => *typed.ty = with_lifetime(&typed.ty, &for_params),
                FnArg::Receiver(receiver) => match &mut receiver.kind {
                    ReceiverKind::Reference(_, lifetime @ None, _) => {
                        *lifetime = Some(for_params());
                    }
                    ReceiverKind::Typed(_, ty) => **ty = with_lifetime(ty, &for_params),
                    _ => {}
                },
            }
        }
        if is_used.get() {
            sig.generics.params.insert(0, parse_quote!(#shared));
        }
        let lifetimes: Vec<_> =
            sig.generics.lifetimes().map(|param| param.lifetime.clone()).collect();
        let elided = || {
            lifetimes
                .first()
                .cloned()
                .unwrap_or_else(|| Lifetime::new("'static", Span::call_site()))
        };
        let adapt = |ty: &Type| with_lifetime(ty, &elided);

        let params = entry.keys.iter().map(|key| argument_type(&key.compared, &runtime, &adapt));
        let (key, value) =
            (flat(entry, |key| stored_type(&key.compared, &adapt)), adapt(&entry.function.result));
        let steps = entry.function.options.steps.as_ref();
        let (step, has_steps) =
            (steps.map_or_else(|| parse_quote!(()), |(_, label)| adapt(label)), steps.is_some());
        let owner =
            (self.recurrence.home == Home::Associated).then(|| code!(+ #runtime::Borrows<Self>));
        let borrows =
            (!lifetimes.is_empty()).then(|| code!(+ #runtime::Borrows<(#(&#lifetimes (),)*)>));
        let ranges =
            (!entry.function.options.ranges.is_empty()).then(|| code!(+ #runtime::HasRanges));
        let (params, memo) =
            (code!((#(#params,)*)), code!(<Key = #key, Value = #value, Step = #step>));
        let output = Type::Verbatim(self.printer().map_or_else(
            || code!(#runtime::Handle<#params, impl #runtime::Memo #memo + #runtime::HasRoot #ranges #borrows #owner, #has_steps>),
            |printer| printer.handle_type(&params, &memo, &code!(#borrows #owner)),
        ));
        Signature {
            ident: name.clone(),
            abi: None,
            output: syn::ReturnType::Type(syn::token::RArrow::default(), output.into()),
            ..sig
        }
    }
}

/// `ty` with `lifetime()` wherever one is elided.
fn with_lifetime(ty: &Type, lifetime: &impl Fn() -> Lifetime) -> Type {
    edited(
        ty,
        |part| {
            if let Type::Reference(reference) = part {
                reference.lifetime.get_or_insert_with(lifetime);
            }
        },
        |written| {
            if written.ident == "_" {
                *written = lifetime();
            }
        },
    )
}
