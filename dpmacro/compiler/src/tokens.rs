//! Small questions about tokens and syntax that every stage asks.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Expr, Ident, Lit};

/// The standard macros that take expressions, and bind nothing.
pub(crate) const TAKE_EXPRESSIONS: [&str; 20] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

pub(crate) const MARKERS: [&str; 2] = ["range_query", "monotone"];

/// The methods that change what a cell, a lock or an atomic holds.
pub(crate) const EDITS: [&str; 7] =
    ["borrow_mut", "set", "replace", "lock", "write", "store", "fetch_add"];

/// An identifier's text, in which `r#x` and `x` are one name.
pub(crate) fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// A format string that shows `text` as it is.
pub(crate) fn as_format_string(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// Whether it is written as a type, a trait or a variant is.
pub(crate) fn is_camel_case(ident: &Ident) -> bool {
    let name = name_of(ident);
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Looks through parentheses, and through the invisible groups around `macro_rules!` arguments.
pub(crate) fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Group(inner) => bare(&inner.expr),
        other => other,
    }
}

pub(crate) fn bare_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(inner) => bare_mut(&mut inner.expr),
        Expr::Group(inner) => bare_mut(&mut inner.expr),
        other => other,
    }
}

/// What a chain of methods, fields and indices starts from.
pub(crate) fn head(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::MethodCall(call) => head(&call.receiver),
        Expr::Field(field) => head(&field.base),
        Expr::Index(lookup) => head(&lookup.expr),
        Expr::Reference(borrow) => head(&borrow.expr),
        Expr::Try(checked) => head(&checked.expr),
        other => other,
    }
}

/// The `v` of `v`, `&v` or `&*v`.
pub(crate) fn pointee(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Reference(borrow) => pointee(&borrow.expr),
        Expr::Unary(deref) if matches!(deref.op, syn::UnOp::Deref(_)) => pointee(&deref.expr),
        other => other,
    }
}

/// The identifier that `expr` consists of.
pub(crate) fn lone_ident(expr: &Expr) -> Option<&Ident> {
    match bare(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

pub(crate) fn is_zero(expr: &Expr) -> bool {
    matches!(bare(expr), Expr::Lit(literal) if matches!(&literal.lit, Lit::Int(int) if int.base10_digits() == "0"))
}

pub(crate) fn is_punct(token: Option<&TokenTree>, chars: &str) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if chars.contains(punct.as_char()))
}

/// Whether the token at `at` follows a `.` or a `::`, and so is no variable.
pub(crate) fn is_member(tokens: &[TokenTree], at: usize) -> bool {
    let before = |back| tokens.get(at.checked_sub(back)?);
    (is_punct(before(1), ".") && !is_punct(before(2), "."))
        || (is_punct(before(1), ":") && is_punct(before(2), ":"))
}

/// Every identifier in `tokens` that could name a variable or a free function.
pub(crate) fn variables(tokens: TokenStream) -> Vec<Ident> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let in_token = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(ident) if !is_member(&tokens, at) => vec![ident.clone()],
        TokenTree::Group(group) => variables(group.stream()),
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(in_token).collect()
}

