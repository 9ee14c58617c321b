//! The names that an item declares or imports.

use syn::{File, Ident, Item, ItemMacro, ItemUse, UseTree};

/// Something in the runtime's source that a bundle could not keep the meaning of.
pub(super) type Fault = String;

/// One name of a `use`.
#[derive(PartialEq)]
pub(super) struct Import {
    pub(super) path: Vec<Ident>,
    pub(super) rename: Option<Ident>,
}

pub(super) fn imports_of(tree: &UseTree, prefix: &[Ident]) -> Result<Vec<Import>, Fault> {
    let joined = |name: &Ident| {
        let is_implied = name == "self" && !prefix.is_empty();
        prefix.iter().chain((!is_implied).then_some(name)).cloned().collect::<Vec<_>>()
    };
    Ok(match tree {
        UseTree::Path(path) => imports_of(&path.tree, &joined(&path.ident))?,
        UseTree::Name(leaf) => vec![Import { path: joined(&leaf.ident), rename: None }],
        UseTree::Rename(leaf) => {
            vec![Import { path: joined(&leaf.ident), rename: Some(leaf.rename.clone()) }]
        }
        UseTree::Group(group) => {
            let each = group.items.iter().map(|tree| imports_of(tree, prefix));
            each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect()
        }
        UseTree::Glob(_) => return Err("a `use` has a `*`".into()),
    })
}

/// The names that `item` brings into its module.
pub(super) fn declared_names(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Macro(ItemMacro { ident: Some(name), .. }) => name,
        Item::Use(ItemUse { tree: UseTree::Name(leaf), .. }) => &leaf.ident,
        Item::Use(ItemUse { tree: UseTree::Rename(leaf), .. }) => &leaf.rename,
        Item::Macro(call) if call.mac.path.is_ident("thread_local") => {
            let statics = call.mac.parse_body::<File>().map(|body| body.items).unwrap_or_default();
            return statics.iter().flat_map(declared_names).collect();
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}
