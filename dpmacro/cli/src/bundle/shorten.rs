//! Gives the names in the runtime one or two letters, which saves a third of its bytes.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use super::shake::{Live, PUBLIC};

/// Names that the runtime declares and also uses for something of `std`'s, and words that only
/// look like variables. One that is missing here makes the bundle tests fail to compile.
const NOT_OURS: [&str; 37] = [
    "Item",
    "char",
    "clone",
    "drop",
    "end",
    "expr",
    "f32",
    "f64",
    "find",
    "finish",
    "fold",
    "get",
    "i128",
    "i16",
    "i32",
    "i64",
    "ident",
    "isize",
    "literal",
    "max",
    "min",
    "new",
    "next",
    "next_back",
    "panic",
    "size_hint",
    "start",
    "store",
    "str",
    "u128",
    "u16",
    "write",
    "write_str",
    "write_u32",
    "write_u64",
    "write_usize",
    "fmt",
];

/// Frequent names that need no import, and gain by getting one.
const PRELUDE: [&str; 13] = [
    "primitive::bool",
    "primitive::u32",
    "primitive::u64",
    "marker::Copy",
    "vec::Vec",
    "primitive::usize",
    "option::Option",
    "option::Option::Some",
    "option::Option::None",
    "string::String",
    "clone::Clone",
    "ops::FnOnce",
    "ops::FnMut",
];

const STD_MACROS: [&str; 2] = ["format", "thread_local"];

/// Names that a program can use with no `.` or path before them, once it has the item.
const COME_WITH: [(&str, &[&str]); 3] = [
    ("Solve", &["Key", "Value", "Step"]),
    ("Stats", &["states", "spilled", "bytes"]),
    ("Error", &["text"]),
];

/// `code` with its `imports` from `std`. It still answers to the names that the program `reached`.
pub(super) fn shorten(code: TokenStream, imports: &[String], reached: &Live) -> TokenStream {
    let mut census = Census { macros: STD_MACROS.map(String::from).into(), ..Census::default() };
    census.take(code.clone());
    let last = |path: &str| path.rsplit(':').next().unwrap_or(path).to_owned();
    let prelude = PRELUDE
        .into_iter()
        .chain(STD_MACROS)
        .filter(|path| census.uses.get(&last(path)).is_some_and(|&uses| uses > 7));
    let imports: BTreeMap<_, _> =
        imports.iter().map(String::as_str).chain(prelude).map(|path| (last(path), path)).collect();

    let imported = imports.keys().cloned().collect();

    let can_alias = |name: &str| name.starts_with(char::is_uppercase) && census.uses[name] > 3;
    let is_lone_builtin =
        |name: &str| PRELUDE.iter().any(|path| last(path) == name) && !imports.contains_key(name);
    let stays = |name: &str| {
        is_lone_builtin(name)
            || name.starts_with("__")
            || NOT_OURS.contains(&name)
            || PUBLIC.contains(&name)
            || COME_WITH
                .iter()
                .any(|(item, names)| census.uses.contains_key(*item) && names.contains(&name))
            || (reached.contains(name) && !can_alias(name))
            || (reached.contains(&format!(".{name}")) && name.starts_with(char::is_lowercase))
    };
    let is_worth_it = |name: &String| {
        if imports.contains_key(name) { census.uses[name] > 1 } else { census.ours.contains(name) }
    };
    let mut names: Vec<_> = census
        .uses
        .keys()
        .filter(|name| name.len() > 1 && is_worth_it(name) && !stays(name))
        .collect();
    names.sort_by_key(|&name| std::cmp::Reverse(census.uses[name]));

    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs = letters().flat_map(|a| letters().map(move |b| format!("{a}{b}")));
    let is_free = |name: &String| {
        !census.uses.contains_key(name)
            && !reached.contains(&format!("!{name}"))
            && syn::parse_str::<syn::Ident>(name).is_ok()
    };
    let short: HashMap<_, _> = names
        .iter()
        .copied()
        .cloned()
        .zip(letters().map(String::from).chain(pairs).filter(is_free))
        .collect();

    let import = |(name, path): (&String, &&str)| {
        short.get(name).map_or_else(|| (*path).to_owned(), |short| format!("{path} as {short}"))
    };
    let exports = names
        .iter()
        .filter(|name| reached.contains(**name))
        .map(|name| format!("{} as {name}", short[*name]));
    let [imports, exports] = [imports.iter().map(import).collect::<Vec<_>>(), exports.collect()]
        .map(|list| list.join(",").parse::<TokenStream>().ok());
    let code = Renamer { short, imported, reached, census: &census }.rename(code);
    quote!(use std::{#imports}; #code pub use {#exports};)
}

#[derive(Default)]
struct Census {
    uses: BTreeMap<String, usize>,
    ours: HashSet<String>,
    /// Those declared as something that a path or a method call can name.
    members: HashSet<String>,
    macros: HashSet<String>,
}

/// How an identifier stands among its neighbours.
#[allow(clippy::struct_excessive_bools)]
struct Place {
    before: String,
    ends_a_path: bool,
    starts_a_path: bool,
    is_method: bool,
    is_macro: bool,
}

impl Place {
    fn of(tokens: &[TokenTree], at: usize) -> Self {
        let text = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(group)) => {
                Group::new(group.delimiter(), TokenStream::new()).to_string()[..1].into()
            }
            other => other.map(ToString::to_string).unwrap_or_default(),
        };
        let [earlier, before, after, later] =
            [at.wrapping_sub(2), at.wrapping_sub(1), at + 1, at + 2].map(text);
        Place {
            ends_a_path: earlier == ":" && before == ":",
            starts_a_path: after == ":" && later == ":",
            is_method: before == "." && earlier != "." && (after == "(" || after == ":"),
            is_macro: before != "$"
                && ((after == "!" && later != "=") || (earlier == "macro_rules" && before == "!")),
            before: if earlier == "'" || earlier == "*" { String::new() } else { before },
        }
    }

    /// Here a name is a variable, a field or an item in scope, and nothing of `std`'s.
    fn is_bare(&self) -> bool {
        self.before == "$"
            || !(self.ends_a_path || self.starts_a_path || self.is_method || self.is_macro)
    }
}

