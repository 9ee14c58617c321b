//! The names that the items of a body declare or import.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Ident, Item, Stmt, UseTree};

use crate::tokens::{declared_names, is_punct, name_of, variables, words_in};

pub(super) fn as_item(stmt: &Stmt) -> Option<Item> {
    match stmt {
        Stmt::Item(item) => Some(item.clone()),
        Stmt::Macro(call) => syn::parse2(call.to_token_stream()).ok().filter(is_static_macro),
        _ => None,
    }
}

pub(super) fn is_static_macro(item: &Item) -> bool {
    matches!(item, Item::Macro(call) if call.mac.path.segments.last().is_some_and(|last| {
        last.ident == "thread_local" || last.ident == "lazy_static"
    }))
}

pub(super) fn declares(item: &Item, name: &Ident) -> bool {
    match item {
        Item::Use(import) => path_to(&import.tree, name).is_some(),
        _ => names_of(item).contains(name),
    }
}

/// Whether a glob of std's `module` brings in the type `name`. A `static`'s type has no block to put the glob in.
fn is_std_type(module: &Ident, name: &Ident) -> bool {
    let types: &[&str] = match &*name_of(module) {
        "atomic" => return name_of(name).starts_with("Atomic"),
        "sync" => &["Arc", "Condvar", "LazyLock", "Mutex", "Once", "OnceLock", "RwLock"],
        "cell" => &["Cell", "LazyCell", "OnceCell", "RefCell"],
        "collections" => &["BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "VecDeque"],
        _ => &[],
    };
    types.iter().any(|each| name == each)
}

pub(super) fn names_of(item: &Item) -> Vec<Ident> {
    match item {
        _ if is_static_macro(item) => declared_statics(item.to_token_stream()),
        Item::Use(import) => {
            let words = words_in(import.tree.to_token_stream()).into_iter();
            words.filter(|name| path_to(&import.tree, name).is_some()).collect()
        }
        _ => declared_names(item),
    }
}

/// The name after each keyword `static`.
pub(super) fn declared_statics(tokens: TokenStream) -> Vec<Ident> {
    let tokens = Vec::from_iter(tokens);
    let in_token = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(word)
            if word == "static" && (at == 0 || !is_punct(tokens.get(at - 1), "'")) =>
        {
            let words = variables(tokens[at + 1..].iter().take(2).cloned().collect());
            words.into_iter().filter(|word| word != "mut" && word != "ref").take(1).collect()
        }
        TokenTree::Group(group) => declared_statics(group.stream()),
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(in_token).collect()
}

/// The path that `tree` imports as `name`.
pub(super) fn path_to(tree: &UseTree, name: &Ident) -> Option<Vec<Ident>> {
    match tree {
        UseTree::Path(path) => {
            let is_self =
                |each: &UseTree| matches!(each, UseTree::Name(own) if own.ident == "self");
            let imports_itself = path.ident == *name
                && matches!(&*path.tree, UseTree::Group(group) if group.items.iter().any(is_self));
            let is_glob = |each: &UseTree| matches!(each, UseTree::Glob(_));
            let has_glob = is_glob(&path.tree)
                || matches!(&*path.tree, UseTree::Group(group) if group.items.iter().any(is_glob));
            let rest = match path_to(&path.tree, name) {
                _ if imports_itself => Vec::new(),
                None if has_glob && is_std_type(&path.ident, name) => vec![name.clone()],
                rest => rest?,
            };
            Some([path.ident.clone()].into_iter().chain(rest).collect())
        }
        UseTree::Name(leaf) => {
            (leaf.ident == *name && *name != "self").then(|| vec![leaf.ident.clone()])
        }
        UseTree::Rename(leaf) => (leaf.rename == *name).then(|| vec![leaf.ident.clone()]),
        UseTree::Group(group) => group.items.iter().find_map(|each| path_to(each, name)),
        UseTree::Glob(_) => None,
    }
}
