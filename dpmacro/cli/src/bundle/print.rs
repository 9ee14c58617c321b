//! Prints tokens: the user's as they were spaced, and ours in full lines, without the spaces
//! that rustc does not need. Judges limit a file's size, and `stringify!` shows spacing.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// Two signs that would read as one, besides those that end in `=`.
const FUSING: [&str; 10] = ["::", "..", "->", "=>", "<<", "<-", "&&", "||", "//", "/*"];

/// A line of the runtime ends with the first statement that takes it past this many bytes.
const LINE: usize = 200;

/// `source` is the text that the user's tokens were read from.
pub(super) fn print(tokens: TokenStream, source: &str) -> String {
    let mut printer = Printer { source, text: String::new(), last: Kind::Open, last_end: None };
    printer.stream(tokens, true);
    printer.text
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Literal,
    /// Punctuation that ends an operator.
    Sign,
    /// Punctuation that belongs with what follows it.
    JointSign,
    Comma,
    StatementEnd,
    Open,
    Close,
    BlockEnd,
}

struct Printer<'a> {
    source: &'a str,
    text: String,
    last: Kind,
    /// Where the last token ends in `source`, if it is from there.
    last_end: Option<usize>,
}

impl<'a> Printer<'a> {
    fn stream(&mut self, tokens: TokenStream, has_statements: bool) {
        for token in tokens {
            let kind = match &token {
                TokenTree::Group(group) => {
                    let (open, close, kind) = match group.delimiter() {
                        Delimiter::Brace => ("{", "}", Kind::BlockEnd),
                        Delimiter::Bracket => ("[", "]", Kind::Close),
                        Delimiter::Parenthesis | Delimiter::None => ("(", ")", Kind::Close),
                    };
                    self.token(open, Kind::Open, group.span_open());
                    self.stream(group.stream(), kind == Kind::BlockEnd);
                    self.token(close, kind, group.span_close());
                    continue;
                }
                TokenTree::Ident(_) => Kind::Word,
                TokenTree::Literal(_) => Kind::Literal,
                TokenTree::Punct(punct) => match (punct.as_char(), punct.spacing()) {
                    (';', _) if has_statements => Kind::StatementEnd,
                    (',' | ';', _) => Kind::Comma,
                    (_, Spacing::Joint) => Kind::JointSign,
                    (_, Spacing::Alone) => Kind::Sign,
                },
            };
            self.token(&token.to_string(), kind, token.span());
        }
    }

    fn token(&mut self, text: &str, kind: Kind, span: Span) {
        // A token of ours may borrow the span of one of the user's.
        let bytes = Some(span.byte_range()).filter(|at| self.source.get(at.clone()) == Some(text));
        let written = self.last_end.zip(bytes.as_ref());
        let gap = written.and_then(|(from, to)| self.written_gap(from, to.start));
        self.text.push_str(gap.unwrap_or_else(|| self.needed_gap(text, kind)));
        self.text.push_str(text);
        (self.last, self.last_end) = (kind, bytes.map(|bytes| bytes.end));
    }

    /// The white space between two tokens, if they were neighbours in the source.
    fn written_gap(&self, from: usize, to: usize) -> Option<&'a str> {
        let gap = self.source.get(from..to)?;
        let has_only_comments = || {
            gap.trim_start().starts_with('/')
                && gap.parse::<TokenStream>().is_ok_and(|tokens| tokens.is_empty())
        };
        let ending = &gap[gap.trim_end().len()..];
        (ending == gap || has_only_comments()).then(|| match ending.rfind('\n') {
            Some(newline) => &ending[newline..],
            None if gap.is_empty() => "",
            None => " ",
        })
    }

    fn needed_gap(&self, text: &str, kind: Kind) -> &'static str {
        let is_wordy = matches!(kind, Kind::Word | Kind::Literal) || text == "#" || text == "'";
        let would_form = |pair: &&str| self.text.ends_with(&pair[..1]) && text == &pair[1..];
        let has_room = || self.text.bytes().rev().take(LINE).any(|byte| byte == b'\n');
        match self.last {
            Kind::StatementEnd | Kind::BlockEnd if self.source.is_empty() && has_room() => "",
            Kind::StatementEnd if kind != Kind::BlockEnd => "\n",
            Kind::BlockEnd if is_wordy && text != "else" => "\n",
            Kind::Word | Kind::Literal if is_wordy => " ",
            Kind::Literal if self.text.ends_with('.') => " ",
            Kind::Sign if text == "=" || FUSING.iter().any(would_form) => " ",
            _ => "",
        }
    }
}
