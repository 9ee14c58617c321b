//! Members that are called through a `Link`: all of a group but those in its entry's table, and the entry too if
//! it has an ignored parameter to carry, for which a table has no room.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Type;

use super::keys::{argument, binder, local, outer_binder, packed, pattern, stored};
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::{Member, Role};
use crate::plan::decisions::{Owner, TablePlan};

impl Writer<'_> {
    pub(super) fn is_linked(&self, place: usize) -> bool {
        !self.recurrence.in_table.contains(&place)
            || self.recurrence.members[place].carried().is_some()
    }

    fn linked(&self) -> impl Iterator<Item = usize> {
        (0..self.recurrence.members.len()).filter(|&place| self.is_linked(place))
    }

    /// The linked members' tables, which are made at their first calls, and last for the solve.
    pub(super) fn linked_tables(&self) -> Vec<syn::Ident> {
        let has_own = |place: &usize| {
            let function = self.recurrence.members[*place].function;
            function.is_annotated && self.plan.members[*place].owner == Owner::Call
                || function.options.kept.is_some()
        };
        self.linked().filter(has_own).map(|place| hidden("table", place)).collect()
    }

    /// Declares the `__pace` that a handle's linked tables count their work by.
    pub(super) fn members_pace(&self) -> Option<TokenStream> {
        let has_table = |place: usize| self.recurrence.members[place].function.is_annotated;
        self.linked().any(has_table).then(|| code!(let __pace = &__query.members_pace();))
    }

    /// Their declarations, and their definitions.
    pub(super) fn links(
        &self,
        entry_plan: &TablePlan,
        purpose: Purpose,
    ) -> (TokenStream, TokenStream) {
        let (mut declarations, mut definitions) = (TokenStream::new(), TokenStream::new());
        for place in self.linked() {
            let member = &self.recurrence.members[place];
            let varying: Vec<_> = (0..member.roles.len())
                .filter(|&at| !matches!(member.roles[at], Role::Context(_)))
                .collect();
            let types = varying.iter().map(|&at| {
                self.open_type(member, at).map_or_else(|| code!(_), ToTokens::into_token_stream)
            });
            let caller = self.caller();
            let caller_type = caller.as_ref().map(|_| code!(__dp::Caller<'_>,));
            let signature = code!(dyn ::std::ops::Fn(#caller_type #(#types),*) -> _);
            let given: Vec<_> = varying.iter().map(|&at| hidden("given", at)).collect();
            let (link, body, allowances) =
                (hidden("link", place), hidden("body", place), &member.function.allowances);
            let (context, call) =
                (self.context(member), self.linked_call(place, entry_plan, purpose));
            let types_from_calls = member
                .carries_impl_trait()
                .then(|| code!(if false { return #link.bound()(#caller #(#given),*); }));
            declarations.extend(code!(let #link = &__dp::Link::<#signature>::unbound();));
            definitions.extend(code! {
                #(#allowances)*
                let #body: &#signature = &|#caller #(#given),*| { #types_from_calls #context #call };
                #link.bind(#body);
            });
        }
        (declarations, definitions)
    }

    /// Gives the entry's context the names and types that it has in `member`.
    pub(super) fn context(&self, member: &Member<'_>) -> Option<TokenStream> {
        let entry = self.recurrence.entry();
        let (mut patterns, mut types, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (_, param, role) in member.params() {
            let Role::Context(from) = *role else { continue };
            let source = &entry.function.params[from];
            let text = |ty: &Type| ty.to_token_stream().to_string();
            let is_same = source.label() == param.label()
                && (param.is_self() || text(&source.ty) == text(&param.ty));
            if !is_same {
                patterns.push(pattern(param));
                types.push(self.local_type(member, &param.ty));
                values.push(outer_binder(entry, from));
            }
        }
        // One statement, as the names may be the entry's in another order.
        (!values.is_empty()).then(|| code!(let (#(#patterns,)*): (#(#types,)*) = (#(#values,)*);))
    }

    fn linked_call(&self, place: usize, entry_plan: &TablePlan, purpose: Purpose) -> TokenStream {
        let member = &self.recurrence.members[place];
        let (plan, result) = (&self.plan.members[place], self.result_type(member));
        let statements = self.statements(place, plan, entry_plan, purpose);
        if !member.function.is_annotated {
            let (caller, name) = (self.caller(), self.recurrence.entry().function.name());
            let site = if self.target.is_library() { code!(&__site) } else { code!(#name) };
            return code!(__dp::with_room(#site, #caller || -> #result { #statements }));
        }
        // Ranges are written in terms of the first call's arguments.
        let name = |key: &Key| if key.param.is_self() { local(key) } else { argument(key) };
        let arguments = member.params().filter_map(|(at, param, _)| {
            let (binder, given) = (binder(member, at, name)?, hidden("given", at));
            let is_lent = self.open_type(member, at).is_some();
            let ty = if is_lent {
                self.lent_type(member, &param.ty)
            } else {
                self.local_type(member, &param.ty)
            };
            Some(code!(let #binder: #ty = #given;))
        });
        let stored = |key: &Key| stored(key, &name(key), &|ty| self.local_type(member, ty));
        if let Some(printer) = self.printer() {
            let key = printer.state(member, plan, stored);
            let call = printer.linked_call((place, entry_plan), (&key, &statements), purpose);
            return code!(#(#arguments)* #call);
        }
        let (site, table, cell) =
            (self.site(member, plan), self.table(member, plan), hidden("table", place));
        let shape = self.shape_statement(member, plan);
        let preparation = code!(let __site = #site; #shape);
        let table = match plan.owner {
            Owner::Thread => self.kept_link(place, &code!(#preparation (#table, ()))),
            Owner::Binding => Self::bound(member, plan),
            _ => code!(#cell.get_or_init(|| { #preparation #table })),
        };
        let key = packed(member, &plan.loops, stored);
        let statements = if entry_plan.owner == Owner::Handle && purpose == Purpose::TopDown {
            code!(__pace.paced(|| -> #result { #statements }))
        } else {
            statements
        };
        let bases = self.bases(member, plan).map(|bases| {
            code!(if let ::std::option::Option::Some(__base) = __dp::Table::base_case(__table, &__key, #bases) {
                return __base;
            })
        });
        code! {
            #(#arguments)*
            let (__table, __key) = (#table, #key);
            #bases
            __dp::Table::call_with(__table, __caller, __key, |__caller, __key| -> #result { #statements })
        }
    }
}
