//! Finds `include!`, `include_str!` and `include_bytes!`, inside other macros too.

use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{File, ImplItem, Item, ItemMacro, LitStr, Stmt, Token};

use crate::bundle::conditions::{Author, leading_attributes};
use crate::bundle::spot::{Spot, spots};
use crate::source::Source;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Code,
    Text,
    Bytes,
}

pub(super) struct Include {
    pub(super) kind: Kind,
    /// Or why there is none.
    pub(super) file: Result<PathBuf, String>,
    pub(super) span: Span,
    pub(super) bytes: Range<usize>,
    /// With the `;` after it, if it has one.
    pub(super) statement: Range<usize>,
    /// Whether the judge is sure to compile it.
    pub(super) is_certain: bool,
}

/// Leaves out those that no judge compiles, such as a test's sample input.
pub(super) fn find(source: &Source, file: &File) -> Vec<Include> {
    let mut finder =
        Finder { source, absent: Vec::new(), doubtful: Vec::new(), own_macros: Vec::new() };
    finder.visit_file(file);
    finder.search(file.to_token_stream())
}

struct Finder<'a> {
    source: &'a Source,
    /// What the judge does not compile, and what it may not.
    absent: Vec<Range<usize>>,
    doubtful: Vec<Range<usize>>,
    own_macros: Vec<String>,
}

impl Finder<'_> {
    fn note(&mut self, node: &impl ToTokens) {
        match Author::Program.compiles(&leading_attributes(node)) {
            Some(true) => {}
            Some(false) => self.absent.push(node.span().byte_range()),
            None => self.doubtful.push(node.span().byte_range()),
        }
    }

    fn search(&self, tokens: TokenStream) -> Vec<Include> {
        let at_spot = |spot: Spot<'_>| match spot.token {
            TokenTree::Group(group) => self.search(group.stream()),
            _ => self.include_at(spot).into_iter().collect(),
        };
        spots(&Vec::from_iter(tokens)).flat_map(at_spot).collect()
    }

    fn include_at(&self, spot: Spot<'_>) -> Option<Include> {
        let name = spot.token.to_string();
        let kind = match name.as_str() {
            "include" => Kind::Code,
            "include_str" => Kind::Text,
            "include_bytes" => Kind::Bytes,
            _ => return None,
        };
        let [_, TokenTree::Group(input), rest @ ..] = spot.after else { return None };
        let prefixes = [": : std : :", ": : core : :", "std : :", "core : :"];
        let prefix = prefixes.into_iter().find(|prefix| spot.follows(prefix));
        let is_another =
            prefix.is_none() && (spot.follows(": :") || self.own_macros.contains(&name));
        if is_another || !spot.precedes("!") {
            return None;
        }
        let prefix_len = prefix.map_or(0, |prefix| prefix.split(' ').count());
        let first = spot.before.get(spot.before.len() - prefix_len).unwrap_or(spot.token);
        let bytes = first.span().byte_range().start..input.span().byte_range().end;
        let lies_in = |places: &[Range<usize>]| places.iter().any(|at| at.contains(&bytes.start));
        let semicolon = rest.first().filter(|next| next.to_string() == ";");
        (!lies_in(&self.absent)).then(|| Include {
            kind,
            file: self.file_named(input.stream()),
            span: spot.token.span(),
            statement: bytes.start..semicolon.map_or(bytes.end, |end| end.span().byte_range().end),
            is_certain: !lies_in(&self.doubtful),
            bytes: bytes.clone(),
        })
    }

    fn file_named(&self, input: TokenStream) -> Result<PathBuf, String> {
        let literal = |input: ParseStream<'_>| {
            Ok((input.parse::<LitStr>()?, input.parse::<Option<Token![,]>>()?).0)
        };
        let Ok(name) = literal.parse2(input) else {
            return Err(
                "a bundle cannot tell which file this is; write its path as one string".into()
            );
        };
        let path = self.source.folder().join(name.value());
        if path.is_file() {
            Ok(path)
        } else {
            Err(format!("there is no file {} to include", path.display()))
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item(&mut self, item: &Item) {
        if let Item::Macro(ItemMacro { ident: Some(name), .. }) = item {
            self.own_macros.push(name.to_string());
            self.doubtful.push(item.span().byte_range());
        }
        self.note(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.note(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        self.note(stmt);
        visit::visit_stmt(self, stmt);
    }
}
