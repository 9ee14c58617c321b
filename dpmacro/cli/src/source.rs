//! A file's text, its places, and edits to it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};

/// An error is a whole line for standard error.
pub(crate) type Result<T> = std::result::Result<T, String>;

pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// Replaces these bytes of a text.
pub(crate) type Edit = (Range<usize>, String);

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)
            .map_err(|error| format!("error: cannot read {}: {error}", path.display()))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let line =
                text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count()
                    + 1;
            return Err(format!(
                "{}:{line}:1: error: this line is not UTF-8; save the file as UTF-8",
                path.display()
            ));
        }
        // As rustc does, in string literals too.
        let mut text = text.replace("\r\n", "\n");
        // A `#!` line becomes a comment, since it is allowed only at the very top.
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.insert_str(0, "// ");
        }
        Ok(Source { path: path.into(), text })
    }

    pub(crate) fn tokens(&self) -> Result<TokenStream> {
        let unbalanced = "this does not parse; look for an unmatched bracket, quote or comment";
        self.text
            .parse()
            .map_err(|error: proc_macro2::LexError| self.error_at(error.span(), unbalanced))
    }

    pub(crate) fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| self.error(&error))
    }

    pub(crate) fn error(&self, error: &syn::Error) -> String {
        self.error_at(error.span(), &error.to_string())
    }

    pub(crate) fn error_at(&self, span: Span, message: &str) -> String {
        self.message_at(span, "error", message)
    }

    pub(crate) fn message_at(&self, span: Span, level: &str, message: &str) -> String {
        // An error at the end of the input has no token to stand on.
        let is_at_end = span.byte_range() == (0..0) && message.contains("end of input");
        let (line, column) = match self.text.lines().enumerate().last() {
            Some((last, text)) if is_at_end => (last + 1, text.chars().count()),
            _ => (span.start().line, span.start().column),
        };
        format!("{}:{line}:{}: {level}: {message}", self.path.display(), column + 1)
    }

    /// What the paths in this file start from.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The white space that starts the line of byte `at`.
    pub(crate) fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Edits must not overlap. Insertions at one place keep their order.
    pub(crate) fn apply(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, text) in edits.into_iter().rev() {
            self.text.replace_range(range, &text);
        }
    }
}
