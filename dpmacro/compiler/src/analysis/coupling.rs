//! Which members of a group share one table: the annotated ones, if they sweep or are traced. One with other
//! types of keys or result can do without, and is then solved top-down beside the sweep.

use quote::ToTokens;
use syn::Result;

use super::key::Key;
use super::recurrence::{Member, Recurrence, Role};
use crate::input::Home;
use crate::input::options::Options;
use crate::tokens::{listed, name_of, refuse, renamed};

/// Each lane of a cell has a bit of a word.
const MOST_MEMBERS: usize = 64;

/// What keeps a member out of the entry's table, in words.
#[derive(Clone, Copy)]
enum Difference {
    InTypes(&'static str),
    InOptions(&'static str),
}

/// The places of the members in the entry's table, the entry first.
pub(super) fn sharing_a_table(recurrence: &Recurrence<'_>) -> Result<Vec<usize>> {
    let (entry, members) = (recurrence.entry(), &recurrence.members);
    let annotated: Vec<_> =
        (0..members.len()).filter(|&place| members[place].function.is_annotated).collect();
    let steps = entry.function.options.steps.as_ref().map(|(word, _)| word);
    let Some(word) = recurrence.bottom_up().or(steps) else { return Ok(vec![0]) };
    let names = listed(annotated.iter().map(|&place| members[place].function.name()));
    if annotated.len() > MOST_MEMBERS {
        refuse!(
            word,
            "`{word}` puts the group in one table, which holds at most {MOST_MEMBERS} functions; merge some with a parameter that says which"
        );
    }
    for member in annotated.iter().map(|&place| &members[place]) {
        if let Some(param) = member.carried() {
            refuse!(
                word,
                "`{word}` starts the calls itself, and would have no `{}` to give them; pass it on unchanged and not as `&mut`, or remove `{word}`",
                param.label()
            );
        }
    }
    let may_stand_apart = recurrence.markers().next().is_none()
        && recurrence.annotated().all(|member| {
            let Options { steps, parallel, keep, .. } = &member.function.options;
            steps.is_none() && parallel.is_none() && keep.is_none()
        });
    let mut shared = vec![0];
    for &place in &annotated[1..] {
        match difference(recurrence.home, entry, &members[place]) {
            None => shared.push(place),
            Some(Difference::InTypes(_)) if may_stand_apart => {}
            Some(Difference::InTypes(what) | Difference::InOptions(what)) => refuse!(
                word,
                "`{word}` puts {names} in one table, but their {what} differ; write them alike, or keep `#[memo_dp]` on only one of the functions"
            ),
        }
    }
    Ok(shared)
}

fn difference(home: Home, entry: &Member<'_>, other: &Member<'_>) -> Option<Difference> {
    let all_keys = |describe: &dyn Fn(&Member<'_>, &Key) -> String| {
        [entry, other]
            .map(|member| member.keys.iter().map(|key| describe(member, key)).collect::<Vec<_>>())
    };
    let types = all_keys(&|_, key| {
        format!("{} {}", key.param.ty.to_token_stream(), key.compared.is_copied())
    });
    let ranges = all_keys(&|member, key| range_text(home, member, key));
    let results = [entry, other].map(|member| member.function.result.to_token_stream().to_string());
    let [ours, theirs] = [entry, other].map(|member| &member.function.options);
    let differences = [
        (types[0] != types[1], Difference::InTypes("key types")),
        (results[0] != results[1], Difference::InTypes("result types")),
        (ranges[0] != ranges[1], Difference::InOptions("ranges")),
        (
            ours.strict.is_some() != theirs.strict.is_some(),
            Difference::InOptions("`strict` options"),
        ),
        (ours.keeping() != theirs.keeping(), Difference::InOptions("`keep` options")),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

/// A key's range, with each parameter named by what it stands for.
fn range_text(home: Home, member: &Member<'_>, key: &Key) -> String {
    let Some(range) = &key.range else { return String::new() };
    let meaning = |name: &syn::Ident| {
        if home == Home::Block && !range.over.contains(name) {
            return None;
        }
        let name = name_of(name);
        let key = member.keys.iter().position(|key| key.param.label() == name);
        key.map(|key| format!("__key{key}")).or_else(|| {
            match member.params().find(|(_, param, _)| param.label() == name)? {
                (.., Role::Context(from)) => Some(format!("__context{from}")),
                _ => None,
            }
        })
    };
    let [start, end] =
        [&range.start, &range.end].map(|end| renamed(end.to_token_stream(), &meaning));
    format!("{:?} {start} {} {end}", key.over, range.closed)
}
