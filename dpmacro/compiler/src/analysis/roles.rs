//! Context or key, by propagating the entry's arguments round the cycle until nothing changes.

use syn::spanned::Spanned;

use super::recurrence::{Member, Reason, Recurrence, Role};
use crate::input::Home;
use crate::input::function::{Function, Param};
use crate::input::types::exclusive_borrow;
use crate::tokens::name_of;

/// What a parameter holds. It only ever moves down this list.
#[derive(Clone)]
enum Holds {
    NothingYet,
    /// The outermost call's argument at this place, in every call seen so far.
    Argument(usize),
    Anything(Reason),
}

pub(super) fn assign(recurrence: &mut Recurrence<'_>) {
    let start = |(place, member): (usize, &Member<'_>)| {
        let param = |(at, param)| match (forced(recurrence.home, member.function, param), place) {
            (Some(text), _) => Holds::Anything(Reason { text, span: param.pat.span() }),
            (None, 0) => Holds::Argument(at),
            (None, _) => Holds::NothingYet,
        };
        member.function.params.iter().enumerate().map(param).collect()
    };
    let mut holds: Vec<Vec<Holds>> = recurrence.members.iter().enumerate().map(start).collect();
    while propagate(recurrence, &mut holds) {}

    for (member, holds) in recurrence.members.iter_mut().zip(holds) {
        let function = member.function;
        let role = |(param, holds): (&Param, Holds)| match holds {
            Holds::Argument(at) => Role::Context(at),
            Holds::Anything(why)
                if function.is_annotated && param.among(&function.options.ignore).is_none() =>
            {
                Role::Key(why)
            }
            _ => Role::Carried,
        };
        member.roles = function.params.iter().zip(holds).map(role).collect();
    }
}

/// Why a parameter cannot be context whatever the calls pass.
fn forced(home: Home, function: &Function, param: &Param) -> Option<String> {
    let options = &function.options;
    let why = match param.ident() {
        None => "it is a pattern, which no call can pass on",
        Some(ident) if options.range_of(&name_of(ident)).is_some() => "it has a range",
        Some(_) if home == Home::Block => "every parameter in `capture!` is",
        Some(ident)
            if options.keep.is_some()
                && param.among(&options.ignore).is_none()
                && options
                    .kept
                    .as_ref()
                    .is_none_or(|place| name_of(&place.param) != name_of(ident)) =>
        {
            "of `keep`"
        }
        Some(_) if param.is_mut() => "it is `mut`",
        Some(_) if exclusive_borrow(&param.ty).is_some() => "it is borrowed mutably",
        Some(_) => return None,
    };
    Some(why.into())
}

/// Passes over every call once. Returns whether anything changed.
fn propagate(recurrence: &Recurrence<'_>, holds: &mut [Vec<Holds>]) -> bool {
    let mut changed = false;
    for (caller, member) in recurrence.members.iter().enumerate() {
        for (callee, call) in recurrence.calls_from(caller) {
            for (at, arg) in call.args.iter().enumerate() {
                let anything = |text| Holds::Anything(Reason { text, span: arg.span });
                let next = match (&holds[callee][at], &arg.passes) {
                    (Holds::Anything(_), _) => continue,
                    (_, Err(why)) => anything(why.clone()),
                    (held, Ok(passed)) => match (held, &holds[caller][*passed]) {
                        (_, Holds::NothingYet) => continue,
                        (Holds::Argument(a), Holds::Argument(b)) if a == b => continue,
                        (Holds::NothingYet, Holds::Argument(b)) => Holds::Argument(*b),
                        _ => {
                            let (name, passed) =
                                (member.function.name(), member.function.params[*passed].label());
                            anything(if callee == caller {
                                format!("a recursive call passes `{passed}` in its place")
                            } else {
                                format!(
                                    "`{name}` passes its `{passed}`, which is not the same in every call"
                                )
                            })
                        }
                    },
                };
                holds[callee][at] = next;
                changed = true;
            }
        }
    }
    changed
}
