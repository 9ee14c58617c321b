//! Keeps the runtime's items and methods that a program can reach, going by their names.
//!
//! Two things with one name are kept together, which costs bytes but never breaks a build.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{Ident, ImplItem, Item, ItemImpl, TraitItem, Type};

/// What a program may import from the crate's root, besides the attribute.
pub(super) const PUBLIC: [&str; 5] = ["Error", "Finite", "Stats", "clear", "step"];

/// Its impl is long, and a program that has a key of this type names it.
const OPTIONAL_TYPE: &str = "char";

/// Names in use. A method's has a `.` before it, and that of a macro which the program defines a `!`.
pub(super) type Live = HashSet<String>;

/// The names by which `program` reaches into the runtime.
pub(super) fn reached_by(program: TokenStream) -> Live {
    let mut live = Live::new();
    note(program, true, &mut live);
    live
}

/// What `reached` leads to, and its names.
pub(super) fn shake(items: &[Item], reached: &Live) -> (Vec<Item>, Live) {
    let mut live = reached.clone();
    let declared = items.iter().filter(|item| !matches!(item, Item::Use(_))).flat_map(names_of);
    let ours: HashSet<_> = declared.chain([OPTIONAL_TYPE.into()]).collect();
    loop {
        let kept: Vec<_> =
            items.iter().filter_map(|item| trimmed(item, reached, &live, &ours)).collect();
        let before = live.len();
        for item in &kept {
            note(item.to_token_stream(), false, &mut live);
        }
        if live.len() == before {
            return (kept, live);
        }
    }
}

/// Adds the names in `tokens`. A program reaches most items only through the runtime's path.
fn note(tokens: TokenStream, is_program: bool, live: &mut Live) {
    let mut recent = [String::new(), String::new(), String::new()];
    for token in tokens {
        let text = match token {
            TokenTree::Group(group) => {
                // Attributes mention nothing that runs.
                if recent[2] != "#" {
                    note(group.stream(), is_program, live);
                }
                String::new()
            }
            TokenTree::Ident(ident) => {
                let (name, [parent, first, second]) = (ident.to_string(), &recent);
                let (is_field, is_in_path) =
                    (second == "." && first != ".", first == ":" && second == ":");
                if is_program && first == "macro_rules" {
                    live.insert(format!("!{name}"));
                }
                if is_field || is_in_path {
                    live.insert(format!(".{name}"));
                }
                let is_reached = PUBLIC.contains(&name.as_str())
                    || (is_in_path && (parent == "__dp" || parent == "__private"));
                let counts =
                    if name == OPTIONAL_TYPE { is_program } else { is_reached || !is_program };
                if !is_field && second != "fn" && counts {
                    live.insert(name.clone());
                }
                name
            }
            TokenTree::Literal(text) if !is_program => {
                // A format string can capture a constant.
                live.extend(
                    text.to_string()
                        .split('{')
                        .filter_map(|rest| Some(rest.split_once('}')?.0.into())),
                );
                String::new()
            }
            other => other.to_string(),
        };
        recent.rotate_left(1);
        recent[2] = text;
    }
}

/// A derive implements the methods whose names start with `__`, whether or not they are called.
fn is_needed(method: &Ident, live: &Live) -> bool {
    method.to_string().starts_with("__") || live.contains(&format!(".{method}"))
}

/// A macro's definition, without the methods in it that nothing calls.
fn without_idle_methods(tokens: TokenStream, live: &Live) -> TokenStream {
    let (mut kept, mut tokens) = (Vec::<TokenTree>::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        match (token, tokens.peek()) {
            (TokenTree::Ident(word), Some(TokenTree::Ident(name)))
                if word == "fn" && !is_needed(name, live) =>
            {
                tokens.find(|token| matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace));
                let is_prefix = |token: &mut TokenTree| {
                    ["pub", "#"].contains(&token.to_string().as_str())
                        || token.to_string().starts_with('[')
                };
                while kept.pop_if(is_prefix).is_some() {}
            }
            (TokenTree::Group(group), _) => kept.push(
                Group::new(group.delimiter(), without_idle_methods(group.stream(), live)).into(),
            ),
            (other, _) => kept.push(other),
        }
    }
    kept.into_iter().collect()
}

/// A `#[macro_export]` macro's name, and the one that the crate re-exports it under.
pub(super) fn exported_name(item: &Item) -> Option<(Ident, Ident)> {
    let Item::Macro(item) = item else { return None };
    let name = item
        .ident
        .clone()
        .filter(|_| item.attrs.iter().any(|attr| attr.path().is_ident("macro_export")))?;
    Some((name.clone(), format_ident!("{}", name.to_string().trim_start_matches('_'))))
}

/// The names any of which keeps `item`.
pub(super) fn names_of(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
            return vec![
                exported_name(item)
                    .map_or_else(|| name.to_string(), |(_, public)| public.to_string()),
            ];
        }
        Item::Macro(call) => {
            let words: Vec<_> =
                call.mac.tokens.clone().into_iter().map(|token| token.to_string()).collect();
            // Any other macro in the runtime writes impls, and first names what they are for.
            if !call.mac.path.is_ident("thread_local") {
                return words[..1].to_vec();
            }
            return words
                .windows(2)
                .filter(|pair| pair[0] == "static")
                .map(|pair| pair[1].clone())
                .collect();
        }
        Item::Use(import) => {
            return import
                .tree
                .to_token_stream()
                .into_iter()
                .last()
                .iter()
                .map(ToString::to_string)
                .collect();
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}

/// The last names of the trait and the type that `block` is for.
fn subjects(block: &ItemImpl) -> [Option<String>; 2] {
    let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
    let ty = if let Type::Path(ty) = &*block.self_ty { last(&ty.path) } else { None };
    [block.trait_.as_ref().and_then(|(path, _)| last(path)), ty]
}

/// `item` without the methods that nothing calls, or `None` if nothing needs it.
fn trimmed(item: &Item, reached: &Live, live: &Live, ours: &HashSet<String>) -> Option<Item> {
    let is_called = |sig: &syn::Signature| is_needed(&sig.ident, live);
    let Item::Impl(block) = item else {
        let mut item =
            names_of(item).iter().any(|name| live.contains(name)).then(|| item.clone())?;
        if let Item::Trait(declared) = &mut item {
            declared.items.retain(
                |member| !matches!(member, TraitItem::Fn(method) if !is_called(&method.sig)),
            );
        }
        if let (None, Item::Macro(definition)) = (exported_name(&item), &mut item) {
            definition.mac.tokens = without_idle_methods(definition.mac.tokens.clone(), live);
        }
        return Some(item);
    };
    let [implemented, ty] = subjects(block);
    if [&implemented, &ty]
        .into_iter()
        .flatten()
        .any(|name| ours.contains(name) && !live.contains(name))
    {
        return None;
    }
    let mut block = block.clone();
    // `std` calls the methods of its own traits.
    if implemented.as_ref().is_none_or(|name| ours.contains(name)) {
        block
            .items
            .retain(|member| !matches!(member, ImplItem::Fn(method) if !is_called(&method.sig)));
    }
    // Only the program stands outside the runtime's module.
    for member in &mut block.items {
        if let ImplItem::Fn(method) = member
            && !reached.contains(&format!(".{}", method.sig.ident))
        {
            method.vis = syn::Visibility::Inherited;
        }
    }
    (implemented.is_some() || !block.items.is_empty()).then_some(Item::Impl(block))
}
