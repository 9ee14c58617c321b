//! A body as a closure: its parameters, and the user's statements.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::{Stmt, Type};

use super::closures::plain_closure;
use super::keys::{lent, local, pattern, with_lanes};
use super::writer::{Copies, Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::{Member, Role};
use crate::input::Home;
use crate::input::types::{
    as_reference, borrows, edited, is_surely_copy, with_outer_borrows_elided,
};
use crate::plan::decisions::TablePlan;

impl Writer<'_> {
    /// `move`, if that only copies the context. Captures by value save a load on every use.
    pub(super) fn capture(&self) -> Option<TokenStream> {
        if self.recurrence.home == Home::Block {
            return None;
        }
        let mut params = self.recurrence.entry().params();
        params
            .all(|(_, param, role)| !matches!(role, Role::Context(_)) || is_surely_copy(&param.ty))
            .then(|| code!(move))
    }

    /// The entry's body, for a table or a sweep to call.
    pub(super) fn closure(&self, plan: &TablePlan, purpose: Purpose) -> TokenStream {
        if let Some(placeholder) = self.body_again(purpose) {
            return placeholder;
        }
        let (capture, result) = (self.capture(), self.result_of(self.recurrence.entry(), plan));
        let statements = match &plan.lanes {
            Some(lanes) => self.each_lane(plan, lanes, purpose),
            None => self.entry_statements(plan, purpose),
        };
        let preview = self.preview(plan).filter(|_| purpose == Purpose::Swept);
        // Layers put that copy into every call, if only to drop it again.
        let is_apart = purpose == Purpose::OnDemand && plan.lanes.is_some() && !plan.may_stray();
        let inline = if is_apart { code!(never) } else { code!(always) };
        code!(#[inline(#inline)] #capture |__recur, __caller, __key| -> #result { #preview #statements })
    }

    pub(super) fn entry_statements(&self, plan: &TablePlan, purpose: Purpose) -> TokenStream {
        if let Some(placeholder) = self.body_again(purpose) {
            return placeholder;
        }
        // The links come first, so that the other members do not see the entry's keys.
        let (mut declarations, definitions) = self.links(plan, purpose);
        if purpose == Purpose::TopDown
            && let Some(bases) = self.bases(self.recurrence.entry(), plan)
        {
            declarations.extend(if self.target.is_library() {
                code!(let __recur = __recur.with_bases(#bases);)
            } else {
                code!(let __recur = &__dp::skipping(#[inline(always)] |__key| __recur.call(__key), #bases);)
            });
        }
        let own = self.tabled_statements(plan, purpose);
        if !self.recurrence.members[1..].iter().any(Member::carries_impl_trait) {
            return code!(#declarations #definitions #own);
        }
        // rustc reads in order, and only a call shows the type of a helper's `impl Trait`.
        let result = self.result_type(self.recurrence.entry());
        code!(#declarations let __own = || -> #result { #own }; #definitions __own())
    }

    fn tabled_statements(&self, plan: &TablePlan, purpose: Purpose) -> TokenStream {
        if !self.recurrence.is_coupled() {
            return self.statements(0, plan, plan, purpose);
        }
        let arms = self.recurrence.in_table.iter().enumerate().map(|(number, &place)| {
            let (member, is_last) =
                (&self.recurrence.members[place], number + 1 == self.recurrence.in_table.len());
            let pattern = if is_last {
                code!(_)
            } else {
                Literal::usize_unsuffixed(number).into_token_stream()
            };
            let (allowances, context) = (&member.function.allowances, self.context(member));
            let statements = self.statements(place, plan, plan, purpose);
            code!(#(#allowances)* #pattern => { #context #statements })
        });
        code!(let (__key, __member) = __key; match __member { #(#arms)* })
    }

    /// What a reader is shown in place of a further copy of the entry's body.
    fn body_again(&self, purpose: Purpose) -> Option<TokenStream> {
        let purpose = match purpose {
            Purpose::TopDown => "top-down",
            Purpose::OnDemand => "on demand",
            Purpose::Swept => "swept",
            Purpose::Trace => "traced",
        };
        (self.copies == Copies::FirstOnly && self.has_written_body.get())
            .then(|| code!(body_again!(#purpose)))
    }

    /// The body of member `place`, whose `__key` is packed by `plan`. The entry's is by `entry_plan`.
    pub(super) fn statements(
        &self,
        place: usize,
        plan: &TablePlan,
        entry_plan: &TablePlan,
        purpose: Purpose,
    ) -> TokenStream {
        let member = &self.recurrence.members[place];
        if place == 0 {
            self.has_written_body.set(true);
        } else if self.copies == Copies::FirstOnly {
            let name = &member.function.ident;
            return code!(body_of!(#name));
        }
        let calls = self.recurrence.calls_from(place);
        let needed: BTreeSet<_> = calls
            .map(|(callee, call)| (callee, self.route(member, call, entry_plan, purpose)))
            .collect();
        let stand_ins = (needed.into_iter()).map(|(callee, route)| {
            self.stand_in_closure(member, callee, entry_plan, purpose, route)
        });
        let (parameters, body) =
            (self.parameters(member, plan), self.rewritten(member, entry_plan, purpose).stmts);
        // An inner block lets the body's own items hide its parameters, as they did.
        let has_items = body.len() > 1
            && body.iter().any(|stmt| matches!(stmt, Stmt::Item(_) | Stmt::Macro(_)));
        let body = if has_items { code!({ #(#body)* }) } else { code!(#(#body)*) };
        let witness =
            self.recurrence.input.trusts_macros.then(|| code!(let __witness = &__dp::witness();));
        let helpers =
            member.found.helpers.iter().filter(|_| purpose == Purpose::Swept).map(|&helper| {
                let helper = &self.recurrence.input.functions[helper];
                let (name, allowed, closure) =
                    (&helper.ident, &helper.allowances, plain_closure(helper));
                code!(#(#allowed)* let #name = __dp::inlined(#[inline(always)] #closure);)
            });
        let (refusals, copies) =
            (self.refusals(member, entry_plan, purpose), self.key_copies(member, plan, purpose));
        let mut callees = self.recurrence.members.iter();
        let targets = callees.any(|callee| self.may_get_another_self(member, callee));
        let targets = targets.then(|| {
            code!(
                use __dp::Targets as _;
            )
        });
        code!(#targets #refusals #(#helpers)* #(#stand_ins)* #copies #parameters #witness #body)
    }

    fn parameters(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let mut statements = TokenStream::new();
        if member.function.is_annotated {
            let attrs = member.keys.iter().flat_map(|key| &key.param.attrs);
            let each = |key: &Key| {
                if key.compared.is_copied() {
                    local(key).into_token_stream()
                } else {
                    pattern(&key.param)
                }
            };
            let keys = with_lanes(member, plan, each);
            statements.extend(self.printer().map_or_else(
                || code!(#(#attrs)* let #keys = __key;),
                |printer| printer.unpacked(member, plan, each),
            ));
        }
        for key in member.keys.iter().filter(|key| key.compared.is_copied()) {
            let (pat, ty, copy) =
                (pattern(&key.param), self.lent_type(member, &key.param.ty), local(key));
            let argument = lent(&key.compared, &code!(&#copy));
            statements.extend(code!(let #pat: #ty = #argument;));
        }
        for (at, param, _) in member.params().filter(|(_, _, role)| matches!(role, Role::Carried)) {
            let (attrs, pat, ty, given) = (
                &param.attrs,
                pattern(param),
                self.local_type(member, &param.ty),
                hidden("given", at),
            );
            statements.extend(code!(#(#attrs)* let #pat: #ty = #given;));
        }
        statements
    }

    /// The type of a key that is lent from the table's copy, and so for no lifetime with a name.
    pub(super) fn lent_type(&self, member: &Member<'_>, written: &Type) -> Type {
        with_outer_borrows_elided(&self.local_type(member, written))
    }

    /// The type to write for parameter `at` of a closure, if each call may lend it for a lifetime
    /// of its own. Otherwise it is left to be inferred, with one lifetime that outlasts the tables.
    pub(super) fn open_type(&self, member: &Member<'_>, at: usize) -> Option<Type> {
        let written = &member.function.params[at].ty;
        let ty = self.local_type(member, written);
        if let Some(key) = member.keys.iter().find(|key| key.id.param == at) {
            // Only the outer borrow is copied away; any inside it is still part of the key.
            let open = |part: &mut Type| {
                if let Type::Reference(reference) = part {
                    reference.lifetime = None;
                    if borrows(&reference.elem) {
                        *reference.elem = Type::Verbatim(code!(_));
                    }
                }
            };
            return key.compared.is_copied().then(|| edited(&ty, open, |_| {}));
        }
        let may_be_stored = self.recurrence.stores_borrows();
        let is_exclusive =
            as_reference(written).is_some_and(|reference| reference.mutability.is_some());
        let is_ignored = member.function.is_annotated;
        (borrows(written) && (is_exclusive || is_ignored || !may_be_stored)).then_some(ty)
    }
}
