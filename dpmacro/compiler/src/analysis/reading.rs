//! Other ways to read the input, which serve where the plain one fails or loses calls.

use std::mem::discriminant;

use quote::ToTokens;

use super::keeping::spread_keepers;
use super::recurrence::{Member, Recurrence, Role};
use super::{analyze, findings, home_by_calls};
use crate::input::function::Param;
use crate::input::types::borrows;
use crate::input::{Home, Input};
use crate::tokens::may_use_threads;
use crate::walk::findings::{Call, Referent};

/// No other reading is taken where it could break or change a function that compiles as it is.
pub(crate) fn best_reading(mut input: Input) -> Input {
    let found =
        |input: &Input, at| findings(input, at, input.home.unwrap_or_else(|| home_by_calls(input)));
    spread_keepers(&mut input, found);
    let calls_macros =
        input.functions.iter().any(|each| each.body.to_token_stream().to_string().contains('!'));
    input.trusts_macros = calls_macros && analyze(&input).is_err();
    let Some(mut with_nested) = input.with_nested_functions() else { return input };
    let written = analyze(&input).unwrap_or_default();
    with_nested.home =
        written.first().map(|first| first.home).filter(|&home| home != Home::Free).or(input.home);
    spread_keepers(&mut with_nested, found);
    let is_better = analyze(&with_nested).is_ok_and(|found| {
        found.iter().any(|each| each.members.iter().any(is_nested))
            && found.iter().all(can_share_a_table)
            && found.iter().zip(&written).all(|(new, old)| have_the_same_keys(new, old))
    });
    if is_better { with_nested } else { input }
}

fn is_nested(member: &Member<'_>) -> bool {
    member.function.parent.is_some()
}

fn have_the_same_keys(new: &Recurrence<'_>, old: &Recurrence<'_>) -> bool {
    let roles = |of: &Recurrence<'_>| of.entry().roles.iter().map(discriminant).collect::<Vec<_>>();
    roles(new) == roles(old) && new.in_table.len() == old.in_table.len()
}

/// Whether each call to or from a nested function is sure to compile as a call of a closure.
fn can_share_a_table(recurrence: &Recurrence<'_>) -> bool {
    let members = &recurrence.members;
    let stores_borrows = recurrence.stores_borrows();
    let is_safe = |callee: &Member<'_>, call: &Call| {
        let lasts = |(at, param, role): (usize, &Param, &Role)| {
            matches!(role, Role::Context(_))
                || !(stores_borrows && borrows(&param.ty))
                || call.args[at].referent == Referent::Lasting
        };
        // A method of that name on any other receiver may be a namesake.
        let is_itself =
            !callee.function.has_receiver() || matches!(callee.roles[0], Role::Context(_));
        !call.may_escape && is_itself && callee.params().all(lasts)
    };
    let has_threads = members.iter().any(|member| may_use_threads(&member.function.body));
    members.iter().enumerate().all(|(place, caller)| {
        recurrence.calls_from(place).all(|(callee, call)| {
            let callee = &members[callee];
            !(is_nested(caller) || is_nested(callee)) || !has_threads && is_safe(callee, call)
        })
    })
}
