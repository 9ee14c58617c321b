//! `cfg` conditions, as far as they are known before a judge compiles the file.

use memo_dp_compiler::leading_attributes;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token, parse_quote};

/// `condition`, with `any()` for each part that is known not to hold. A judge runs no tests and has no cargo features.
pub(super) fn settle(condition: &Meta) -> Meta {
    let name = condition.path();
    match parts_of(condition) {
        Some(parts) => {
            let parts = parts.iter().map(settle);
            parse_quote!(#name(#(#parts),*))
        }
        None if name.is_ident("feature") || name.is_ident("test") => parse_quote!(any()),
        None => condition.clone(),
    }
}

/// Whether what carries `attrs` is compiled; `None` if that is for the judge's compiler to say.
pub(super) fn compiles(attrs: &[Attribute]) -> Option<bool> {
    let of_one = |attr: &Attribute| match attr.path().get_ident() {
        Some(name) if name == "cfg" => holds(&settle(&attr.parse_args().ok()?)),
        name => Some(name.is_none_or(|name| name != "test")),
    };
    decided_by(false, attrs.iter().map(of_one))
}

/// The same, by the attributes that `node` starts with.
pub(super) fn compiles_node(node: &impl ToTokens) -> Option<bool> {
    compiles(&leading_attributes(node.to_token_stream()).unwrap_or_default().0)
}

/// Whether a settled condition holds, if that is known.
pub(super) fn holds(condition: &Meta) -> Option<bool> {
    let parts = parts_of(condition)?;
    match condition.path().get_ident()?.to_string().as_str() {
        "not" => holds(parts.first()?).map(|part| !part),
        "all" => decided_by(false, parts.iter().map(holds)),
        "any" => decided_by(true, parts.iter().map(holds)),
        _ => None,
    }
}

/// `decisive` if any part is, and its opposite if every part is known.
fn decided_by(decisive: bool, parts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let parts: Vec<_> = parts.collect();
    if parts.contains(&Some(decisive)) {
        return Some(decisive);
    }
    (!parts.contains(&None)).then_some(!decisive)
}

/// The `a` and `b` of `name(a, b)`.
pub(super) fn parts_of(meta: &Meta) -> Option<Vec<Meta>> {
    let list = meta.require_list().ok()?;
    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok().map(Vec::from_iter)
}
