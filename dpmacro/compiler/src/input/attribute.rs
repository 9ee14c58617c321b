//! Takes `#[memo_dp(..)]` off an item, where rustc has not: in a group, and in a file read as text.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta, Path};

/// What rustc would hand the attribute.
#[derive(Clone)]
pub struct AnnotatedItem {
    /// What stands between its parentheses.
    pub options: TokenStream,
    /// The item without it.
    pub item: TokenStream,
}

/// Splits any item at its first attribute that `is_ours`, if it has one.
pub fn split_attribute(
    item: TokenStream,
    is_ours: impl Fn(&Path) -> bool,
) -> Option<AnnotatedItem> {
    let (mut attrs, rest) = leading_attributes(item)?;
    let options = take_options(&mut attrs, is_ours)?;
    Some(AnnotatedItem { options, item: quote!(#(#attrs)* #rest) })
}

/// The attributes that an item, a statement or the like starts with, and the rest of it.
#[must_use]
pub fn leading_attributes(node: TokenStream) -> Option<(Vec<Attribute>, TokenStream)> {
    let split = |input: ParseStream<'_>| Ok((Attribute::parse_outer(input)?, input.parse()?));
    split.parse2(node).ok()
}

/// A macro cannot resolve names, so inside its input it knows itself only by this one.
pub(crate) fn is_memo_dp(path: &Path) -> bool {
    path.segments.last().is_some_and(|segment| segment.ident == "memo_dp")
}

/// Removes the first attribute that `is_ours`, and returns its options.
pub(crate) fn take_options(
    attrs: &mut Vec<Attribute>,
    is_ours: impl Fn(&Path) -> bool,
) -> Option<TokenStream> {
    let at = attrs.iter().position(|attr| is_ours(attr.path()))?;
    Some(match attrs.remove(at).meta {
        Meta::Path(_) => TokenStream::new(),
        Meta::List(list) => list.tokens,
        Meta::NameValue(pair) => pair.value.into_token_stream(),
    })
}

/// Whether `cfg` may take `node` away.
pub(crate) fn starts_with_condition(node: &impl ToTokens) -> bool {
    let (attrs, _) = leading_attributes(node.to_token_stream()).unwrap_or_default();
    attrs.iter().any(|attr| attr.path().is_ident("cfg"))
}
