//! The expressions that make a table.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Ident, Type};

use super::keys::{local, packed, stored_type, with_lanes};
use super::writer::{Writer, named_for};
use crate::analysis::key::{Compared, Key};
use crate::analysis::recurrence::Member;
use crate::input::options::KeyRange;
use crate::input::types::{
    has_counted_pointer, has_impl_trait, is_named, is_primitive, is_surely_copy,
};
use crate::plan::decisions::{Direction, Loop, Narrowing, Owner, Schedule, Storage, TablePlan};
use crate::tokens::{as_format_string, bare, snippet};

impl Writer<'_> {
    pub(super) fn site(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let (name, options) = (member.function.name(), &member.function.options);
        let key_type = self.key_type(member, plan);
        let mut pattern = packed(member, &plan.loops, |key| local(key).into_token_stream());
        let in_loops = |(at, _): &(usize, &Key)| plan.loops.iter().any(|of| of.key == *at);
        let named = member.keys.iter().enumerate().filter(in_loops).map(|(_, key)| {
            let (label, variable) = (key.param.label(), local(key));
            // An `impl` type is not known yet where this closure is checked.
            if has_impl_trait(&key.param.ty) {
                code!(#label = &::std::format_args!("_"))
            } else {
                code!(#label = #variable)
            }
        });
        let mut named: Vec<_> = named.collect();
        if self.has_member_key(member, plan) {
            let members = self.recurrence.tabled().map(|member| member.function.name());
            named.insert(0, code!("function" = &[#(#members),*][*__member]));
            pattern = code!((#pattern, __member));
        }
        let max_stack = options.max_stack.as_ref().map(|bytes| code!(.max_stack(#bytes)));
        let max_stack = max_stack.or(options.cycles.as_ref().map(|_| code!(.with_cycles())));
        let shallow = plan.is_shallow.then(|| code!(.shallow()));
        code!(__dp::site!(#name, #pattern: #key_type #(, #named)*) #max_stack #shallow)
    }

    pub(super) fn key_type(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let adapt = |ty: &Type| self.local_type(member, ty);
        let keys = packed(member, &plan.loops, |key| stored_type(&key.compared, &adapt));
        if self.has_member_key(member, plan) { code!((#keys, usize)) } else { keys }
    }

    /// Binds `__shape`, if the table has one.
    pub(super) fn shape_statement(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        if !plan.has_ranges() {
            return TokenStream::new();
        }
        let (shortest, shape) =
            (self.shortest_interval(plan), self.whole_shape(member, plan, &plan.narrowing));
        code!(#shortest let __shape = #shape;)
    }

    fn whole_shape(
        &self,
        member: &Member<'_>,
        plan: &TablePlan,
        narrowing: &Narrowing,
    ) -> TokenStream {
        let shape = self.shape(member, (plan, narrowing), &plan.loops);
        if self.has_member_key(member, plan) {
            self.with_member(member, shape, &self.member_axis())
        } else {
            shape
        }
    }

    /// Whether a key of this table ends with the number of a member.
    fn has_member_key(&self, member: &Member<'_>, plan: &TablePlan) -> bool {
        self.recurrence.shares_table(member) && plan.lanes.is_none()
    }

    /// The axis of the members that share a table.
    pub(super) fn member_axis(&self) -> TokenStream {
        let count = Literal::usize_unsuffixed(self.recurrence.in_table.len());
        code!(__dp::Line::<usize, __dp::FromZero>::until("function", 0, #count))
    }

    /// The number that stands for `member` in the entry's table.
    pub(super) fn number_of(&self, member: &Member<'_>) -> TokenStream {
        let number = self.recurrence.number_in_table(member).unwrap_or(0);
        Literal::usize_unsuffixed(number).into_token_stream()
    }

    /// `keys`, and with them `member` if several share the table `of` a function.
    pub(super) fn with_member(
        &self,
        of: &Member<'_>,
        keys: TokenStream,
        member: &TokenStream,
    ) -> TokenStream {
        if self.recurrence.shares_table(of) { code!((#keys, #member)) } else { keys }
    }

    /// A state's key as `plan`'s body takes it: for a cell, with its lane apart.
    pub(super) fn state_key(
        &self,
        of: &Member<'_>,
        plan: &TablePlan,
        each: impl Fn(&Key) -> TokenStream,
        member: &TokenStream,
    ) -> TokenStream {
        self.with_member(of, with_lanes(of, plan, each), member)
    }

    /// The table, for the `__site` and the `__shape` in scope.
    pub(super) fn table(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let (table, written) = (self.unchecked_table(member, plan), &member.function.result);
        if is_surely_copy(written) || has_impl_trait(written) {
            return table;
        }
        let result = self.result_type(member);
        code!(<#result as __dp::Storable<_, _>>::checked_table(#table))
    }

    /// Statements that end in a new top-down table.
    pub(super) fn new_table(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        if let Some(printer) = self.printer() {
            return printer.table(member, plan, None);
        }
        let (site, shape) = (self.site(member, plan), self.shape_statement(member, plan));
        let table = self.table(member, plan);
        code!(let __site = #site; #shape #table)
    }

    /// A reference to the table that `capture!` has bound for `member`.
    pub(super) fn bound(member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let name = named_for("table", member.function);
        if is_lenient(plan) { code!(&*#name) } else { code!(&#name) }
    }

    /// `container`, which holds `plan`'s keys, with no destructor that could outlive what those borrow.
    pub(super) fn lenient(plan: &TablePlan, container: TokenStream) -> TokenStream {
        if is_lenient(plan) { code!(__dp::Lenient::new(#container)) } else { container }
    }

    fn unchecked_table(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let result = self.result_of(member, plan);
        let Storage::Array { is_strict, is_deferred } = plan.storage else {
            let identity = match member.keys.len() {
                0 => code!(__dp::by_value()),
                _ => packed(member, &plan.loops, |key| self.identity(member, key, &key.compared)),
            };
            let identity = self.with_member(member, identity, &code!(__dp::by_value()));
            if plan.storage == (Storage::Hash { may_learn: true }) {
                let key = self.key_type(member, plan);
                return code!(__dp::unranged_table!(__site, #identity, #key => #result));
            }
            return code!(__dp::HashTable::<_, #result>::new(__site, &#identity));
        };
        let new = if is_deferred { code!(unallocated) } else { code!(allocated) };
        let strict = is_strict.then(|| code!(.strict()));
        let keeps_bases = plan.sweep.as_ref().is_some_and(|sweep| sweep.keeps_bases);
        let keeping = keeps_bases.then(|| code!(.keeping_bases()));
        let is_unordered =
            plan.sweep.as_ref().is_some_and(|sweep| sweep.schedule == Schedule::InPlace);
        let unordered = (is_unordered && plan.owner == Owner::Call).then(|| code!(.unordered()));
        let has_plain_filter =
            is_unordered && self.recurrence.has_value_filter() && !plan.has_swept_body();
        let noted = has_plain_filter.then(|| code!(.with_plain_filter()));
        let guided = plan.row_reach.map(|reach| {
            let reach = Ident::new(&format!("{reach:?}"), Span::mixed_site());
            code!(.guided(__dp::RowReach::#reach))
        });
        // Only `strict` and a handle show what the ranges were.
        let shows_ranges = is_strict || matches!(plan.owner, Owner::Handle | Owner::Binding);
        let written = (shows_ranges && plan.narrowing != Narrowing::default()).then(|| {
            let written = self.whole_shape(member, plan, &Narrowing::default());
            code!(.narrowed_from(#written))
        });
        code!(__dp::ArrayTable::<_, #result>::#new(__site, __shape) #strict #keeping #unordered #noted #guided #written)
    }

    /// What the table holds for a key.
    pub(super) fn result_of(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let result = self.result_type(member);
        if plan.lanes.is_some() { code!([#result; __LANES]) } else { code!(#result) }
    }

    pub(super) fn identity(
        &self,
        member: &Member<'_>,
        key: &Key,
        compared: &Compared,
    ) -> TokenStream {
        match compared {
            Compared::ByPointer(stored) => {
                let ty = stored_type(stored, &|ty| self.local_type(member, ty));
                code!(__dp::by_pointer::<#ty>())
            }
            Compared::ByValue(ty) if is_primitive(ty) || has_impl_trait(ty) => {
                code!(__dp::by_value())
            }
            Compared::ByBits(ty) => code!(__dp::by_bits::<#ty>()),
            Compared::ByAddress(_) => code!(__dp::by_address()),
            Compared::ByValue(written) | Compared::ByContent(written) => {
                let ty = stored_type(compared, &|ty| self.local_type(member, ty));
                let pointer = has_counted_pointer(written)
                    .then(|| format!(", or it needs `by_address({})`", key.param.label()));
                let floats = ". If it holds a float, store that with `to_bits()`, or for a struct pass its fields as parameters";
                let name = snippet(written).replace(" < ", "<").replace(" >", ">");
                let why = because(
                    key,
                    &format!(
                        "so `{name}` must be `Hash + Eq + Clone`{}",
                        pointer.as_deref().unwrap_or(floats)
                    ),
                );
                code!(__dp::hashed_key!(#ty, #why))
            }
            Compared::InOption(some) => {
                let some = self.identity(member, key, some);
                code!(__dp::InOption(#some))
            }
            Compared::InTuple(fields) => {
                let fields = fields.iter().map(|field| self.identity(member, key, field));
                code!(__dp::InTuple((#(#fields,)*)))
            }
        }
    }

    /// Of the first of `plan`'s loops.
    fn shape(
        &self,
        member: &Member<'_>,
        (plan, narrowing): (&TablePlan, &Narrowing),
        loops: &[Loop],
    ) -> TokenStream {
        let (&last, outer) = loops.split_last().expect("a range makes its parameter a key");
        let key = &member.keys[last.key];
        let axis = self.narrowed(self.axis(member, last), (plan, narrowing), last.key);
        let axis = if last.direction == Direction::Unknown {
            code!(__dp::Reversible::new(#axis))
        } else {
            axis
        };
        if outer.is_empty() {
            return axis;
        }
        let around = self.shape(member, (plan, narrowing), outer);
        // The written ranges need the type of the narrowed ones.
        let other_end =
            plan.narrowing.outer_end(loops, last.key).map(|other| member.keys[other].id);
        let Some(range) =
            key.range.as_ref().filter(|_| !key.over.is_empty() || other_end.is_some())
        else {
            return code!((#around, #axis));
        };
        let pattern = packed(member, outer, |earlier| match earlier.param.among(&range.over) {
            Some(name) => name.to_token_stream(),
            None if Some(earlier.id) == other_end && narrowing.interval.is_some() => {
                code!(__other_end)
            }
            None => code!(_),
        });
        code!(__dp::Ragged::new(#around, |#pattern| #axis))
    }

    pub(super) fn axis(&self, member: &Member<'_>, of: Loop) -> TokenStream {
        let key = &member.keys[of.key];
        let (name, ty) = (key.param.label(), self.local_type(member, &key.param.ty));
        let direction = direction(of);
        match &key.range {
            Some(KeyRange { key, start, end, closed, .. }) => {
                let new = if *closed {
                    quote_spanned!(key.span()=> through)
                } else {
                    quote_spanned!(key.span()=> until)
                };
                // `(n + 1)` needs its parentheses in a range, and would be warned of as an argument.
                let [start, end] = [start, end].map(bare);
                code!(__dp::Line::<#ty, #direction>::#new(#name, #start, #end))
            }
            None if is_named(&ty, &["bool", "u8", "i8"]) => {
                code!(__dp::FiniteAxis::<#ty, #direction>::new(#name))
            }
            None => {
                let why = because(
                    key,
                    &format!(
                        "so it needs a range (`{name} in a..=b`), or `{}` must be `Finite`; or remove the ranges to use a hash table",
                        snippet(&key.param.ty)
                    ),
                );
                code!(__dp::finite_key!(#ty, #direction, #name, #why))
            }
        }
    }
}

fn direction(of: Loop) -> TokenStream {
    match of.direction {
        Direction::Up | Direction::Unknown => code!(__dp::Up),
        Direction::FromZero => code!(__dp::FromZero),
        Direction::Down => code!(__dp::Down),
    }
}

/// A message for rustc to give, which reads it as a format string.
fn because(key: &Key, consequence: &str) -> String {
    let text = format!("`{}` is a key because {}, {consequence}", key.param.label(), key.why);
    as_format_string(&text)
}

fn is_lenient(plan: &TablePlan) -> bool {
    plan.owner == Owner::Binding && !plan.has_ranges()
}
