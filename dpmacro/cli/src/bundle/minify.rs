//! Prints code in few bytes, as judges limit a file's size.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Some judges' editors struggle with very long lines.
const LINE: usize = 1000;

pub(super) fn minify(tokens: TokenStream) -> String {
    let mut printer =
        Printer { text: String::new(), line_start: 0, ends_operator: false, ends_literal: false };
    printer.print(tokens);
    printer.text
}

struct Printer {
    text: String,
    line_start: usize,
    /// Whether the last token was punctuation that the next must not join.
    ends_operator: bool,
    ends_literal: bool,
}

impl Printer {
    fn print(&mut self, tokens: TokenStream) {
        for token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Parenthesis => ["(", ")"],
                        Delimiter::Bracket => ["[", "]"],
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::None => ["", ""],
                    };
                    self.write(open);
                    self.print(group.stream());
                    self.write(close);
                    if close == "}" && self.text.len() - self.line_start > LINE {
                        self.text.push('\n');
                        self.line_start = self.text.len();
                    }
                }
                other => self.write(&other.to_string()),
            }
            self.ends_literal = matches!(token, TokenTree::Literal(_));
            self.ends_operator =
                matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Alone);
        }
    }

    /// Adds a space only where two tokens would otherwise read as one.
    fn write(&mut self, token: &str) {
        const FUSING: [&str; 23] = [
            "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "..", "+=", "-=", "*=", "/=", "%=",
            "^=", "&=", "|=", "<<", "<-", "//", "/*", ".=", "*/",
        ];
        if let (Some(last), Some(next)) = (self.text.chars().next_back(), token.chars().next()) {
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            // A word would be read as a literal's suffix, and a dot as part of `1.`.
            let joins_literal = self.ends_literal && (is_word(next) || next == last);
            let joins_word =
                joins_literal || (is_word(last) && (is_word(next) || "\"'#".contains(next)));
            if joins_word
                || (self.ends_operator && FUSING.contains(&format!("{last}{next}").as_str()))
            {
                self.text.push(' ');
            }
        }
        self.text.push_str(token);
        (self.ends_operator, self.ends_literal) = (false, false);
    }
}
