//! Edits to the user's text. A line that has to change stays above as a comment.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use proc_macro2::TokenTree;

use super::layout::WIDTH;
use super::spot::each_spot;
use crate::source::{Edit, Result, Source};

/// The lines of the user's files.
#[derive(Default)]
pub(super) struct Written(HashSet<String>);

impl Written {
    pub(super) fn add(&mut self, source: &Source) {
        self.0.extend(source.text.lines().map(str::to_owned));
    }

    /// Edits that only insert whole lines change none.
    pub(super) fn apply(&self, source: &mut Source, mut edits: Vec<Edit>) -> Result<()> {
        let (text, mut tokens) = (&source.text, Vec::new());
        each_spot(source.tokens()?, &mut |spot| match spot.token {
            TokenTree::Group(group) => {
                tokens
                    .extend([group.span_open(), group.span_close()].map(|span| span.byte_range()));
            }
            token => tokens.push(token.span().byte_range()),
        });
        tokens.sort_by_key(|token| token.end);
        edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        // By the start of their first line: where their comment goes, and the end of their last line.
        let mut changed: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
        for (bytes, _) in edits.iter().filter(|(bytes, _)| !bytes.is_empty()) {
            let Range { start, end } = lines_of(text, bytes);
            match changed.last_entry().filter(|last| last.get().1 >= start) {
                Some(mut last) => last.get_mut().1 = end,
                None => {
                    _ = changed.insert(
                        start,
                        (
                            if is_between_tokens(text, &tokens, start) {
                                start
                            } else {
                                bytes.start
                            },
                            end,
                        ),
                    );
                }
            }
        }
        let comments = changed.into_iter().filter_map(|(start, (at, end))| {
            let lines: Vec<_> = text[start..end].lines().collect();
            let comment = |line: &&str| {
                if line.chars().count() + 3 > WIDTH {
                    format!("//{}\n", line.trim_start())
                } else {
                    format!("// {line}").trim_end_matches(' ').to_owned() + "\n"
                }
            };
            lines
                .iter()
                .any(|&line| self.0.contains(line))
                .then(|| (at..at, lines.iter().map(comment).collect()))
        });
        let edits = comments.chain(edits).collect();
        source.apply(edits);
        Ok(())
    }
}

/// The whole lines that hold these bytes, without the last newline.
pub(super) fn lines_of(text: &str, bytes: &Range<usize>) -> Range<usize> {
    let start = text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[bytes.end..].find('\n').map_or(text.len(), |newline| bytes.end + newline)
}

/// Whether byte `at` is in no literal and no block comment. The `tokens` are in order.
fn is_between_tokens(text: &str, tokens: &[Range<usize>], at: usize) -> bool {
    let (before, after) = tokens.split_at(tokens.partition_point(|token| token.end <= at));
    let gap = &text[before.last().map_or(0, |token| token.end)..at];
    after.first().is_none_or(|token| token.start >= at)
        && gap.parse::<proc_macro2::TokenStream>().is_ok()
}
