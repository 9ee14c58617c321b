//! What analysis finds. Nothing in it says how the functions were written.

use std::rc::Rc;

use quote::ToTokens;

use super::hazards::Hazards;
use super::key::Key;
use crate::input::function::{Function, Param};
use crate::input::options::CycleRule;
use crate::input::types::{borrows, has_impl_trait};
use crate::input::{Home, Input};
use crate::tokens::has_word;
use crate::walk::callee::Callees;
use crate::walk::findings::{Call, Data, Findings, Root};

/// Everything that one outermost call of an annotated function involves.
pub(crate) struct Recurrence<'a> {
    pub(crate) input: &'a Input,
    pub(crate) home: Home,
    /// The functions on its call cycle. The first, the *entry*, is the function itself.
    pub(crate) members: Vec<Member<'a>>,
    /// The places of the members whose states are in the entry's table, itself first.
    pub(crate) in_table: Vec<usize>,
}

pub(crate) struct Member<'a> {
    /// Its place in [`Input::functions`].
    pub(crate) index: usize,
    pub(crate) function: &'a Function,
    pub(crate) found: Rc<Findings>,
    pub(super) hazards: Hazards,
    /// One for each parameter.
    pub(crate) roles: Vec<Role>,
    /// In signature order; none for a plain function.
    pub(crate) keys: Vec<Key>,
}

#[derive(Clone)]
pub(crate) enum Role {
    /// Always the outermost call's argument for this parameter of the entry.
    Context(usize),
    Key(Reason),
    /// Differs between calls but is no key: it is in `ignore`, or its function is plain.
    Carried,
}

/// Why a parameter is not context.
#[derive(Clone)]
pub(crate) struct Reason {
    pub(crate) text: String,
    pub(crate) span: proc_macro2::Span,
}

impl<'a> Recurrence<'a> {
    pub(crate) fn entry(&self) -> &Member<'a> {
        &self.members[0]
    }

    /// Whether a result or a key of any member may hold a borrow.
    pub(crate) fn stores_borrows(&self) -> bool {
        self.members.iter().any(|member| {
            borrows(&member.function.result) || member.keys.iter().any(|key| key.compared.borrows())
        })
    }

    /// The members that have tables.
    pub(crate) fn annotated(&self) -> impl Iterator<Item = &Member<'a>> {
        self.members.iter().filter(|member| member.function.is_annotated)
    }

    /// The members in the entry's table.
    pub(crate) fn tabled(&self) -> impl Iterator<Item = &Member<'a>> {
        self.in_table.iter().map(|&place| &self.members[place])
    }

    /// Whether the entry's table has other members too.
    pub(crate) fn is_coupled(&self) -> bool {
        self.in_table.len() > 1
    }

    /// Whether `member`'s table has other members too.
    pub(crate) fn shares_table(&self, member: &Member<'_>) -> bool {
        self.is_coupled() && self.number_in_table(member).is_some()
    }

    /// Whether an annotated member has a table other than the entry's.
    pub(crate) fn has_tables_apart(&self) -> bool {
        self.annotated().count() > self.in_table.len()
    }

    /// Whether the entry stands in an `impl` or a trait that the macro cannot see.
    pub(crate) fn is_lone_method(&self) -> bool {
        self.home == Home::Associated && !self.input.has_container
    }

    /// Whether a plain function is on the cycle.
    pub(crate) fn has_helpers(&self) -> bool {
        self.members.iter().any(|member| !member.function.is_annotated)
    }

    /// Which of the entry's table's members this is, if any.
    pub(crate) fn number_in_table(&self, member: &Member<'_>) -> Option<usize> {
        self.tabled().position(|tabled| tabled.index == member.index)
    }

    /// Whether it has `fixpoint`.
    pub(crate) fn iterates(&self) -> bool {
        self.entry().function.options.cycles.as_ref().is_some_and(CycleRule::iterates)
    }

    /// The word that asks for a sweep, on any member.
    pub(crate) fn bottom_up(&self) -> Option<&'a syn::Ident> {
        self.members.iter().find_map(|member| member.function.options.bottom_up.as_ref())
    }

    /// The place in `members` of a function of the input, if it is on the cycle.
    pub(crate) fn place_of(&self, function: usize) -> Option<usize> {
        self.members.iter().position(|member| member.index == function)
    }

    /// The calls that member `caller` makes along the cycle, each with its callee's place.
    pub(crate) fn calls_from(&self, caller: usize) -> impl Iterator<Item = (usize, &Call)> {
        let calls = self.members[caller].found.calls.iter();
        calls.filter_map(|call| Some((self.place_of(call.callee.function)?, call)))
    }

    /// Whether `member`'s receiver is always the outermost call's, which a closure can capture.
    pub(crate) fn shares_self(&self, member: &Member<'_>) -> bool {
        self.entry().function.has_receiver() && matches!(member.roles[0], Role::Context(0))
    }

    /// `reader`'s `data` as the entry names it, if it is the same for every cell and can be read
    /// outside the body.
    pub(crate) fn shared(&self, reader: &Member<'_>, data: &Data) -> Option<Data> {
        let Hazards { has_conditions, has_unsafe, has_glob } = reader.hazards;
        let is_local = matches!(data.root, Root::Local(_));
        if has_conditions
            || has_glob && is_local
            || has_unsafe && (is_local || !data.fields.is_empty())
        {
            return None;
        }
        let Root::Param(param) = data.root else { return Some(data.clone()) };
        let Role::Context(from) = reader.roles[param] else { return None };
        // The entry's parameter must have the same fields.
        let type_of = |param: &Param| param.ty.to_token_stream().to_string();
        let [ours, theirs] = [&self.entry().function.params[from], &reader.function.params[param]];
        (type_of(ours) == type_of(theirs)).then(|| Data { root: Root::Param(from), ..data.clone() })
    }

    pub(crate) fn callees(&self, member: &Member<'_>) -> Callees<'a> {
        Callees { input: self.input, caller: member.index, home: self.home }
    }
}

impl<'a> Member<'a> {
    pub(crate) fn params(&self) -> impl Iterator<Item = (usize, &'a Param, &Role)> {
        (self.function.params.iter().zip(&self.roles).enumerate())
            .map(|(at, (param, role))| (at, param, role))
    }

    /// Whether the body calls a method on a result of `impl Trait` before anything can show its type.
    pub(crate) fn needs_its_own_type(&self) -> bool {
        has_impl_trait(&self.function.result)
            && self.found.calls_a_method_on_its_result
            && !has_word(&self.function.body, &["return"])
    }

    /// Whether it has a parameter of `impl Trait` that differs between calls, and is no key.
    pub(crate) fn carries_impl_trait(&self) -> bool {
        self.params()
            .any(|(_, param, role)| matches!(role, Role::Carried) && has_impl_trait(&param.ty))
    }

    pub(crate) fn carried(&self) -> Option<&'a Param> {
        self.params().find(|(_, _, role)| matches!(role, Role::Carried)).map(|(_, param, _)| param)
    }
}
