//! The wiring of `fixpoint` and `on_cycle`: each function's rule, and a solve that spans several tables.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::Expr;

use super::keys::{lent, local, packed};
use super::rewrite::rename_self;
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::input::types::has_impl_trait;
use crate::plan::decisions::{Cycles, Owner, TablePlan};
use crate::tokens::{formatted_names, variables};
use crate::walk::bases::read_only;

impl Writer<'_> {
    /// Whether all the members are called through links, and share one graph of their open states.
    pub(super) fn is_joint(&self) -> bool {
        self.plan.cycles == Cycles::Joint
    }

    /// The rule for the table of the member at `place`.
    pub(super) fn rule(&self, place: usize, plan: &TablePlan) -> TokenStream {
        let member = &self.recurrence.members[place];
        let (key, result) = (self.state_type(member, plan), self.result_type(member));
        let owners: Vec<_> =
            if place == 0 { self.recurrence.tabled().collect() } else { vec![member] };
        let start = match &owners[..] {
            [only] => self.start(only, plan, &code!(__key)),
            [others @ .., last] => {
                let arms = others.iter().map(|each| {
                    let (number, start) =
                        (self.number_of(each), self.start(each, plan, &code!(&__key.0)));
                    code!(#number => #start,)
                });
                let last = self.start(last, plan, &code!(&__key.0));
                code!(match __key.1 { #(#arms)* _ => #last })
            }
            [] => unreachable!("a table has its entry"),
        };
        let options = &member.function.options;
        if !self.recurrence.iterates() {
            return code!(__dp::on_cycle::<#key, #result, _>(|__key| #start));
        }
        let until = options.until.as_ref().map_or(code!(()), |until| {
            // A closure must own the names that only its block has.
            let capture = matches!(until, Expr::Closure(own) if own.capture.is_none())
                && self.context(member).is_some();
            let capture = capture.then(|| code!(move));
            self.in_context(member, code!(__dp::until::<#result, _>(#capture #until)))
        });
        let limits = owners.iter().filter_map(|each| {
            Some(
                self.in_context(each, each.function.options.max_rounds.as_ref()?.to_token_stream()),
            )
        });
        let max_rounds = (limits.reduce(|a, b| code!(::std::cmp::max(#a, #b)))).map_or(
            code!(::std::option::Option::None),
            |limit| code!(::std::option::Option::Some(#limit)),
        );
        let probes = self.probes(member);
        code!(__dp::fixpoint::<#key, #result, _, _, _>(|__key| #start, #until, #max_rounds, #probes))
    }

    fn state_type(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        self.printer()
            .map_or_else(|| self.key_type(member, plan), |printer| printer.state_type(member, plan))
    }

    /// One of `member`'s options, with the context under that member's names.
    fn in_context(&self, member: &Member<'_>, expr: TokenStream) -> TokenStream {
        let Some(context) = self.context_used(member) else { return expr };
        let expr = if self.recurrence.shares_self(member) { expr } else { rename_self(expr) };
        code!({ #context #expr })
    }

    /// `member`'s start, for the state behind the reference `state`.
    fn start(&self, member: &Member<'_>, plan: &TablePlan, state: &TokenStream) -> TokenStream {
        let value =
            member.function.options.cycles.as_ref().map(|rule| &rule.value).to_token_stream();
        let names = [variables(value.clone()), formatted_names(value.clone())].concat();
        let is_read = |key: &Key| key.is_among(&names);
        if !member.keys.iter().any(is_read) {
            return self.in_context(member, value);
        }
        let each = |key: &Key| if is_read(key) { local(key).into_token_stream() } else { code!(_) };
        let (keys, borrow) = if let Some(printer) = self.printer() {
            let keys = printer.unpacked(member, plan, each);
            (code!(let __key = ::std::clone::Clone::clone(#state); #keys), Some(code!(&)))
        } else {
            let keys = packed(member, &plan.loops, each);
            (code!(let #keys = #state;), None)
        };
        let keys_read = member.keys.iter().filter(|key| is_read(key));
        let copies = keys_read.clone().map(|key| {
            let stored = local(key);
            lent(&key.compared, &code!(#borrow #stored))
        });
        let (patterns, uses): (Vec<_>, Vec<_>) = (keys_read.clone())
            .map(|key| read_only(&key.param.pat).unwrap_or((key.param.pat.clone(), code!())))
            .unzip();
        let types = keys_read.map(|key| {
            if key.compared.is_copied() {
                self.lent_type(member, &key.param.ty)
            } else {
                self.local_type(member, &key.param.ty)
            }
        });
        let mut own = code!(let (#(#patterns,)*): (#(#types,)*) = (#(#copies,)*); #(#uses)* #value);
        if member.function.has_receiver() && !self.recurrence.shares_self(member) {
            own = rename_self(own);
        }
        let context = self.context_used(member);
        code!({ #context #keys #own })
    }

    /// What rustc finds of the results: their order, if they have the type of the entry's, and their text.
    fn probes(&self, member: &Member<'_>) -> TokenStream {
        if self.recurrence.annotated().any(|each| has_impl_trait(&each.function.result)) {
            return code!((__dp::unranked::<_, ()>(), |_| "_".into()));
        }
        let [own, entrys] = [member, self.recurrence.entry()].map(|each| self.result_type(each));
        code!({
            use __dp::{MayBeDebug as _, MayBeOrdered as _};
            let __results = &&&__dp::results::<#own, #entrys>();
            (__results.__ranking(), __results.__text())
        })
    }

    /// The places of the members of a joint solve that have tables.
    fn joined(&self) -> impl Iterator<Item = usize> {
        let members = &self.recurrence.members;
        (0..members.len()).filter(|&place| members[place].function.is_annotated)
    }

    /// Statements that make what answers each member's calls, as `__solver0` and so on. The links must be declared.
    pub(super) fn solvers(&self, entry_plan: &TablePlan) -> TokenStream {
        let pace = if entry_plan.owner == Owner::Handle { code!(__pace) } else { code!(()) };
        let pace = self.target.is_library().then(|| code!(, #pace));
        let solvers = self.joined().enumerate().map(|(number, place)| {
            let (member, plan) = (&self.recurrence.members[place], self.plan_of(place, entry_plan));
            let (key, result) = (self.state_type(member, plan), self.result_type(member));
            let (open, solver) = (hidden("open", place), hidden("solver", place));
            let (number, rule) = (Literal::usize_unsuffixed(number), self.rule(place, plan));
            let (caller, allowances) = (self.caller(), &member.function.allowances);
            let statements = if member.carried().is_some() {
                // Each call brings its own, and none runs again.
                code!(::std::unreachable!())
            } else {
                let (context, statements) = (self.context(member), self.joined_body(place, entry_plan));
                code!(#context #statements)
            };
            code! {
                let #open = &__dp::OpenStates::default();
                #(#allowances)*
                let #solver = &__dp::in_group::<#key, #result, _, _, _, _>(
                    (__graph, __members #pace), (#number, #open), #rule, |#caller __key| -> #result { #statements }
                );
            }
        });
        let (all, count) =
            (self.joined().map(|place| hidden("solver", place)), self.joined().count());
        let count = Literal::usize_unsuffixed(count);
        code! {
            let (__graph, __members) = (&__dp::Graph::default(), &__dp::Link::unbound());
            #(#solvers)*
            let __all: &[&dyn __dp::Member<Rank = _>; #count] = &[#(#all),*];
            __members.bind(&__all[..]);
        }
    }

    /// The statements of a member of a joint solve, for the `__key` in scope.
    pub(super) fn joined_body(&self, place: usize, entry_plan: &TablePlan) -> TokenStream {
        let (member, plan) = (&self.recurrence.members[place], self.plan_of(place, entry_plan));
        let statements = self.statements(place, plan, entry_plan, Purpose::TopDown);
        let Some(printer) = self.printer() else { return statements };
        let (poll, open) = (printer.poll(entry_plan), hidden("open", place));
        let check = printer.range_check(member, plan, &code!(#open.table()));
        code!(#poll #check #statements)
    }

    /// A joint solve for `key` of the `__table` in scope.
    pub(super) fn joint_solve(&self, plan: &TablePlan, key: &TokenStream) -> TokenStream {
        let (declarations, definitions) = self.links(plan, Purpose::TopDown);
        let call = if self.target.is_library() {
            code!(__solver0.call(__table, ::std::option::Option::None, __key))
        } else {
            code!(__solver0.solve(__table, __key))
        };
        code!({ let __key = #key; #declarations #definitions #call })
    }

    /// Binds the tables of a joint solve with `keep`. They are kept as one, as a cycle that some of them had
    /// forgotten would not be seen again.
    pub(super) fn kept_together(&self) -> TokenStream {
        let mut places: Vec<_> = self.joined().collect();
        places.sort_by_key(|&place| self.recurrence.members[place].index);
        let tables = places.iter().map(|&place| {
            let (member, plan) = (&self.recurrence.members[place], &self.plan.members[place]);
            let context = member.function.options.kept.as_ref().and(self.context_used(member));
            let table = self.new_table(member, plan);
            code!({ #context #table })
        });
        let (names, tables): (Vec<_>, Vec<_>) =
            places.iter().map(|&place| hidden("table", place)).zip(tables).unzip();
        let ([name, names @ ..], [table, tables @ ..]) = (&names[..], &tables[..]) else {
            unreachable!("the entry has a table")
        };
        let kept = self.kept(&self.recurrence.members[places[0]], &code!((#table, (#(#tables,)*))));
        code!(let (#name, (#(#names,)*)) = &*#kept; let __table = __table0;)
    }
}
