//! The user's program as one text: macros expanded and modules inlined, all else as written.

use std::path::{Path, PathBuf};

use memo_dp_compiler::Target;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, ItemMod, Lit, Meta, Token, parse_quote};

use super::minify::minify;
use super::shorten::with_short_locals;
use crate::annotated::{MacroNames, ends_in, find, formatted};
use crate::source::{Edit, Result, Source};

/// The program, and the names by which it knows the `memo_dp` crate.
pub(super) fn load(path: &Path) -> Result<(Source, Vec<String>)> {
    let target = Target { runtime: Some(parse_quote!(memo_dp)), threads: false };
    let mut loader = Loader { target, crate_names: vec!["memo_dp".into()], open_files: Vec::new() };
    let source = loader.load(path, parent_of(path), &MacroNames::new())?;
    Ok((source, loader.crate_names))
}

fn parent_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

struct Loader {
    target: Target,
    crate_names: Vec<String>,
    open_files: Vec<PathBuf>,
}

impl Loader {
    /// `modules` is the folder of the file's own `mod` declarations.
    fn load(&mut self, path: &Path, modules: &Path, names: &MacroNames) -> Result<Source> {
        let mut source = Source::read(path)?;
        self.open_files.push(path.canonicalize().unwrap_or_default());
        // An expansion may hold more to expand. The first pass sees every mistake at its own place.
        loop {
            let edits = self.pass(&source, modules, names)?;
            if edits.is_empty() {
                self.open_files.pop();
                return Ok(source);
            }
            source.apply(edits);
        }
    }

    fn pass(&mut self, source: &Source, modules: &Path, names: &MacroNames) -> Result<Vec<Edit>> {
        let file = source.parse()?;
        let names = names.clone().with_those_of(&file);
        let mut expansions = Vec::new();
        for item in find(&file, &names) {
            let code = item
                .expansion(&self.target)
                .map(with_short_locals)
                .map(minify)
                .map_err(|error| source.error(&error))?;
            if !item.is_nested {
                expansions.push((item.bytes, code));
            }
        }
        self.crate_names.extend(renamed_crates(file.to_token_stream()));
        let mut pass = Pass {
            loader: self,
            source,
            names: &names,
            folder: modules.into(),
            is_inline: false,
            edits: Ok(Vec::new()),
        };
        pass.visit_file(&file);
        let mut edits = pass.edits?;
        edits
            .retain(|(bytes, _)| !expansions.iter().any(|(outer, _)| outer.contains(&bytes.start)));
        edits.extend(expansions);
        Ok(edits)
    }
}

/// Each `x` of a `crate = x` option.
fn renamed_crates(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let at = |at: usize| match &tokens[at..] {
        [TokenTree::Group(group), ..] => renamed_crates(group.stream()),
        [TokenTree::Ident(word), TokenTree::Punct(sign), rest @ ..]
            if word == "crate" && sign.as_char() == '=' =>
        {
            let path: String =
                rest.iter().map(ToString::to_string).take_while(|token| token != ",").collect();
            Some(path.trim_start_matches(':').to_owned())
                .into_iter()
                .filter(|name| !name.contains(':'))
                .collect()
        }
        _ => Vec::new(),
    };
    (0..tokens.len()).flat_map(at).collect()
}

/// Finds derives, `mod x;`, and annotations that a bundle cannot expand.
struct Pass<'a> {
    loader: &'a mut Loader,
    source: &'a Source,
    names: &'a MacroNames,
    folder: PathBuf,
    is_inline: bool,
    edits: Result<Vec<Edit>>,
}

