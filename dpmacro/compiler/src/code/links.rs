//! Members that are called through a `Link`: all of a group but those in its entry's table, and the entry too if
//! it has an ignored parameter to carry, for which a table has no room.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Type;

use super::bundle::Printer;
use super::keys::{argument, binder, local, outer_binder, packed, pattern, stored};
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::{Member, Role};
use crate::plan::decisions::{Cycles, Owner, TablePlan};
use crate::walk::bases::read_only;

impl Writer<'_> {
    pub(super) fn is_linked(&self, place: usize) -> bool {
        !self.recurrence.in_table.contains(&place)
            || self.recurrence.members[place].carried().is_some()
    }

    /// In a joint solve the entry has one too.
    pub(super) fn has_link(&self, place: usize, purpose: Purpose) -> bool {
        self.is_linked(place) || self.is_joint() && purpose == Purpose::TopDown
    }

    /// The plan of the table that a member's link leads to.
    pub(super) fn plan_of<'p>(&'p self, place: usize, entry_plan: &'p TablePlan) -> &'p TablePlan {
        if self.is_linked(place) { &self.plan.members[place] } else { entry_plan }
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
        self.linked().any(has_table).then(|| code!(let __pace = &__query.top_down_pace();))
    }

    /// Their declarations, and their definitions.
    pub(super) fn links(
        &self,
        entry_plan: &TablePlan,
        purpose: Purpose,
    ) -> (TokenStream, TokenStream) {
        let (mut declarations, mut definitions) = (TokenStream::new(), TokenStream::new());
        let has_solvers = self.is_joint() && purpose == Purpose::TopDown;
        definitions.extend(has_solvers.then(|| self.solvers(entry_plan)));
        for place in
            (0..self.recurrence.members.len()).filter(|&place| self.has_link(place, purpose))
        {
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
            let is_apart =
                has_solvers && member.function.is_annotated && member.carried().is_none();
            let context = if is_apart { self.context_used(member) } else { context };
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
        self.context_and_uses(member).map(|(statement, _)| statement)
    }

    /// The same, for code that may need none of it.
    pub(super) fn context_used(&self, member: &Member<'_>) -> Option<TokenStream> {
        self.context_and_uses(member).map(|(statement, uses)| code!(#statement #uses))
    }

    fn context_and_uses(&self, member: &Member<'_>) -> Option<(TokenStream, TokenStream)> {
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
        let all = syn::parse_quote!((#(#patterns,)*));
        let uses = read_only(&all).map(|(_, uses)| uses).unwrap_or_default();
        (!values.is_empty()).then(|| (code!(let #all: (#(#types,)*) = (#(#values,)*);), uses))
    }

    fn linked_call(&self, place: usize, entry_plan: &TablePlan, purpose: Purpose) -> TokenStream {
        let member = &self.recurrence.members[place];
        let (plan, result) = (self.plan_of(place, entry_plan), self.result_type(member));
        if !member.function.is_annotated {
            let statements = self.statements(place, plan, entry_plan, purpose);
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
        let (table, bases) = (self.linked_table(place, plan, purpose), self.bases(member, plan));
        let call = self.call_of_table(place, entry_plan, purpose);
        if let Some(printer) = self.printer() {
            let key = printer.state(member, plan, stored);
            let bases = bases.map(|bases| {
                code!(if let ::std::option::Option::Some(__base) = __dp::base_case::<_, #result>(&__key, #bases) { return __base; })
            });
            return code!(#(#arguments)* let __own_table = #table; let __key = #key; #bases #call);
        }
        let key = packed(member, &plan.loops, stored);
        let bases = bases.map(|bases| {
            code!(if let ::std::option::Option::Some(__base) = __dp::Table::base_case(__table, &__key, #bases) {
                return __base;
            })
        });
        code!(#(#arguments)* let (__table, __key) = (#table, #key); #bases #call)
    }

    /// A reference to the table that a member's link leads to.
    fn linked_table(&self, place: usize, plan: &TablePlan, purpose: Purpose) -> TokenStream {
        let (member, cell) = (&self.recurrence.members[place], hidden("table", place));
        let table = self.new_table(member, plan);
        match (plan.owner, self.printer()) {
            _ if !self.is_linked(place) => code!(__table),
            (Owner::Thread, _) if self.is_joint() && purpose == Purpose::TopDown => code!(#cell),
            (Owner::Thread, Some(printer)) => {
                self.kept_link(place, &printer.kept_tables(member, plan))
            }
            (Owner::Thread, None) => self.kept_link(place, &code!(({ #table }, ()))),
            (Owner::Binding, Some(_)) => Printer::bound_table(member),
            (Owner::Binding, None) => Self::bound(member, plan),
            (_, Some(_)) => code!(#cell.get_or_init(|| #table)),
            (_, None) => code!(#cell.get_or_init(|| { #table })),
        }
    }

    /// The result for the `__key` in scope, from the table that the link has bound.
    fn call_of_table(&self, place: usize, entry_plan: &TablePlan, purpose: Purpose) -> TokenStream {
        let (member, plan) = (&self.recurrence.members[place], self.plan_of(place, entry_plan));
        let (caller, result) = (self.caller(), self.result_type(member));
        let table = if self.target.is_library() { code!(__table) } else { code!(__own_table) };
        let body = |statements| code!(|#caller __key| -> #result { #statements });
        if self.is_joint() && purpose == Purpose::TopDown {
            let solver = hidden("solver", place);
            if member.carried().is_none() {
                return code!(#solver.call(#table, #caller __key));
            }
            let body = body(self.joined_body(place, entry_plan));
            return code!(#solver.call_with(#table, #caller __key, #body));
        }
        let statements = self.statements(place, plan, entry_plan, purpose);
        let body = body(match self.printer() {
            Some(printer) => {
                let poll = printer.poll(entry_plan).filter(|_| purpose == Purpose::TopDown);
                let check = printer.range_check(member, plan, &table);
                code!(#poll #check #statements)
            }
            None if entry_plan.owner == Owner::Handle && purpose == Purpose::TopDown => {
                code!(__pace.paced(|| -> #result { #statements }))
            }
            None => statements,
        });
        match self.plan.cycles {
            Cycles::Joint => {
                let solved = hidden("solved", place);
                code!(__dp::revisit((#table, #solved.get()), #caller __key, #body))
            }
            Cycles::Guarded => code!(__dp::call_guarded(#table, #caller __key, #body)),
            _ if self.target.is_library() => {
                code!(__dp::Table::call_with(#table, #caller __key, #body))
            }
            _ => code!(__dp::call_with(#table, __key, #body)),
        }
    }

    /// Gives a replay new tables for the other members: it must meet the calls that theirs would answer.
    pub(super) fn tables_for_replay(&self) -> TokenStream {
        let solved = self.linked().filter(|&place| {
            self.is_joint() && self.recurrence.members[place].function.is_annotated
        });
        let solved = solved.map(|place| {
            let (solved, table) = (hidden("solved", place), hidden("table", place));
            code!(let #solved = &#table;)
        });
        let tables = self.linked_tables();
        code!(#(#solved)* #(let #tables = &::std::cell::OnceCell::new();)*)
    }
}
