//! Where a marker may stand, and which keys its closures see.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Result};

use super::key::Key;
use super::recurrence::{Member, Recurrence, Role};
use crate::input::types::is_integer;
use crate::tokens::{is_punct, name_of, refuse, variables};
use crate::walk::findings::{Marker, MarkerKind, ValueFilter};
use crate::walk::origin::{Doubt, Origin};
use crate::walk::term::{DEPTH, KeyId, Term};

pub(super) fn check(recurrence: &Recurrence<'_>) -> Result<()> {
    for (member, marker) in recurrence.markers() {
        place(recurrence, member, marker)?;
        if marker.kind == MarkerKind::RangeQuery {
            sharing(recurrence, member, marker)?;
        }
    }
    Ok(())
}

fn place(recurrence: &Recurrence<'_>, member: &Member<'_>, marker: &Marker) -> Result<()> {
    let (at, name) = (&marker.name, marker.kind.name());
    if !member.function.is_annotated {
        refuse!(
            at,
            "`{name}!` needs the keys of a memoized function; put `#[memo_dp]` on `{}`",
            member.function.name()
        );
    }
    if marker.in_macro {
        refuse!(
            at,
            "`{name}!` cannot stand inside another macro; bind its result with a `let` first"
        );
    }
    if marker.kind == MarkerKind::Monotone {
        if recurrence.bottom_up().is_none() {
            refuse!(
                at,
                "`monotone!` chooses the order of the states; add `bottom_up`, and give each key a range"
            );
        }
        if marker.may_repeat {
            refuse!(
                at,
                "`monotone!` has one winner for each state, so it cannot stand in a loop or a closure; write it out in the body"
            );
        }
    }
    Ok(())
}

fn sharing(recurrence: &Recurrence<'_>, member: &Member<'_>, marker: &Marker) -> Result<()> {
    if member.can_share(&marker.seen) || recurrence.value_filter(member, marker).is_some() {
        return Ok(());
    }
    if let Some(filter) = member.best_filter(marker) {
        refuse!(
            &filter.text,
            "this `filter` differs between states, so `range_query!` must take them in order; add `bottom_up`, and give each key a range"
        );
    }
    names(member, marker)?;
    left_out_key(member, marker)
}

fn names(member: &Member<'_>, marker: &Marker) -> Result<()> {
    let Some(Doubt { named, root, why }) = member.doubt_in(&marker.seen) else { return Ok(()) };
    let subject = if name_of(&named) == root {
        format!("`{root}`")
    } else {
        format!("`{named}` is made from `{root}`, which")
    };
    refuse!(
        named,
        "the closures of `range_query!` may name only context, keys and immutable `let`s of those, and {subject} {why}; compute it inside the closure, or use it outside the marker"
    )
}

fn left_out_key(member: &Member<'_>, marker: &Marker) -> Result<()> {
    let seen = member.keys_in(&marker.seen);
    // The key that the loop runs along is the one that its calls change by `k`.
    let in_range = member.keys_in(&marker.in_range);
    let Some(&key) = member.scanned_key(marker).as_ref().or(in_range.last()).or(seen.last()) else {
        refuse!(
            &marker.name,
            "`range_query!` shares work between states, and this function has no keys; remove the marker"
        );
    };
    let Key { id, param, .. } = &member.keys[key];
    let (key, is_seen) = (param.label(), |(part, _): &&(KeyId, _)| id.holds(*part));
    let named = marker.seen.params.iter().find(is_seen).map(|(_, named)| named);
    let through =
        named.filter(|named| name_of(named) != key).map(|named| format!(" (through `{named}`)"));
    if !marker.in_terms.params.iter().any(|part| is_seen(&part)) {
        refuse!(
            named,
            "a `filter` of `range_query!` may use `{key}`{} only as a bound: compare one expression of `k` with it, or join two such tests by `&&`, as in `|&k| low <= a[k] && a[k] < high`, and give any other test a `filter` of its own that leaves `{key}` out",
            through.unwrap_or_default()
        );
    }
    let how = if is_integer(&param.ty) {
        format!(
            "let `k` be the new key itself, as in `({key} - most..={key}).map(|k| f(k))` for `(0..=most).map(|x| f({key} - x))`"
        )
    } else {
        "make the number that the loop runs along a parameter of its own".into()
    };
    let test = marker.tests_in_terms.then(|| {
        format!("give a test such as `a[k] < a[{key}]` a `filter` of its own before a `map`, ")
    });
    refuse!(
        named,
        "the closures of `range_query!` see every key, so no two states can share their work; only the range and the bounds of a `filter` may use `{key}`{}: {}{how}, and add what depends on `{key}` outside the marker",
        through.unwrap_or_default(),
        test.unwrap_or_default()
    )
}

