//! Finds `include!`, `include_str!` and `include_bytes!`, inside other macros too.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{File, LitStr, Token};

use super::presence::{Presence, presence_at};
use crate::bundle::spot::{Spot, defined_macros, spots};
use crate::source::{Result, Source};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Code,
    Text,
    Bytes,
}

pub(super) struct Include {
    pub(super) kind: Kind,
    pub(super) span: Span,
    pub(super) bytes: Range<usize>,
    /// With the `;` after it, if it has one.
    pub(super) statement: Range<usize>,
    pub(super) presence: Presence,
    input: TokenStream,
}

/// `presence` is that of the whole file.
pub(super) fn find(source: &Source, file: &File, presence: Presence) -> Result<Vec<Include>> {
    let tokens = source.tokens()?;
    let own_macros = &defined_macros(tokens.clone());
    let mut found = search(tokens, own_macros);
    for include in &mut found {
        include.presence = presence.min(presence_at(file, include.bytes.start));
    }
    Ok(found)
}

fn search(tokens: TokenStream, own_macros: &HashSet<String>) -> Vec<Include> {
    let at_spot = |spot: Spot<'_>| match spot.token {
        TokenTree::Group(group) => search(group.stream(), own_macros),
        _ => include_at(spot, own_macros).into_iter().collect(),
    };
    spots(&Vec::from_iter(tokens)).flat_map(at_spot).collect()
}

fn include_at(spot: Spot<'_>, own_macros: &HashSet<String>) -> Option<Include> {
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
    let is_another = prefix.is_none() && (spot.follows(": :") || own_macros.contains(&name));
    if is_another || !spot.precedes("!") {
        return None;
    }
    let prefix_len = prefix.map_or(0, |prefix| prefix.split(' ').count());
    let bytes = spot.start_with(prefix_len)..input.span().byte_range().end;
    let semicolon = rest.first().filter(|next| next.to_string() == ";");
    Some(Include {
        kind,
        span: spot.token.span(),
        statement: bytes.start..semicolon.map_or(bytes.end, |end| end.span().byte_range().end),
        bytes,
        presence: Presence::Certain,
        input: input.stream(),
    })
}

impl Include {
    pub(super) fn file(&self, source: &Source) -> Result<PathBuf> {
        let literal = |input: ParseStream<'_>| {
            Ok((input.parse::<LitStr>()?, input.parse::<Option<Token![,]>>()?).0)
        };
        let unknown = "a bundle cannot tell which file this is; write its path as one string";
        let name =
            literal.parse2(self.input.clone()).map_err(|_| source.error_at(self.span, unknown))?;
        let path = source.folder().join(name.value());
        if !path.is_file() {
            let message = format!("there is no file {} to include", path.display());
            return Err(source.error_at(self.span, &message));
        }
        Ok(path)
    }
}

/// A string literal of these `escaped` characters, on as many lines as it takes.
pub(super) fn literal(prefix: &str, escaped: impl Iterator<Item = String>) -> String {
    const LINE: usize = 100;
    let mut lines = vec![String::new()];
    for next in escaped {
        match lines.last_mut().filter(|line| line.len() < LINE) {
            Some(line) => line.push_str(&next),
            // White space after a broken line would be skipped.
            None => lines.push(next.replace(' ', "\\x20")),
        }
    }
    let gap = if lines[0].len() > LINE / 4 { "\n" } else { "" };
    format!("{gap}{prefix}\"{}\"{gap}", lines.join("\\\n"))
}