/// Every identifier in `tokens`.
pub(crate) fn words_in(tokens: TokenStream) -> Vec<Ident> {
    let in_token = |token| match token {
        TokenTree::Ident(ident) => vec![ident],
        TokenTree::Group(group) => words_in(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(in_token).collect()
}

/// `tokens` as if a macro had written them, which keeps lints away. They must bind and read no variable.
pub(crate) fn unlinted(tokens: TokenStream) -> TokenStream {
    let respan = |mut token: TokenTree| {
        let span = Span::mixed_site().located_at(token.span());
        match &token {
            // Its span says which crate it is.
            TokenTree::Ident(word) if word == "$crate" => return token,
            TokenTree::Group(group) => {
                token = Group::new(group.delimiter(), unlinted(group.stream())).into();
            }
            _ => {}
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(respan).collect()
}

/// Whether one of `words` is among the [`variables`] of `tokens`.
pub(crate) fn has_word(tokens: &impl ToTokens, words: &[&str]) -> bool {
    variables(tokens.to_token_stream()).iter().any(|found| words.iter().any(|word| found == word))
}

pub(crate) fn has_glob(tokens: &impl ToTokens) -> bool {
    tokens.to_token_stream().to_string().contains(":: *")
}

/// The text of `tokens`, with each variable that `new_name` knows under that name.
pub(crate) fn renamed(tokens: TokenStream, new_name: &impl Fn(&Ident) -> Option<String>) -> String {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let text = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(ident) if !is_member(&tokens, at) => {
            new_name(ident).unwrap_or_else(|| name_of(ident))
        }
        TokenTree::Group(group) => format!("({})", renamed(group.stream(), new_name)),
        other => other.to_string(),
    };
    tokens.iter().enumerate().map(text).collect::<Vec<_>>().join(" ")
}

/// The names that a `use` binds, but for globs.
pub(crate) fn imported(tree: &syn::UseTree) -> Vec<Ident> {
    match tree {
        syn::UseTree::Path(path) => imported(&path.tree),
        syn::UseTree::Name(name) if name.ident != "self" => vec![name.ident.clone()],
        syn::UseTree::Rename(rename) => vec![rename.rename.clone()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
        _ => Vec::new(),
    }
}

/// Whether `body` has a word that may hand work to another thread.
pub(crate) fn may_use_threads(body: &syn::Block) -> bool {
    let text = body.to_token_stream().to_string();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .any(|word| word.starts_with("par_") || ["into_par_iter", "rayon", "spawn"].contains(&word))
}

/// Source text for a message, spaced roughly as people write it, and cut short if it is long.
pub(crate) fn snippet(tokens: &impl ToTokens) -> String {
    const LONGEST: usize = 48;
    let mut text = tokens.to_token_stream().to_string().replace('\n', " ");
    for (spaced, tight) in [
        (" . ", "."),
        (" :: ", "::"),
        (" ,", ","),
        (" [", "["),
        (" ..= ", "..="),
        (" .. ", ".."),
        (" ..]", "..]"),
    ] {
        text = text.replace(spaced, tight);
    }
    // A call's parenthesis follows a name; one that follows an operator keeps its space.
    let calls = text.match_indices(" (").map(|(at, _)| at);
    for at in calls
        .filter(|&at| text[..at].ends_with(char::is_alphanumeric))
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        text.remove(at);
    }
    if let Some(rest) = text.strip_prefix("& ") {
        text = format!("&{rest}");
    }
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}

/// `a`, `b` and `c`, each in backticks.
pub(crate) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// Returns a [`syn::Error`] on the given tokens.
macro_rules! refuse {
    ($tokens:expr, $($message:tt)*) => {
        return Err(syn::Error::new_spanned($tokens, format!($($message)*)))
    };
}

pub(crate) use refuse;

pub(crate) fn expression(tokens: TokenStream) -> Expr {
    syn::parse2(tokens.clone()).unwrap_or(Expr::Verbatim(tokens))
}

/// At least the names that `item` declares.
pub(crate) fn declared_names(item: &syn::Item) -> Vec<Ident> {
    let name = match item {
        syn::Item::Fn(item) => &item.sig.ident,
        syn::Item::Const(item) => &item.ident,
        syn::Item::Static(item) => &item.ident,
        syn::Item::Struct(item) => &item.ident,
        syn::Item::Enum(item) => &item.ident,
        syn::Item::Type(item) => &item.ident,
        syn::Item::Mod(item) => &item.ident,
        syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        syn::Item::Use(item) => return imported(&item.tree),
        syn::Item::Impl(_) => return Vec::new(),
        other => return variables(other.to_token_stream()),
    };
    vec![name.clone()]
}

/// The names that `tokens` could read, those that a format string captures among them.
pub(crate) fn names_in(tokens: TokenStream) -> Vec<Ident> {
    [words_in(tokens.clone()), formatted_names(tokens)].concat()
}

/// The names that a format string among `tokens` could capture.
pub(crate) fn formatted_names(tokens: TokenStream) -> Vec<Ident> {
    let in_token = |token| match token {
        TokenTree::Group(group) => formatted_names(group.stream()),
        TokenTree::Literal(literal) => {
            let text = literal.to_string();
            let holes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            let words =
                holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let names =
                words.filter(|&word| word == "self" || syn::parse_str::<Ident>(word).is_ok());
            names.map(|name| Ident::new(name, literal.span())).collect()
        }
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(in_token).collect()
}

/// Each of the [`variables`] of `tokens`, with the fields that are taken of it.
pub(crate) fn field_uses(tokens: TokenStream) -> Vec<(Ident, Vec<syn::Member>)> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let field = |dot: usize| {
        let is_called = matches!(tokens.get(dot + 2), Some(TokenTree::Group(args)) if args.delimiter() == Delimiter::Parenthesis)
            || is_punct(tokens.get(dot + 2), ":");
        let name = tokens.get(dot + 1).filter(|_| is_punct(tokens.get(dot), ".") && !is_called)?;
        syn::parse2(name.clone().into()).ok()
    };
    let in_token = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(ident) if !is_member(&tokens, at) => {
            vec![(ident.clone(), (at + 1..).step_by(2).map_while(field).collect())]
        }
        TokenTree::Group(group) => field_uses(group.stream()),
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(in_token).collect()
}
