//! Handles and `capture!` in a bundle.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Ident, Type};

use super::keys::shown_if_debug;
use super::{Printer, laid_out};
use crate::analysis::recurrence::Member;
use crate::code::keys::{argument_type, flat, local};
use crate::code::writer::{Purpose, named_for};
use crate::input::types::{is_integer, is_primitive};
use crate::plan::decisions::{Cycles, TablePlan};

impl Printer<'_> {
    /// The statements of the function that `handle = name` adds.
    pub(in crate::code) fn handle(self, plan: &TablePlan) -> TokenStream {
        let (entry, linked) = (self.recurrence.entry(), self.linked_tables());
        let (tables, pattern, root) =
            (self.kept_tables(entry, plan), self.kept_pattern(plan), self.root(plan));
        let about = self.about(entry, plan, &code!(::std::option::Option::Some(#root)));
        let (solve, replay) = (self.solve(plan), self.replay(entry, plan));
        let for_replay = self.may_replay(entry).then(|| self.tables_for_replay());
        code! {
            let __tables = { #tables };
            #(let #linked = ::std::cell::OnceCell::new();)*
            let __about = #about;
            __dp::handle(__about, __tables, move |#pattern, __poll, __recur, __key| {
                if let ::std::option::Option::Some(__recur) = __recur {
                    #for_replay
                    return { #replay };
                }
                #(let #linked = &#linked;)* #solve
            })
        }
    }

    /// Its type, where `memo` has the associated types and `borrows` the further bounds.
    pub(in crate::code) fn handle_type(
        self,
        params: &TokenStream,
        memo: &TokenStream,
        borrows: &TokenStream,
    ) -> TokenStream {
        let (runtime, kind) =
            (self.runtime(), if self.bundle.has_surveys { code!(Surveyed) } else { code!(Memo) });
        code!(#runtime::Handle<#params, impl #runtime::#kind #memo #borrows>)
    }

    fn may_replay(self, member: &Member<'_>) -> bool {
        member.function.options.steps.is_some() || self.bundle.has_surveys
    }

    /// The body for a tracer, unless nothing can ask for it.
    fn replay(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        if !self.may_replay(member) {
            return code!(::std::unreachable!());
        }
        let (statements, result) =
            (self.entry_statements(laid_out(plan), Purpose::Trace), self.result_type(member));
        if !self.has_stamps(plan) {
            return statements;
        }
        code!(__dp::grounded(__table, __stamps, __recur, __key, &|__recur, __key| -> #result { #statements }))
    }

    /// Whether its winners must be kept from leading round a cycle.
    pub(super) fn has_stamps(self, plan: &TablePlan) -> bool {
        plan.is_traced && self.plan.cycles == Cycles::Alone
    }

    fn about(self, member: &Member<'_>, plan: &TablePlan, root: &TokenStream) -> TokenStream {
        let (entry, result) = (self.recurrence.entry(), self.result_type(member));
        let (label, equal) = match &member.function.options.steps {
            Some((_, label)) => {
                (self.local_type(member, label).into_token_stream(), code!(|__a, __b| __a == __b))
            }
            None => (code!(()), code!(|_, _| false)),
        };
        let may_round = if self.recurrence.markers().next().is_some() && !is_integer(&result) {
            code!(|__value| {
                use __dp::Compare as _;
                (&&&__dp::Pair(__value, __value)).__compare().1.is_none()
            })
        } else {
            code!(|_| false)
        };
        let any = shown_if_debug(&code!(__value));
        let any = code!(|__value| #any);
        let value = if is_primitive(&result) {
            &code!(|__value| ::std::format!("{__value:?}"))
        } else {
            &any
        };
        let labels = if self.bundle.has_surveys { &any } else { &code!(|_| "".into()) };
        let (name, conversions, show) =
            (member.function.name(), self.conversions(member, plan), self.show(entry, plan));
        let (key, state) =
            (flat(member, |key| self.key_type(member, key)), self.state_type(member, plan));
        code! {
            __dp::About::<#key, #state, #result, #label> {
                name: #name, root: #root, #conversions, show: (#show, #value, #labels), equal: #equal, may_round: #may_round,
            }
        }
    }

    /// Two fields: from `member`'s keys as users see them to a state, and back.
    fn conversions(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let variable = |key: &_| local(key).into_token_stream();
        let (flat, state, unpacked) = (
            flat(member, variable),
            self.state(member, plan, variable),
            self.unpacked(member, plan, variable),
        );
        let number = self.number_of(member);
        let (key, is_own) = if self.recurrence.shares_table(member) {
            (code!((__key, __member)), code!(__member == #number))
        } else {
            (code!(__key), code!(true))
        };
        let is_plain = laid_out(plan).lane_keys().is_empty()
            && member.keys.iter().all(|key| Self::is_as_written(member, key));
        let unpack = if is_plain && !self.recurrence.shares_table(member) {
            code!(|#state| (#flat, true))
        } else {
            code!(|#key| { #unpacked (#flat, #is_own) })
        };
        code!(pack: |#flat| #state, unpack: #unpack)
    }

    /// A reference to the table that `capture!` has bound for `member`.
    pub(in crate::code) fn bound_table(member: &Member<'_>) -> TokenStream {
        let name = named_for("table", member.function);
        code!(&#name.0)
    }

    /// In `capture!`: a closure from a state to its result.
    pub(in crate::code) fn solver(self) -> TokenStream {
        let plan = &self.plan.members[0];
        let (tables, pattern, solve) = (
            named_for("table", self.recurrence.entry().function),
            self.kept_pattern(plan),
            self.solve(plan),
        );
        code!(|__key| { let #pattern = &#tables; #solve })
    }

    /// In `capture!`: the handle of `member`.
    pub(in crate::code) fn rootless_handle(
        self,
        member: &Member<'_>,
        solver: &Ident,
    ) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let params =
            member.keys.iter().map(|key| argument_type(&key.compared, &code!(__dp), &Type::clone));
        let about = self.about(member, plan, &code!(::std::option::Option::None));
        let (tables, pattern) = (named_for("table", entry.function), self.kept_pattern(plan));
        let replay = if member.function.options.steps.is_some() {
            self.replay(member, plan)
        } else {
            code!(::std::unreachable!())
        };
        code! {
            let __about = #about;
            __dp::handle::<(#(#params,)*), _, _, _, _, _, _>(__about, &#tables, |#pattern, _, __recur, __key| {
                let ::std::option::Option::Some(__recur) = __recur else { return #solver(__key) };
                #replay
            })
        }
    }
}
