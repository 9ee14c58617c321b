//! A function's keys, and whether its table can hold them.

use syn::{Result, Type};

use super::{Member, Role};
use crate::input::function::Param;
use crate::input::options::{KeyRange, Options};
use crate::input::types::{
    as_reference, bare_type, borrows, has_impl_trait, inside_option, is_discrete, is_float,
    is_named,
};
use crate::tokens::{name_of, refuse, snippet};
use crate::walk::term::KeyId;

/// What the runtime's tuple impls reach.
const LONGEST_TUPLE: usize = 12;

pub(crate) struct Key {
    pub(crate) id: KeyId,
    /// The parameter, or the field of it, that this key is.
    pub(crate) param: Param,
    /// Completes "it is a key because".
    pub(crate) why: String,
    pub(crate) range: Option<KeyRange>,
    /// The keys that its range is a closure over, by their place among the keys.
    pub(crate) over: Vec<usize>,
    pub(crate) compared: Compared,
}

/// How keys are told apart. It follows the written type.
pub(crate) enum Compared {
    ByValue(Type),
    ByBits(Type),
    ByAddress(Type),
    /// Holds the type pointed to.
    ByContent(Type),
    InOption(Box<Compared>),
    InTuple(Vec<Compared>),
}

impl Compared {
    fn of(ty: &Type, by_content: bool) -> Self {
        let is_plain = |part: &Compared| matches!(part, Compared::ByValue(_));
        let inner = |ty| Compared::of(ty, by_content);
        let special = match (bare_type(ty), inside_option(ty)) {
            (Type::Reference(reference), _) if by_content => {
                Some(Compared::ByContent((*reference.elem).clone()))
            }
            (Type::Reference(_), _) => Some(Compared::ByAddress(ty.clone())),
            (Type::Tuple(tuple), _) if tuple.elems.len() <= LONGEST_TUPLE => {
                let fields: Vec<_> = tuple.elems.iter().map(inner).collect();
                (!fields.iter().all(is_plain)).then_some(Compared::InTuple(fields))
            }
            (_, Some(some)) => Some(inner(some))
                .filter(|some| !is_plain(some))
                .map(Box::new)
                .map(Compared::InOption),
            _ => is_float(ty).then(|| Compared::ByBits(ty.clone())),
        };
        special.unwrap_or_else(|| Compared::ByValue(ty.clone()))
    }

    fn any(&self, test: &impl Fn(&Compared) -> bool) -> bool {
        match self {
            Compared::InOption(some) => some.any(test),
            Compared::InTuple(fields) => fields.iter().any(|field| field.any(test)),
            leaf => test(leaf),
        }
    }

    /// Whether the table stores an owned copy in place of the argument.
    pub(crate) fn is_copied(&self) -> bool {
        self.any(&|leaf| matches!(leaf, Compared::ByContent(_)))
    }

    /// Whether the stored key holds a borrow.
    pub(crate) fn borrows(&self) -> bool {
        self.any(&|leaf| matches!(leaf, Compared::ByValue(ty) | Compared::ByAddress(ty) | Compared::ByContent(ty) if borrows(ty)))
    }
}

pub(super) fn of(member: &Member<'_>) -> Result<Vec<Key>> {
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
            compared: Compared::of(&param.ty, by_content.is_some()),
            param,
        }));
    }
    for at in 0..keys.len() {
        check(&keys[at], options)?;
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

/// `placed`, followed by the other keys in the `preferred` order as far as closures allow: a key
/// comes after those that its range is a closure over.
pub(crate) fn ordered(
    keys: &[Key],
    mut placed: Vec<usize>,
    preferred: impl IntoIterator<Item = usize>,
) -> Vec<usize> {
    let preferred = Vec::from_iter(preferred);
    while let Some(&next) = preferred.iter().find(|&&key| can_follow(keys, &placed, key)) {
        placed.push(next);
    }
    placed
}

pub(crate) fn can_follow(keys: &[Key], placed: &[usize], key: usize) -> bool {
    !placed.contains(&key) && keys[key].over.iter().all(|earlier| placed.contains(earlier))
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

fn check(key: &Key, options: &Options) -> Result<()> {
    let Key { param: Param { pat, ty, .. }, why, compared, .. } = key;
    let (name, written) = (key.param.label(), snippet(ty));
    if options.keep.is_some() && compared.borrows() {
        refuse!(
            ty,
            "`keep` outlives every call, so `{name}` cannot borrow; pass it by value, list it in `by_content`, or use `handle = name` in place of `keep`"
        );
    }
    if options.handle.is_some() && has_impl_trait(ty) {
        refuse!(
            ty,
            "the handle must name the type of the key `{name}`; use a type parameter in place of `impl`"
        );
    }
    let can_index = matches!(compared, Compared::ByValue(_)) && as_reference(ty).is_none();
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
                "`{name}` is a key because {why}, and an array cannot be indexed by `{written}`; pass it on unchanged, or remove the ranges to use a hash table"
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
