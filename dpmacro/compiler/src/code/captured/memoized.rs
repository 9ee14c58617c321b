//! An annotated function of `capture!`, with those that share its table.

use proc_macro2::TokenStream;
use syn::{Ident, Type};

use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::code::bundle::Printer;
use crate::code::keys::{argument_type, binder, local, stored};
use crate::code::lints::allowances;
use crate::code::writer::{Purpose, Writer, named_for};
use crate::input::types::is_primitive;
use crate::tokens::has_word;

impl Writer<'_> {
    /// Makes the table, and what it keeps of a sweep.
    pub(super) fn bound_table(&self) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let (name, import) = (named_for("table", entry.function), self.import());
        if let Some(printer) = self.printer() {
            let (tables, allowances) = (printer.kept_tables(entry, plan), allowances(self.target));
            return code!(#allowances let #name = { #import #tables };);
        }
        let (site, shape) = (self.site(entry, plan), self.shape_statement(entry, plan));
        let table = Self::lenient(plan, self.table(entry, plan));
        let parts: Vec<_> = self.beside_table(plan).map(|(_, part)| part).collect();
        let beside = (!parts.is_empty()).then(|| {
            let (name, lanes) = (named_for("beside", entry.function), self.lane_count(plan));
            code!(let #name = { #import #lanes (#(#parts,)*) };)
        });
        code! {
            let #name = { #import let __site = #site; #shape #table };
            #beside
        }
    }

    /// Binds the name of each function in the table.
    pub(super) fn bound_functions(&self) -> TokenStream {
        let function = self.recurrence.entry().function;
        let (solver, import) = (named_for("solver", function), self.import());
        let (allowed, allowances) = (&function.allowances, allowances(self.target));
        let made = self.printer().map_or_else(|| self.solver(), Printer::solver);
        let closures = self.recurrence.tabled().map(|member| self.bound_function(member, &solver));
        code!(#(#allowed)* #allowances let #solver = { #import #made }; #(#closures)*)
    }

    fn solver(&self) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let (table, parts) = (Self::bound(entry, plan), self.parts_beside());
        let (lanes, threads) = (self.lane_count(plan), self.threads_check());
        let (site, solve) = (self.site_for_helpers(), self.solve(plan, &code!(__key)));
        let cautions = self.cautions();
        let cells: Vec<_> =
            self.recurrence.tabled().map(|member| self.cell_checks(member)).collect();
        code! {
            #threads #cautions #(#cells)* #lanes
            __dp::solver(#table, |__table, __query| { #parts #site #solve })
        }
    }

    /// Binds what lies beside the table.
    fn parts_beside(&self) -> Option<TokenStream> {
        let beside = named_for("beside", self.recurrence.entry().function);
        let parts: Vec<_> =
            self.beside_table(&self.plan.members[0]).map(|(name, _)| name).collect();
        (!parts.is_empty()).then(|| code!(let (#(#parts,)*) = &#beside;))
    }

    fn site_for_helpers(&self) -> Option<TokenStream> {
        self.recurrence.has_helpers().then(|| code!(let __site = *__dp::Table::site(__table);))
    }

    fn bound_function(&self, member: &Member<'_>, solver: &Ident) -> TokenStream {
        let (mut params, mut pins) = (Vec::new(), Vec::new());
        for (at, param, _) in member.params() {
            let (variable, ty) = (binder(member, at, local), &param.ty);
            let open = self.open_type(member, at).or_else(|| is_primitive(ty).then(|| ty.clone()));
            params.push(open.as_ref().map_or_else(|| code!(#variable), |ty| code!(#variable: #ty)));
            pins.extend(open.is_none().then(|| code!(let #variable: #ty = #variable;)));
        }
        let (function, plan) = (member.function, &self.plan.members[0]);
        let stored = |key: &Key| stored(key, &local(key), &Type::clone);
        let call = if let Some(printer) = self.printer() {
            let key = printer.state(member, plan, stored);
            code!(#solver(#key))
        } else {
            let key = self.state_key(member, plan, stored, &self.number_of(member));
            code!(#solver.result_for(#key))
        };
        let import = has_word(&call, &["__dp"]).then(|| self.import());
        let (name, result, allowed) = (&function.ident, &function.result, &function.allowances);
        let is_bypassed = function.options.handle.is_some() || self.recurrence.members.len() > 1;
        let used = is_bypassed.then(|| code!(let _ = #name;));
        // At a bundle's root the import is redundant.
        let allowances = import.as_ref().and(allowances(self.target));
        code! {
            #(#allowed)* #allowances
            let #name = |#(#params),*| -> #result { #import #(#pins)* #call };
            #used
        }
    }

    /// The name and the value of each handle on the table.
    pub(super) fn bound_handles(&self) -> impl Iterator<Item = (Ident, TokenStream)> {
        self.recurrence.tabled().filter_map(|member| {
            Some((member.function.options.handle.clone()?, self.bound_handle(member)))
        })
    }

    fn bound_handle(&self, member: &Member<'_>) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let (solver, import) = (named_for("solver", entry.function), self.import());
        if let Some(printer) = self.printer() {
            let (allowed, allowances) = (&entry.function.allowances, allowances(self.target));
            let handle = printer.rootless_handle(member, &solver);
            return code!({ #(#allowed)* #allowances let __handle = { #import #handle }; __handle });
        }
        let params =
            member.keys.iter().map(|key| argument_type(&key.compared, &code!(__dp), &Type::clone));
        let has_steps = member.function.options.steps.is_some();
        let replay = if has_steps {
            let (site, result) = (self.site_for_helpers(), self.result_type(entry));
            let (allowed, trace) =
                (&entry.function.allowances, self.entry_statements(plan, Purpose::Trace));
            let parts = self.recurrence.markers().next().and(self.parts_beside());
            code!(#[inline(always)] |__table, __recur, __key| {
                #parts
                #site
                let __caller = ::std::option::Option::None;
                #(#allowed)*
                let __result = __dp::inlined(#[inline(always)] || -> #result { #trace })();
                ::std::option::Option::Some(__result)
            })
        } else {
            code!(|_, _, _| ::std::option::Option::None)
        };
        let (conversions, probing) = (self.conversions(member, plan), self.probing(member));
        code!({
            #import
            #solver.rootless_handle::<(#(#params,)*), #has_steps, _, _, _, _, _>(#conversions, #probing, #replay)
        })
    }
}
