//! Puts the items of all the runtime's modules side by side, where they need no `use` of each other.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, File, Ident, Item, ItemMacro, ItemMod, ItemUse, Visibility, parse_quote};

use super::attributes::{RemoveAbsent, is_lint_level, settled};
use super::items::{Fault, Import, declared_names, imports_of};
use super::lifetimes::ElideLifetimes;
use crate::bundle::spot::{ends_with, spots};

#[derive(Default)]
pub(super) struct Flattened {
    pub(super) items: Vec<Item>,
    /// Paths below `std`.
    pub(super) imports: Vec<TokenStream>,
    /// What the crate's root exports.
    pub(super) public: Vec<Ident>,
}

#[derive(Default)]
struct Flattener<'a> {
    files: &'a [(&'a str, &'a str)],
    flattened: Flattened,
    modules: BTreeSet<String>,
    /// By the name that they bind.
    imports: BTreeMap<String, Import>,
    /// The names that the modules import from each other.
    shared: BTreeSet<String>,
}

pub(super) fn flatten(files: &[(&str, &str)]) -> Result<Flattened, Fault> {
    let mut flattener = Flattener { files, ..Flattener::default() };
    flattener.file(&["lib.rs".into()], "")?;
    let Flattener { mut flattened, modules, imports, shared, .. } = flattener;

    let mut names: BTreeSet<_> = imports.keys().cloned().collect();
    for item in &flattened.items {
        refuse_paths(item.to_token_stream(), &modules)?;
        if let Some(name) =
            declared_names(item).into_iter().find(|name| name != "_" && !names.insert(name.clone()))
        {
            return Err(format!("two items are named `{name}`"));
        }
    }
    if let Some(name) = shared.difference(&names).next() {
        return Err(format!("`use` names `{name}`, which is no item of a bundled file"));
    }
    for Import { path, rename } in imports.into_values() {
        let (path, rename) = (&path[1..], rename.iter());
        flattened.imports.push(quote!(#(#path)::* #(as #rename)*));
    }
    // Last, as one may have the name of its macro.
    let exports = export_macros(&mut flattened.items, &mut flattened.public);
    flattened.items.extend(exports);
    Ok(flattened)
}

impl Flattener<'_> {
    /// Adds the first of `paths` that exists. `folder` is that of its `mod` declarations.
    fn file(&mut self, paths: &[String], folder: &str) -> Result<(), Fault> {
        let (path, text) =
            (self.files.iter().find(|(path, _)| paths.iter().any(|each| each == path)))
                .ok_or_else(|| format!("{} is missing from `SOURCE`", paths[0]))?;
        let located = |fault: Fault| format!("{path}: {fault}");
        let mut file = syn::parse_file(text).map_err(|error| located(error.to_string()))?;
        RemoveAbsent.visit_file_mut(&mut file);
        ElideLifetimes.visit_file_mut(&mut file);
        let tokens = without_inner_visibility(settled(file.into_token_stream()));
        let file: File = syn::parse2(tokens).map_err(|error| located(error.to_string()))?;
        refuse_attributes(&file.attrs, "a file")
            .and_then(|()| self.items(file.items, folder))
            .map_err(located)
    }

    fn items(&mut self, items: Vec<Item>, folder: &str) -> Result<(), Fault> {
        for item in items {
            match item {
                Item::Mod(module) => self.module(module, folder)?,
                Item::Use(import) => self.import(&import, folder.is_empty())?,
                other => self.flattened.items.push(other),
            }
        }
        Ok(())
    }

    fn module(&mut self, mut module: ItemMod, folder: &str) -> Result<(), Fault> {
        // In a bundle every macro is in scope everywhere.
        module.attrs.retain(|attr| !attr.path().is_ident("macro_use"));
        refuse_attributes(&module.attrs, "a module")?;
        self.modules.insert(module.ident.to_string());
        let path = format!("{folder}{}", module.ident);
        match module.content {
            Some((_, items)) => self.items(items, &(path + "/")),
            None => {
                self.file(&[format!("{path}.rs"), format!("{path}/mod.rs")], &format!("{path}/"))
            }
        }
    }

    fn import(&mut self, item: &ItemUse, is_at_root: bool) -> Result<(), Fault> {
        refuse_attributes(&item.attrs, "a `use`")?;
        for import in imports_of(&item.tree, &[])? {
            let original = import.path[import.path.len() - 1].clone();
            let name = import.rename.clone().unwrap_or(original.clone());
            if is_at_root && matches!(item.vis, Visibility::Public(_)) {
                self.flattened.public.push(name.clone());
            }
            if import.path[0] == "std" {
                let key = if name == "_" { format!("{original} as _") } else { name.to_string() };
                if self.imports.get(&key).is_some_and(|other| *other != import) {
                    return Err(format!("two imports are named `{name}`"));
                }
                self.imports.insert(key, import);
            } else if import.path.len() == 1 || is_own_root(&import.path[0]) {
                self.shared.insert(original.to_string());
                if name != original && name != "_" {
                    self.flattened.items.push(parse_quote!(pub(crate) use #original as #name;));
                }
            } else {
                return Err(format!(
                    "`{}` is not `std`, `crate`, `self` or `super`",
                    import.path[0]
                ));
            }
        }
        Ok(())
    }
}

fn is_own_root(name: &Ident) -> bool {
    ["crate", "self", "super"].iter().any(|root| name == root)
}

/// Attributes on what flattening removes. Lints do not matter, as the bundle allows them all.
fn refuse_attributes(attrs: &[Attribute], place: &str) -> Result<(), Fault> {
    match attrs.iter().find(|attr| !is_lint_level(&attr.meta)) {
        Some(attr) => Err(format!("`{}` on {place} would be lost", attr.meta.to_token_stream())),
        None => Ok(()),
    }
}

/// A path through a module leads nowhere once the modules are gone. `$crate` still does.
fn refuse_paths(tokens: TokenStream, modules: &BTreeSet<String>) -> Result<(), Fault> {
    let is_module = |name: &Ident| modules.contains(&name.to_string()) || is_own_root(name);
    for spot in spots(&Vec::from_iter(tokens)) {
        let continues = ["$", ".", ": :"].iter().any(|signs| spot.follows(signs));
        let starts_path = !continues && spot.precedes(": :") && !spot.precedes(": : <");
        match spot.token {
            TokenTree::Group(group) => refuse_paths(group.stream(), modules)?,
            TokenTree::Ident(name) if starts_path && is_module(name) => {
                return Err(format!("a path starts with `{name}::`; import its item with `use`"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// `pub(crate)` and its kin mean private, now that one module stands for the crate.
fn without_inner_visibility(tokens: TokenStream) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            kept.push(token);
            continue;
        };
        let is_restriction = group.delimiter() == Delimiter::Parenthesis
            && ends_with(&kept, "pub")
            && matches!(syn::parse2(quote!(pub #group)), Ok(Visibility::Restricted(_)));
        if is_restriction {
            kept.pop();
        } else {
            kept.push(
                Group::new(group.delimiter(), without_inner_visibility(group.stream())).into(),
            );
        }
    }
    kept.into_iter().collect()
}

/// Turns each `#[macro_export]` into a `use`, which reaches no further than the bundle.
fn export_macros(items: &mut [Item], public: &mut Vec<Ident>) -> Vec<Item> {
    let mut exports = Vec::new();
    for item in items {
        if let Item::Macro(ItemMacro { ident: Some(name), attrs, .. }) = item
            && let Some(at) = attrs.iter().position(|attr| attr.path().is_ident("macro_export"))
        {
            attrs.remove(at);
            // The others are reached under the names that `__private` gives them.
            if !name.to_string().starts_with("__") {
                exports.push(parse_quote!(pub(crate) use #name;));
                public.push(name.clone());
            }
        }
    }
    exports
}
