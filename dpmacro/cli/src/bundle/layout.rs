//! An expansion as text. prettyplease lays it out, once all that it would spoil has been put aside.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprClosure, ReturnType, Stmt};

use super::spot::{is_name, spots};
use crate::annotated::formatted;

/// The longest line that the bundler writes.
pub(super) const WIDTH: usize = 160;

/// The macros that take expressions, and cannot see how those are spaced. They are laid out as calls.
const LIKE_CALLS: [&str; 14] = [
    "or_leave",
    "check",
    "step",
    "range_query",
    "monotone",
    "format",
    "print",
    "println",
    "eprint",
    "eprintln",
    "write",
    "writeln",
    "assert_eq",
    "assert_ne",
];

/// Wiring reads better on lines of up to this many characters than on prettyplease's, which have about 90.
const JOINED: usize = 144;

/// `code` is items or statements; `source` is the text that the user's tokens were read from. Every line but the
/// first is indented as far as `indent`, with tabs as the runtime is.
pub(super) fn lay_out(code: TokenStream, source: &str, indent: &str) -> syn::Result<String> {
    let mut aside = Aside { source, texts: Vec::new(), blocks: Vec::new() };
    let lines = aside.lines(code)?;
    let outer = indent.replace("    ", "\t").matches('\t').count();
    let restored = |line: String| {
        let mut parts = line.split("__TEXT");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |line, part| {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let number: usize = part[..part.len() - rest.len()].parse().expect("a number");
            line + &aside.texts[number] + rest.strip_prefix("!();").unwrap_or(rest)
        })
    };
    let text_of = |(depth, text): Line| {
        let line = "\t".repeat(outer + depth) + &text.replace("__BANG", "!");
        // What was put aside fits a line of its own, as it did in the source.
        let is_long = restored(line.clone()).lines().any(|line| line.chars().count() > WIDTH);
        restored(if is_long { line.replace("__TEXT", "\n__TEXT") } else { line })
    };
    Ok(lines.into_iter().map(text_of).collect::<Vec<_>>().join("\n").trim_start().into())
}

/// Its depth, and its text.
type Line = (usize, String);

/// The lines inside a function. Those of a `/** */` comment may have no indent.
fn unindented(text: &str) -> Vec<Line> {
    let line = |line: &str| {
        let text = line.trim_start();
        (((line.len() - text.len()) / 4).saturating_sub(1), text.to_owned())
    };
    let mut lines: Vec<_> =
        text.lines().skip(1).filter(|line| !line.is_empty()).map(line).collect();
    lines.pop();
    lines
}

/// A form of the code that does not depend on its layout, nor on the braces around a closure's one expression.
fn meaning(lines: &[Line]) -> Option<String> {
    struct Closures;
    impl VisitMut for Closures {
        fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
            visit_mut::visit_expr_closure_mut(self, closure);
            if let (Expr::Block(body), ReturnType::Default) = (&*closure.body, &closure.output)
                && let [Stmt::Expr(only, None)] = &body.block.stmts[..]
                && body.label.is_none()
            {
                *closure.body = only.clone();
            }
        }
    }
    let lines: Vec<_> = lines.iter().map(|line| &*line.1).collect();
    let mut file = syn::parse_file(&format!("fn f() {{\n{}\n}}", lines.join("\n"))).ok()?;
    Closures.visit_file_mut(&mut file);
    Some(prettyplease::unparse(&file))
}

/// Joins the lines of each call, list or chain that fits one. A block that was put aside counts as a word.
fn widened(lines: &[Line]) -> Vec<Line> {
    let mut out: Vec<Line> = Vec::new();
    for (mut depth, mut text) in lines.iter().cloned() {
        let fits = |depth: usize, text: &str| depth + text.len() <= JOINED;
        let is_aside =
            out.last().is_some_and(|last| last.1.starts_with("__BLOCK")) && text.starts_with('}');
        // prettyplease gives a closure braces that it may not need.
        if let [.., (at, opener), (_, only)] = &out[..]
            && let Some((closure, rest)) = opener.strip_suffix("| {").zip(text.strip_prefix('}'))
            && !only.ends_with(';')
            && fits(*at, &format!("{closure}| {only}{rest}"))
        {
            (depth, text) = (*at, format!("{closure}| {only}{rest}"));
            out.truncate(out.len() - 2);
        }
        let opener = out
            .iter()
            .rposition(|earlier| earlier.0 <= depth)
            .filter(|_| is_aside || text.starts_with([')', ']', '>']));
        if let Some(at) =
            opener.filter(|&at| out[at + 1..].iter().all(|inner| inner.0 == out[at + 1].0))
        {
            let inside = out[at + 1..].iter().map(|inner| &*inner.1).collect::<Vec<_>>().join(" ");
            // Without its comma, a tuple of one would be none.
            let is_list = out[at + 1..].iter().filter(|inner| inner.1.ends_with(',')).count() > 1
                || out[at]
                    .1
                    .trim_end_matches('(')
                    .ends_with(|c: char| c.is_alphanumeric() || "<>[".contains(c));
            let joined = format!(
                "{}{}{text}",
                out[at].1,
                if is_list { inside.trim_end_matches(',') } else { &inside }
            );
            if is_aside || fits(depth, &joined) {
                (depth, text) = (out[at].0, joined);
                out.truncate(at);
            }
        }
        let continues = |last: &mut Line| {
            text.starts_with('.')
                && last.0 <= depth
                && !text.ends_with(['(', '{', '<'])
                && fits(last.0, &format!("{}{text}", last.1))
        };
        if let Some(last) = out.pop_if(continues) {
            (depth, text) = (last.0, last.1 + &text);
        }
        out.push((depth, text));
    }
    raised(out)
}