/// Whether `name`, or brackets around it, follow a minus in `tokens`.
fn is_subtracted(tokens: TokenStream, name: &Ident) -> bool {
    let trees = Vec::from_iter(tokens);
    let names_it = |tree: &TokenTree| variables(tree.to_token_stream()).contains(name);
    trees.iter().enumerate().any(|(at, tree)| {
        is_punct(trees[..at].last(), "-") && names_it(tree)
            || matches!(tree, TokenTree::Group(group) if is_subtracted(group.stream(), name))
    })
}

impl Member<'_> {
    /// The places of the keys that `origin` has a part of.
    pub(crate) fn keys_in(&self, origin: &Origin) -> Vec<usize> {
        let is_seen = |id: KeyId| origin.params.iter().any(|(part, _)| id.holds(*part));
        (0..self.keys.len()).filter(|&key| is_seen(self.keys[key].id)).collect()
    }

    fn doubt_in(&self, origin: &Origin) -> Option<Doubt> {
        let is_carried = |(id, _): &&(KeyId, _)| matches!(self.roles[id.param], Role::Carried);
        let carried = origin.params.iter().find(is_carried).map(|(id, named)| Doubt {
            named: named.clone(),
            root: self.function.params[id.param].label(),
            why: "is ignored, and differs between calls".into(),
        });
        origin.doubt.clone().or(carried)
    }

    /// Whether several states have the same terms, if those are made from `origin`.
    fn can_share(&self, origin: &Origin) -> bool {
        self.doubt_in(origin).is_none() && self.keys_in(origin).len() < self.keys.len()
    }

    /// The filter that lets the most states share their terms, if it is taken by value.
    fn best_filter<'m>(&self, marker: &'m Marker) -> Option<&'m ValueFilter> {
        let usable = marker.filters.iter().filter(|filter| self.can_share(&filter.rest));
        usable.min_by_key(|filter| self.keys_in(&filter.rest).len())
    }

    fn scanned_key(&self, marker: &Marker) -> Option<usize> {
        let calls = marker.seen.calls.iter().map(|&call| &self.found.calls[call]);
        let mut own = calls.filter(|call| call.callee.function == self.index);
        own.find_map(|call| {
            self.keys
                .iter()
                .rposition(|key| call.args[key.id.param].term.field(key.id.field).is_scanned())
        })
    }
}

impl<'a> Recurrence<'a> {
    /// Those of all the members, in order.
    pub(crate) fn markers(&self) -> impl Iterator<Item = (&Member<'a>, &Marker)> {
        self.members
            .iter()
            .flat_map(|member| member.found.markers.iter().map(move |marker| (member, marker)))
    }

    /// The filter that `marker` takes by value. That asks more of the user, so it is only for a chain that has no other way to share.
    pub(crate) fn value_filter<'m>(
        &self,
        member: &Member<'_>,
        marker: &'m Marker,
    ) -> Option<&'m ValueFilter> {
        let filter = self.bottom_up().and(member.best_filter(marker))?;
        let [seen, rest, moving] =
            [&marker.seen, &filter.rest, &marker.in_range].map(|origin| member.keys_in(origin));
        let are_within = |keys: &[usize]| moving.iter().all(|key| keys.contains(key));
        (!member.can_share(&marker.seen) || are_within(&seen) && !are_within(&rest))
            .then_some(filter)
    }

    /// Whether `key` must fall for the range of a filter by value to grow. It is a guess, and `None` if no such range moves with it.
    pub(crate) fn grows_downwards(&self, key: usize) -> Option<bool> {
        self.markers().find_map(|(member, marker)| {
            let rest = &self.value_filter(member, marker)?.rest;
            let (Expr::Range(range), Term::Pair(_, ends)) = (&marker.source, &marker.element)
            else {
                return None;
            };
            let id = member.keys.get(key).filter(|_| !member.keys_in(rest).contains(&key))?.id;
            let (_, named) = marker.in_range.params.iter().find(|(part, _)| id.holds(*part))?;
            let [start, end] = [&ends.0, &ends.1].map(|end| end.rises_with(id, DEPTH));
            // An end that cannot be read, such as `next[i]`, is taken to rise with the key unless that is subtracted.
            let by_spelling = || {
                let is_in_end = matches!(ends.0, Term::Int(_) | Term::Fixed)
                    || variables(range.end.to_token_stream()).contains(named);
                is_in_end == is_subtracted(range.to_token_stream(), named)
            };
            Some(start.or(end.map(|rises| !rises)).unwrap_or_else(by_spelling))
        })
    }

    pub(crate) fn has_value_filter(&self) -> bool {
        self.markers().any(|(member, marker)| self.value_filter(member, marker).is_some())
    }

    /// The places of the keys that states must agree in, to share the work of `marker`.
    pub(crate) fn shared_keys(&self, member: &Member<'_>, marker: &Marker) -> Vec<usize> {
        member
            .keys_in(self.value_filter(member, marker).map_or(&marker.seen, |filter| &filter.rest))
    }

    pub(crate) fn markers_of(
        &self,
        kind: MarkerKind,
    ) -> impl Iterator<Item = (&Member<'a>, &Marker)> {
        self.markers().filter(move |(_, marker)| marker.kind == kind)
    }
}
