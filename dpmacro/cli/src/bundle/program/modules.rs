//! Finds the file of each `mod x;`, as rustc does.

use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, File, Ident, ItemMod, Lit, Meta};

use crate::source::{Result, Source};

pub(super) struct Module {
    pub(super) name: Ident,
    pub(super) semicolon: Range<usize>,
    pub(super) file: PathBuf,
    /// The folder of its own `mod` declarations, if that is not its file's.
    pub(super) folder: Option<PathBuf>,
}

/// `folder` is that of the declarations at the top of `file`, if it is not the file's own.
pub(super) fn declared(source: &Source, file: &File, folder: Option<&Path>) -> Result<Vec<Module>> {
    let folder = folder.unwrap_or(source.folder()).into();
    let mut finder = Finder { source, folder, is_inline: false, found: Vec::new() };
    finder.visit_file(file);
    finder.found.into_iter().collect()
}

struct Finder<'a> {
    source: &'a Source,
    folder: PathBuf,
    is_inline: bool,
    found: Vec<Result<Module>>,
}

impl Finder<'_> {
    /// `None` if it has no file, and may not be compiled.
    fn locate(&self, module: &ItemMod) -> Option<Result<Module>> {
        let (name, folder) = (module.ident.unraw(), &self.folder);
        let own = folder.join(name.to_string());
        let (places, folder) = match path_attribute(module) {
            Some(path) if self.is_inline => (vec![folder.join(path)], None),
            Some(path) => (vec![self.source.folder().join(path)], None),
            None => (vec![own.with_extension("rs"), own.join("mod.rs")], Some(own)),
        };
        if let Some(file) = places.iter().find(|path| path.is_file()).cloned() {
            return Some(Ok(Module {
                name,
                semicolon: module.semi.span().byte_range(),
                file,
                folder,
            }));
        }
        let message = format!("module `{name}` has no file {}", places[0].display());
        let is_conditional = module.attrs.iter().any(|attr| attr.path().is_ident("cfg"));
        (!is_conditional).then(|| Err(self.source.error_at(name.span(), &message)))
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.content.is_none() {
            return self.found.extend(self.locate(module));
        }
        let name = path_attribute(module).unwrap_or_else(|| module.ident.unraw().to_string());
        let outer = (self.folder.clone(), self.is_inline);
        (self.folder, self.is_inline) = (self.folder.join(name), true);
        visit::visit_item_mod(self, module);
        (self.folder, self.is_inline) = outer;
    }
}

fn path_attribute(module: &ItemMod) -> Option<String> {
    module.attrs.iter().find_map(|attr| match &attr.meta {
        Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
            _ => None,
        },
        _ => None,
    })
}
