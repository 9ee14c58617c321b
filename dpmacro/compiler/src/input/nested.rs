//! A function that is nested in an annotated one and calls it back, as a plain member of its group.
//!
//! The nested item stays where it is. Its copy is compiled outside the body, so it brings along the
//! body's items that it needs.

use quote::{ToTokens, quote};
use syn::{Ident, Item, ItemFn, Stmt, parse_quote};

use super::Input;
use super::function::Function;
use super::types::has_impl_trait;
use crate::tokens::{imported, variables};

impl Input {
    /// With each such function that can be copied faithfully; `None` if there is none.
    pub(crate) fn with_nested_functions(&self) -> Option<Input> {
        let mut nested = Vec::new();
        for (parent, function) in
            self.functions.iter().enumerate().filter(|(_, each)| each.is_annotated)
        {
            let copies = items_of(function).filter_map(|item| match item {
                Item::Fn(item) => copy(function, item),
                _ => None,
            });
            nested.extend(copies.map(|copy| Function { parent: Some(parent), ..copy }));
        }
        let mut input = (!nested.is_empty()).then(|| self.clone())?;
        for copy in &nested {
            for stmt in &mut input.functions[copy.parent?].body.stmts {
                if let Stmt::Item(Item::Fn(item)) = stmt
                    && item.sig.ident == copy.ident
                {
                    item.attrs.insert(0, parse_quote!(#[allow(dead_code)]));
                }
            }
        }
        input.functions.extend(nested);
        Some(input)
    }
}

fn items_of(function: &Function) -> impl Iterator<Item = &Item> {
    function
        .body
        .stmts
        .iter()
        .filter_map(|stmt| if let Stmt::Item(item) = stmt { Some(item) } else { None })
}

fn copy(parent: &Function, item: &ItemFn) -> Option<Function> {
    let needed = needed_items(parent, item)?;
    let calls_back = |tokens: proc_macro2::TokenStream| tokens.to_string().contains(&parent.name());
    let mut copy =
        Function::new(item, None).ok().filter(|_| calls_back(quote!(#item #(#needed)*)))?;
    let is_inert = |attr: &syn::Attribute| {
        ["allow", "doc", "inline"].iter().any(|known| attr.path().is_ident(known))
    };
    let is_generic = |each: &Function| {
        let mut types = each.params.iter().map(|param| &param.ty).chain([&each.result]);
        !each.generic_names().is_empty() || types.any(has_impl_trait)
    };
    let declared: Vec<_> = items_of(parent).flat_map(declared_names).collect();
    let outside =
        [&copy, parent].map(|each| each.params.iter().map(|param| param.pat.to_token_stream()));
    let (inputs, output) = (&item.sig.inputs, &item.sig.output);
    let outside =
        variables(outside.into_iter().flatten().chain([quote!(#inputs #output)]).collect());
    let words = variables(parent.body.to_token_stream());
    let definitions = words.windows(2).filter(|pair| pair[0] == "fn" && pair[1] == item.sig.ident);
    let is_faithful = item.attrs.iter().all(is_inert)
        && !(is_generic(&copy) || is_generic(parent) || copy.is_unsafe)
        && !outside.iter().any(|word| declared.contains(word))
        && definitions.count() == 1
        && copy.name() != parent.name();
    if !needed.is_empty() {
        let body = &copy.body;
        copy.body = parse_quote!({ #(#[allow(dead_code, unused_imports)] #needed)* #body });
    }
    is_faithful.then_some(copy)
}

/// The body's imports, constants and functions that `item` leads to. `None` if it may lead to
/// something that has no faithful copy, such as a type or a `static`.
fn needed_items<'a>(parent: &'a Function, item: &ItemFn) -> Option<Vec<&'a Item>> {
    let (mut needed, mut words) = (Vec::<&Item>::new(), variables(item.block.to_token_stream()));
    let is_needed = |other: &Item, words: &[Ident]| {
        matches!(other, Item::Use(_))
            || declared_names(other).iter().any(|name| words.contains(name))
    };
    while let Some(next) = items_of(parent).find(|other| {
        is_needed(other, &words) && !needed.iter().any(|known| std::ptr::eq(*known, *other))
    }) {
        let is_glob =
            matches!(next, Item::Use(_)) && next.to_token_stream().to_string().contains('*');
        matches!(next, Item::Use(_) | Item::Const(_) | Item::Fn(_) if !is_glob).then_some(())?;
        words.extend(variables(next.to_token_stream()));
        needed.push(next);
    }
    // A macro may declare an item under a name that it is given.
    let calls = parent.body.stmts.iter().filter(|stmt| matches!(stmt, Stmt::Macro(_)));
    let given = variables(calls.map(ToTokens::to_token_stream).collect());
    let is_declared = |pair: &[Ident]| {
        ["static", "const", "fn", "struct", "enum"].iter().any(|word| pair[0] == word)
            && words.contains(&pair[1])
    };
    let has_traits = items_of(parent).any(|other| matches!(other, Item::Trait(_)));
    (!has_traits && !given.windows(2).any(is_declared)).then_some(needed)
}

/// At least the names that `item` declares.
fn declared_names(item: &Item) -> Vec<Ident> {
    let name = match item {
        Item::Fn(item) => &item.sig.ident,
        Item::Const(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Mod(item) => &item.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        Item::Use(item) => return imported(&item.tree),
        Item::Impl(_) => return Vec::new(),
        other => return variables(other.to_token_stream()),
    };
    vec![name.clone()]
}
