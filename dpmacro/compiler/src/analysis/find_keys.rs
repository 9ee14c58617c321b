//! Finds a function's keys, and checks that its table can hold them.

use syn::Result;

use super::key::{Compared, Key, ordered};
use super::recurrence::{Member, Role};
use crate::input::Home;
use crate::input::function::Param;
use crate::input::options::Options;
use crate::input::types::{as_reference, has_impl_trait, is_discrete, is_named};
use crate::limits::LONGEST_TUPLE;
use crate::tokens::{name_of, refuse, snippet};
use crate::walk::term::KeyId;

pub(super) fn of(home: Home, member: &Member<'_>) -> Result<Vec<Key>> {
    let options = &member.function.options;
    let range_of = |param: &Param| options.range_of(&name_of(param.ident()?)).cloned();
    let mut keys = Vec::new();
    for (at, param, role) in member.params() {
        let by_content = param.among(&options.by_content);
        if let Some(name) = by_content.filter(|_| !Compared::of(&param.ty, true).is_copied()) {
            refuse!(
                name,
                "`by_content` is for references, and `{name}` is compared by value already; remove it"
            );
        }
        let is_pointer = param.among(&options.by_address).is_some();
        let Role::Key(reason) = role else { continue };
        // In an array, each field of a tuple pattern is an axis of its own.
        let fields = if options.ranges.is_empty() { Vec::new() } else { param.fields() };
        let parts: Vec<_> = if fields.is_empty() {
            vec![(None, param.clone())]
        } else {
            fields.into_iter().enumerate().map(|(field, part)| (Some(field), part)).collect()
        };
        keys.extend(parts.into_iter().map(|(field, param)| Key {
            id: KeyId { param: at, field },
            why: reason.text.clone(),
            range: range_of(&param),
            over: Vec::new(),
            compared: if is_pointer {
                Compared::by_pointer(&param.ty, true)
            } else {
                Compared::of(&param.ty, by_content.is_some())
            },
            param,
        }));
    }
    for at in 0..keys.len() {
        check(home, &keys[at], options)?;
        keys[at].over = closure_keys(&keys, at, options)?;
    }
    if let Some(handle) = options.handle.as_ref().filter(|_| keys.len() > LONGEST_TUPLE) {
        refuse!(
            handle,
            "a handle takes at most {LONGEST_TUPLE} keys; gather some in a tuple or a struct"
        );
    }
    if let Some(stuck) =
        (0..keys.len()).find(|key| !ordered(&keys, Vec::new(), 0..keys.len()).contains(key))
    {
        refuse!(
            &keys[stuck].param.pat,
            "the ranges' closures refer to each other; each may take only earlier keys"
        );
    }
    Ok(keys)
}

fn closure_keys(keys: &[Key], at: usize, options: &Options) -> Result<Vec<usize>> {
    let Some(range) = &keys[at].range else { return Ok(Vec::new()) };
    let written_at =
        |name: &str| options.ranges.iter().position(|range| name_of(&range.key) == name);
    let place = |name: &syn::Ident| {
        let text = name_of(name);
        let is_earlier =
            |key: &usize| *key < at || written_at(&text) < written_at(&name_of(&range.key));
        match keys.iter().position(|key| key.param.label() == text) {
            Some(key) if is_earlier(&key) => Ok(key),
            Some(_) => refuse!(
                name,
                "the range of `{}` can depend only on keys that stand earlier, and `{name}` does not",
                range.key
            ),
            None => refuse!(
                name,
                "`{name}` is not a key; leave it out of the closure's parameters, and just use it in the range"
            ),
        }
    };
    range.over.iter().map(place).collect()
}

fn check(home: Home, key: &Key, options: &Options) -> Result<()> {
    let Key { param: Param { pat, ty, .. }, why, compared, .. } = key;
    let (name, written) = (key.param.label(), snippet(ty));
    if options.keep.is_some() && compared.borrows() {
        let place = options.kept.as_ref();
        let other = place.map_or("use `handle = name` in place of `keep`".into(), |place| {
            format!("move it into `{place}`")
        });
        refuse!(
            ty,
            "`keep` outlives every call, so `{name}` cannot borrow; pass it by value, list it in `by_content`, or {other}"
        );
    }
    if options.handle.is_some() && has_impl_trait(ty) {
        refuse!(
            ty,
            "the handle must name the type of the key `{name}`; use a type parameter in place of `impl`"
        );
    }
    let can_index = matches!(compared, Compared::ByValue(_)) && as_reference(ty).is_none();
    let not_a_key = if home == Home::Block {
        "let the body read it as a local"
    } else {
        "pass it on unchanged"
    };
    match &key.range {
        Some(range) if !can_index || is_named(ty, &["bool"]) => {
            refuse!(
                &range.key,
                "a range needs an integer or `char`, and `{name}` is `{written}`; remove the range"
            )
        }
        None if !options.ranges.is_empty() && !can_index => {
            refuse!(
                pat,
                "`{name}` is a key because {why}, and an array cannot be indexed by `{written}`; {not_a_key}, or remove the ranges to use a hash table"
            )
        }
        None if !options.ranges.is_empty() && is_discrete(ty) && !is_named(ty, &["u8", "i8"]) => {
            refuse!(
                pat,
                "`{name}` is a key because {why}, so it needs a range: add `{name} in a..=b`, or remove the ranges to use a hash table"
            )
        }
        _ => Ok(()),
    }
}
