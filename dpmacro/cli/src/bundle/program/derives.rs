//! Replaces `#[derive(Finite)]` by its impl.

use memo_dp_compiler::Target;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, File, Item, ItemEnum, ItemStruct, Path, Token};

use crate::annotated::{MacroNames, ends_in, formatted};
use crate::source::{Edit, Result, Source};

#[derive(Default)]
pub(super) struct Derived {
    pub(super) edits: Vec<Edit>,
    pub(super) crate_paths: Vec<Path>,
}

/// Each enum's name, and its number of variants.
pub(super) fn enums_in(file: &File) -> Vec<(String, usize)> {
    let mut types = Types(Vec::new());
    types.visit_file(file);
    let counted = |(item, _): &(&Item, _)| match item {
        Item::Enum(item) => Some((item.ident.to_string(), item.variants.len())),
        _ => None,
    };
    types.0.iter().filter_map(counted).collect()
}

pub(super) fn expand(
    source: &Source,
    file: &File,
    names: &MacroNames,
    target: &Target,
) -> Result<Derived> {
    let (mut types, mut derived) = (Types(Vec::new()), Derived::default());
    types.visit_file(file);
    for (item, attrs) in types.0 {
        let attributes = |name| attrs.iter().filter(move |attr| attr.path().is_ident(name));
        let lists: Vec<_> =
            attributes("derive").filter_map(|attr| without_ours(source, attr, names)).collect();
        if lists.is_empty() {
            continue;
        }
        let located = |error| source.error(&error);
        let expansion =
            memo_dp_compiler::derive_finite(item.to_token_stream(), target).map_err(located)?;
        let (conditions, code, bytes) =
            (attributes("cfg"), expansion.code, item.span().byte_range());
        let code = formatted(quote!(#(#conditions)* #code)).map_err(located)?.replace("    ", "\t");
        let newline = format!("\n{}", source.indent_at(bytes.start));
        derived.edits.extend(lists);
        derived
            .edits
            .extend(attributes("finite").map(|attr| (attr.span().byte_range(), String::new())));
        derived.edits.push((bytes.end..bytes.end, format!("\n{code}").replace('\n', &newline)));
        derived.crate_paths.extend(expansion.crate_paths);
    }
    Ok(derived)
}

/// Takes our derive out of the list, if it is there.
fn without_ours(source: &Source, attr: &Attribute, names: &MacroNames) -> Option<Edit> {
    let paths = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok()?;
    let others = paths.iter().filter(|path| !ends_in(path, &names.derive));
    let others: Vec<_> = others.map(|path| &source.text[path.span().byte_range()]).collect();
    let rest =
        if others.is_empty() { String::new() } else { format!("#[derive({})]", others.join(", ")) };
    (others.len() < paths.len()).then(|| (attr.span().byte_range(), rest))
}

/// Each enum and struct, with its attributes.
struct Types<'a>(Vec<(&'a Item, &'a [Attribute])>);

impl<'a> Visit<'a> for Types<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        if let Item::Enum(ItemEnum { attrs, .. }) | Item::Struct(ItemStruct { attrs, .. }) = item {
            self.0.push((item, attrs));
        }
        visit::visit_item(self, item);
    }
}