/// Moves each method whose arguments take several lines up to its receiver, and those lines one step out.
fn raised(mut lines: Vec<Line>) -> Vec<Line> {
    let is_movable = |[before, line]: &[Line; 2]| {
        line.1.starts_with('.')
            && line.0 == before.0 + 1
            && before.0 + before.1.len() + line.1.len() <= JOINED
    };
    while let Some(at) =
        (1..lines.len()).find(|&at| lines[at - 1..].first_chunk().is_some_and(is_movable))
    {
        let (depth, text) = lines.remove(at);
        lines[at - 1].1 += &text;
        let rest = lines[at..].iter_mut().take_while(|line| line.0 >= depth);
        rest.for_each(|line| line.0 -= usize::from(text.ends_with(['(', '{'])));
    }
    lines
}

struct Aside<'a> {
    source: &'a str,
    texts: Vec<String>,
    /// The statements of each block of the wiring. They are laid out alone, so that a closure's body is one step in from its call.
    blocks: Vec<TokenStream>,
}

impl Aside<'_> {
    fn lines(&mut self, statements: TokenStream) -> syn::Result<Vec<Line>> {
        let statements = self.protected(statements);
        let text = formatted(quote!(fn statements() { #statements }))?;
        let (narrow, mut lines) = (unindented(&text), Vec::new());
        let wide = widened(&narrow);
        // Joining goes by the looks of the lines, so its result must prove to be the same code.
        let is_same = meaning(&wide).is_some_and(|wide| Some(wide) == meaning(&narrow));
        for (depth, line) in if is_same { wide } else { narrow } {
            let mut parts = line.split("__BLOCK");
            let mut open = parts.next().unwrap_or_default().to_owned();
            for (number, rest) in parts.filter_map(|part| part.split_once(';')) {
                let inner =
                    self.lines(self.blocks[number.parse::<usize>().expect("a number")].clone())?;
                match &inner[..] {
                    [(_, only)] if open.len() + only.len() + rest.len() < JOINED => {
                        open = format!("{open} {only} {rest}");
                    }
                    _ => {
                        lines.push((depth, std::mem::replace(&mut open, rest.into())));
                        lines.extend(
                            inner.into_iter().map(|(inner, text)| (depth + 1 + inner, text)),
                        );
                    }
                }
            }
            lines.push((depth, open));
        }
        Ok(lines)
    }

    fn put(&mut self, text: &str) -> Ident {
        self.texts.push(text.into());
        Ident::new(&format!("__TEXT{}", self.texts.len() - 1), Span::call_site())
    }

    /// The text between a group's brackets, if it still has the tokens that were written there.
    fn as_written(&self, group: &Group) -> Option<&str> {
        let text = self
            .source
            .get(group.span_open().byte_range().end..group.span_close().byte_range().start)?;
        let squeezed = |tokens: TokenStream| tokens.to_string().replace(' ', "");
        (squeezed(text.parse().ok()?) == squeezed(group.stream())).then_some(text)
    }

    fn protected(&mut self, tokens: TokenStream) -> TokenStream {
        let mut out: Vec<TokenTree> = Vec::new();
        for spot in spots(&Vec::from_iter(tokens)) {
            let group = match spot.token {
                TokenTree::Group(group) => group,
                // An indent would change it, or it would be taken for something that was put aside.
                TokenTree::Literal(literal)
                    if ["\n", "__"].iter().any(|part| literal.to_string().contains(part)) =>
                {
                    out.push(self.put(&literal.to_string()).into());
                    continue;
                }
                // prettyplease would write `0. ..1.` without its space.
                TokenTree::Literal(literal)
                    if literal.to_string().ends_with('.') && spot.precedes(".") =>
                {
                    out.push(self.put(&format!("{literal} ")).into());
                    continue;
                }
                other => {
                    out.push(other.clone());
                    continue;
                }
            };
            let (name, written) = (spot.earlier(2), self.as_written(group).map(str::to_owned));
            let is_call = spot.follows("!") && is_name(&name);
            let is_like_a_call = LIKE_CALLS.contains(&&*name)
                && group.delimiter() == Delimiter::Parenthesis
                && Punctuated::<Expr, syn::Token![,]>::parse_terminated
                    .parse2(group.stream())
                    .is_ok();
            if spot.earlier(3) == "macro_rules"
                && let Some(written) = written
            {
                let name = out.split_off(out.len() - 3).pop().expect("it has three tokens");
                let text = self.put(&format!("macro_rules! {name} {{{written}}}"));
                out.extend(quote!(#text!();));
            } else if !is_call && is_wiring_block(group) {
                let name = Ident::new(&format!("__BLOCK{}", self.blocks.len()), Span::call_site());
                self.blocks.push(group.stream());
                out.extend(quote!({ #name; }));
            } else if is_call && is_like_a_call {
                out.truncate(out.len() - 2);
                out.push(Ident::new(&format!("{name}__BANG"), Span::call_site()).into());
                out.push(Group::new(group.delimiter(), self.protected(group.stream())).into());
            } else {
                let inside = match written.filter(|written| is_call && !written.is_empty()) {
                    Some(written) => TokenTree::from(self.put(&written)).into(),
                    None => self.protected(group.stream()),
                };
                out.push(Group::new(group.delimiter(), inside).into());
            }
        }
        out.into_iter().collect()
    }
}

/// Whether it is a block that the user did not write, and has several statements.
fn is_wiring_block(group: &Group) -> bool {
    let statements = syn::Block::parse_within.parse2(group.stream()).unwrap_or_default();
    group.delimiter() == Delimiter::Brace
        && group.span().byte_range().is_empty()
        && statements.len() > 1
}