impl Pass<'_> {
    fn add(&mut self, found: Result<Vec<Edit>>) {
        match (&mut self.edits, found) {
            (Ok(edits), Ok(found)) => edits.extend(found),
            (Ok(_), Err(error)) => self.edits = Err(error),
            (Err(_), _) => {}
        }
    }

    fn derive(&self, item: &Item, attrs: &[Attribute]) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("derive")) {
            let paths = attr.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
            let (ours, others): (Vec<_>, Vec<_>) =
                paths.into_iter().flatten().partition(|path| ends_in(path, &self.names.derive));
            if !ours.is_empty() {
                let others: Vec<_> =
                    others.iter().map(|path| &self.source.text[path.span().byte_range()]).collect();
                let rest = if others.is_empty() {
                    String::new()
                } else {
                    format!("#[derive({})]", others.join(", "))
                };
                edits.push((attr.span().byte_range(), rest));
            }
        }
        if !edits.is_empty() {
            let named = |name| attrs.iter().filter(move |attr| attr.path().is_ident(name));
            edits.extend(named("finite").map(|attr| (attr.span().byte_range(), String::new())));
            let (conditions, bytes) = (named("cfg"), item.span().byte_range());
            let code = memo_dp_compiler::derive_finite(item.to_token_stream(), &self.loader.target)
                .and_then(|code| formatted(quote!(#(#conditions)* #code)))
                .map_err(|error| self.source.error(&error))?;
            let newline = format!("\n{}", self.source.indent_at(bytes.start));
            edits.push((bytes.end..bytes.end, format!("\n{code}").replace('\n', &newline)));
        }
        Ok(edits)
    }

    fn inline(&mut self, module: &ItemMod) -> Result<Vec<Edit>> {
        let (name, folder) = (module.ident.unraw().to_string(), &self.folder);
        let places = match path_attribute(module) {
            Some(path) => {
                vec![if self.is_inline { folder } else { parent_of(&self.source.path) }.join(path)]
            }
            None => vec![folder.join(format!("{name}.rs")), folder.join(&name).join("mod.rs")],
        };
        let fail = |message: String| Err(self.source.error_at(module.ident.span(), &message));
        let Some(path) = places.iter().find(|path| path.is_file()) else {
            let is_conditional = module.attrs.iter().any(|attr| attr.path().is_ident("cfg"));
            return if is_conditional {
                Ok(Vec::new())
            } else {
                fail(format!("module `{name}` has no file {}", places[0].display()))
            };
        };
        if path.canonicalize().is_ok_and(|path| self.loader.open_files.contains(&path)) {
            return fail(format!("module `{name}` includes itself"));
        }
        let modules = if path_attribute(module).is_some() {
            parent_of(path).into()
        } else {
            folder.join(&name)
        };
        let text = self.loader.load(path, &modules, self.names)?.text;
        Ok(vec![(module.semi.span().byte_range(), format!(" {{\n{}\n}}", text.trim_end()))])
    }

    /// The first use of either macro among a macro's tokens.
    fn hidden_use(&self, tokens: TokenStream, in_attribute: bool) -> Option<Span> {
        let mut follows_hash = false;
        tokens.into_iter().find_map(|token| {
            let opens_attribute = std::mem::replace(&mut follows_hash, token.to_string() == "#");
            let is_ours = |word: &String| {
                self.names.attribute.contains(word) || self.names.derive.contains(word)
            };
            match token {
                TokenTree::Group(group) => {
                    self.hidden_use(group.stream(), in_attribute || opens_attribute)
                }
                TokenTree::Ident(word) if in_attribute && is_ours(&word.to_string()) => {
                    Some(word.span())
                }
                _ => None,
            }
        })
    }

    fn refuse_hidden_use(&mut self, found: Option<Span>, place: &str) {
        let message =
            format!("a bundle cannot expand memo-dp's macros inside {place}; write the item out");
        self.add(found.map_or(Ok(Vec::new()), |span| Err(self.source.error_at(span, &message))));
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

impl Visit<'_> for Pass<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Enum(syn::ItemEnum { attrs, .. })
            | Item::Struct(syn::ItemStruct { attrs, .. }) => {
                self.add(self.derive(item, attrs));
            }
            Item::Mod(module) if module.content.is_none() => {
                let edits = self.inline(module);
                self.add(edits);
            }
            Item::Mod(module) => {
                let inner = self.folder.join(
                    path_attribute(module).unwrap_or_else(|| module.ident.unraw().to_string()),
                );
                let outer = (
                    std::mem::replace(&mut self.folder, inner),
                    std::mem::replace(&mut self.is_inline, true),
                );
                visit::visit_item(self, item);
                (self.folder, self.is_inline) = outer;
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.refuse_hidden_use(self.hidden_use(call.tokens.clone(), false), "another macro");
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        if let (Meta::List(list), true) = (&attr.meta, attr.path().is_ident("cfg_attr")) {
            self.refuse_hidden_use(self.hidden_use(list.tokens.clone(), true), "`cfg_attr`");
        }
    }
}
