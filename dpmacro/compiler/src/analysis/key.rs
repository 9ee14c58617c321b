//! A key: how it is compared, and which keys must stand before it.

use quote::ToTokens;
use syn::{Ident, Type};

use crate::input::function::Param;
use crate::input::options::KeyRange;
use crate::input::types::{as_reference, bare_type, borrows, inside_option, is_float};
use crate::limits::LONGEST_TUPLE;
use crate::tokens::variables;
use crate::walk::term::KeyId;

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

impl Key {
    /// Whether its pattern binds any of `names`.
    pub(crate) fn is_among(&self, names: &[Ident]) -> bool {
        variables(self.param.pat.to_token_stream()).iter().any(|name| names.contains(name))
    }

    /// The error for an argument that the table would outlive.
    pub(crate) fn on_a_temporary(&self) -> String {
        let name = self.param.label();
        format!(
            "`{name}` is told apart by its address, and this points to a temporary; write `by_content({name})` in the attribute"
        )
    }
}

/// How keys are told apart. It follows the written type.
pub(crate) enum Compared {
    ByValue(Type),
    ByBits(Type),
    ByAddress(Type),
    /// Holds the type pointed to.
    ByContent(Type),
    /// Holds how the pointer is stored: by value, or by content if it is lent.
    ByPointer(Box<Compared>),
    InOption(Box<Compared>),
    InTuple(Vec<Compared>),
}

impl Compared {
    pub(super) fn of(ty: &Type, by_content: bool) -> Self {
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

    /// For a key in `by_address`. An alias may stand for a pointer, except among a tuple's fields.
    pub(super) fn by_pointer(ty: &Type, may_be_alias: bool) -> Self {
        let target = as_reference(ty).map_or(ty, |reference| &reference.elem);
        let is_pointer = outer_name(target).is_some_and(|name| {
            ["Rc", "Arc"].contains(&&*name) || may_be_alias && !NO_ALIASES.contains(&&*name)
        });
        match (bare_type(ty), inside_option(ty)) {
            _ if is_pointer => Compared::ByPointer(Box::new(Compared::of(ty, true))),
            (Type::Tuple(tuple), _) if tuple.elems.len() <= LONGEST_TUPLE => Compared::InTuple(
                tuple.elems.iter().map(|field| Compared::by_pointer(field, false)).collect(),
            ),
            (_, Some(some)) => {
                Compared::InOption(Box::new(Compared::by_pointer(some, may_be_alias)))
            }
            _ => Compared::of(ty, false),
        }
    }

    pub(super) fn any(&self, test: &impl Fn(&Compared) -> bool) -> bool {
        match self {
            Compared::InOption(inner) | Compared::ByPointer(inner) => inner.any(test),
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

const NO_ALIASES: [&str; 5] = ["Vec", "VecDeque", "String", "str", "Box"];

/// The last name of a path, inside any `Option`s.
fn outer_name(ty: &Type) -> Option<String> {
    match (bare_type(ty), inside_option(ty)) {
        (_, Some(some)) => outer_name(some),
        (Type::Path(path), _) => path.path.segments.last().map(|last| last.ident.to_string()),
        _ => None,
    }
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