impl Census {
    fn take(&mut self, code: TokenStream) {
        let tokens: Vec<_> = code.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let place = Place::of(&tokens, at);
            match token {
                TokenTree::Group(group) if place.before != "#" => self.take(group.stream()),
                TokenTree::Ident(ident)
                    if syn::parse2::<syn::Ident>(token.clone().into()).is_ok() =>
                {
                    let name = ident.to_string();
                    let is_item = ["fn", "struct", "enum", "trait", "type", "const", "static"]
                        .contains(&place.before.as_str());
                    if place.is_macro && place.before == "!" {
                        self.macros.insert(name.clone());
                        self.ours.insert(name.clone());
                    }
                    if is_item {
                        self.members.insert(name.clone());
                    }
                    if is_item
                        || (place.is_bare()
                            && name.len() > 2
                            && !name.starts_with(char::is_uppercase))
                    {
                        self.ours.insert(name.clone());
                    }
                    *self.uses.entry(name).or_default() += 1;
                }
                _ => {}
            }
        }
    }
}

struct Renamer<'a> {
    short: HashMap<String, String>,
    imported: HashSet<String>,
    reached: &'a Live,
    census: &'a Census,
}

impl Renamer<'_> {
    fn rename(&self, code: TokenStream) -> TokenStream {
        let tokens: Vec<_> = code.into_iter().collect();
        let renamed = |(at, token): (usize, &TokenTree)| {
            let place = Place::of(&tokens, at);
            match token {
                TokenTree::Group(group) if place.before != "#" => {
                    Group::new(group.delimiter(), self.rename(group.stream())).into_token_stream()
                }
                TokenTree::Literal(literal) => self.in_format_string(literal).into_token_stream(),
                TokenTree::Ident(ident) => self.identifier(ident, &place),
                other => other.to_token_stream(),
            }
        };
        tokens.iter().enumerate().map(renamed).collect()
    }

    fn identifier(&self, ident: &Ident, place: &Place) -> TokenStream {
        let name = ident.to_string();
        let is_in_scope = name.starts_with(char::is_uppercase) || self.imported.contains(&name);
        let is_type = is_in_scope && !(place.ends_a_path || place.is_method);
        let known = if place.is_macro { &self.census.macros } else { &self.census.members };
        let is_ours = place.is_bare() || is_type || known.contains(&name);
        // The program's macros come first in the file, and so hide those of `std`.
        let is_hidden = place.is_macro
            && !place.ends_a_path
            && place.before != "!"
            && self.reached.contains(&format!("!{name}"));
        match self.short.get(&name).filter(|_| is_ours) {
            Some(short) => Ident::new(short, ident.span()).into_token_stream(),
            None if is_hidden => quote!(std::#ident),
            None => ident.to_token_stream(),
        }
    }

    /// Renames the variables that `"{name}"` and `"{name:?}"` capture.
    fn in_format_string(&self, literal: &Literal) -> Literal {
        let rename_start = |piece: &str| {
            let (name, rest) = piece.split_at(piece.find(['}', ':']).unwrap_or(0));
            format!("{}{rest}", self.short.get(name).map_or(name, String::as_str))
        };
        let pieces: Vec<_> = literal.to_string().split('{').map(rename_start).collect();
        pieces.join("{").parse().unwrap_or_else(|_| literal.clone())
    }
}

/// An expansion, with shorter names for the locals that the macro writes.
pub(super) fn with_short_locals(tokens: TokenStream) -> TokenStream {
    const LOCALS: [&str; 10] = [
        "__caller", "__recur", "__key", "__table", "__site", "__sweep", "__text", "__front",
        "__ranges", "__hints",
    ];
    let shortened = |token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), with_short_locals(group.stream())).into()
        }
        TokenTree::Ident(name) => LOCALS
            .iter()
            .position(|local| name == local)
            .map_or(name, |at| format_ident!("__{at}"))
            .into(),
        other => other,
    };
    tokens.into_iter().map::<TokenTree, _>(shortened).collect()
}
