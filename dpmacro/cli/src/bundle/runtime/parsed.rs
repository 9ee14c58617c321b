//! A file of the runtime as a bundle holds it: its items without their comments, and its imports apart.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

use super::files::{FILES, File};
use crate::bundle::spot::{Spot, defined_macros, each_spot};
use crate::source::{Edit, Source};

pub(super) struct Parsed {
    pub(super) file: &'static File,
    /// What an expansion or another file may name.
    pub(super) names: Vec<String>,
    /// What it names of other files.
    pub(super) needs: Vec<String>,
    /// From `std`: a module's path, and a name in it.
    pub(super) imports: BTreeSet<(String, String)>,
    pub(super) text: String,
}

/// The runtime's files, by their places in [`FILES`]. Each is parsed when first needed, as a program needs few.
pub(super) struct Catalogue {
    /// The macros that the program defines, which the runtime would else see in place of std's.
    shadowed: HashSet<String>,
    /// With each, the words that may be the names of its items.
    files: Vec<(Vec<&'static str>, OnceCell<Parsed>)>,
}

impl Catalogue {
    pub(super) fn of(shadowed: HashSet<String>) -> Self {
        const KEYWORDS: [&str; 8] =
            ["macro_rules!", "const", "enum", "fn", "struct", "trait", "type", "static"];
        let names = |file: &File| {
            let words = || file.text.split([' ', '(']);
            let pairs = words()
                .zip(words().skip(1))
                .filter(|(before, _)| KEYWORDS.iter().any(|word| before.ends_with(word)));
            let names = pairs.filter_map(|(_, name)| name.split(['<', ':', ';']).next());
            names.map(|name| name.trim_start_matches("__")).collect()
        };
        Catalogue {
            shadowed,
            files: FILES.iter().map(|file| (names(file), OnceCell::new())).collect(),
        }
    }

    pub(super) fn parsed(&self, at: usize) -> &Parsed {
        self.files[at].1.get_or_init(|| parse(&FILES[at], &self.shadowed))
    }

    pub(super) fn declares_any(&self, at: usize, names: &HashSet<String>) -> bool {
        self.files[at].0.iter().any(|&name| names.contains(name))
            && self.parsed(at).names.iter().any(|name| names.contains(name))
    }
}

fn parse(file: &'static File, shadowed: &HashSet<String>) -> Parsed {
    // All the files become one module, where these would only take bytes.
    let text = file.text.replace("pub(crate) ", "pub ").replace("pub(super) ", "pub ");
    let mut source = Source { path: file.name.into(), text };
    let (tree, tokens) =
        source.parse().ok().zip(source.tokens().ok()).expect("the runtime is compiled as a crate");
    let mut parsed = Parsed {
        file,
        names: Vec::new(),
        needs: Vec::new(),
        imports: BTreeSet::new(),
        text: String::new(),
    };
    let mut edits = Attributes(Vec::new());
    tree.attrs.iter().for_each(|attr| edits.0.push(removal(attr.span().byte_range())));
    for item in &tree.items {
        match item {
            Item::Use(import) => parsed.import(&import.tree, ""),
            // The tests of a shared file.
            Item::Mod(_) => {}
            _ => {
                edits.visit_item(item);
                edits.0.extend(parsed.declare(item));
                continue;
            }
        }
        edits.0.push(removal(item.span().byte_range()));
    }
    let (mut edits, defined) = (edits.0, defined_macros(tokens.clone()));
    each_spot(tokens, &mut |spot: Spot<'_>| {
        let (name, start) = (spot.token.to_string(), spot.start_with(0));
        let is_call = spot.precedes("!") && !spot.follows(": :") && !defined.contains(&name);
        if is_call && name == "each_tuple" {
            parsed.needs.push(name);
        } else if is_call
            && name != "by_keys"
            && shadowed.contains(&name)
            && !edits.iter().any(|edit| edit.0.contains(&start))
        {
            edits.push((start..start, "::std::".into()));
        }
    });
    source.apply(edits);
    let lines = source
        .text
        .lines()
        .filter(|line| !(line.trim_start().starts_with("//") || line.trim() == REMOVED));
    let text = lines.map(with_tabs).collect::<Vec<_>>().join("\n").replace(REMOVED, "");
    Parsed { text: text.trim().replace("$crate::__private::", "$crate::__dp::"), ..parsed }
}

/// The files of `core/` are indented with spaces, which would be a fifth of their bytes.
fn with_tabs(line: &str) -> String {
    let text = line.trim_start_matches("    ");
    "\t".repeat((line.len() - text.len()) / 4) + text
}

/// Stands for what is left out, so that its line can go too.
const REMOVED: &str = "\0";

fn removal(bytes: Range<usize>) -> Edit {
    (bytes, REMOVED.into())
}

impl Parsed {
    fn import(&mut self, tree: &UseTree, module: &str) {
        match tree {
            UseTree::Path(path) => self.import(&path.tree, &format!("{module}{}::", path.ident)),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(tree, module)),
            leaf if module.starts_with("std::") => {
                _ = self.imports.insert((module.into(), leaf.to_token_stream().to_string()));
            }
            leaf => self.needs.push(leaf.to_token_stream().to_string()),
        }
    }

    /// A macro `__name` for expansions to call gets the path `name`.
    fn declare(&mut self, item: &Item) -> Option<Edit> {
        let name = match item {
            Item::Macro(item) if item.ident.is_some() => item.ident.as_ref()?,
            Item::Const(item) => &item.ident,
            Item::Enum(item) => &item.ident,
            Item::Fn(item) => &item.sig.ident,
            Item::Struct(item) => &item.ident,
            Item::Trait(item) => &item.ident,
            Item::Type(item) => &item.ident,
            Item::Macro(item) if item.mac.path.is_ident("thread_local") => {
                each_spot(item.mac.tokens.clone(), &mut |spot| {
                    self.names.extend(spot.follows("static").then(|| spot.token.to_string()));
                });
                return None;
            }
            _ => return None,
        };
        let (name, end) = (name.to_string(), item.span().byte_range().end);
        let path = name.strip_prefix("__");
        self.names.push(path.unwrap_or(&name).into());
        path.map(|path| (end..end, format!("\npub(crate) use {name} as {path};")))
    }
}

/// Removes those that only speak to people, and those that Rust 1.75 lacks.
struct Attributes(Vec<Edit>);

impl Visit<'_> for Attributes {
    fn visit_attribute(&mut self, attr: &Attribute) {
        let first = &attr.path().segments[0].ident;
        if ["doc", "allow", "diagnostic", "macro_export", "non_exhaustive"]
            .iter()
            .any(|name| first == name)
        {
            self.0.push(removal(attr.span().byte_range()));
        }
        visit::visit_attribute(self, attr);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        item.attrs.iter().for_each(|attr| self.visit_attribute(attr));
        each_spot(item.mac.tokens.clone(), &mut |spot| {
            if spot.follows("#") && spot.token.to_string().starts_with("[diagnostic") {
                self.0.push(removal(spot.start_with(1)..spot.token.span().byte_range().end));
            }
        });
    }
}
