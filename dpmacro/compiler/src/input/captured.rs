//! The front end of `capture!`: `fn` items that stand for closures.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Item, ItemFn, Result, ReturnType, Safety, Visibility};

use super::attribute::{is_memo_dp, take_options};
use super::function::Function;
use super::options::Options;
use super::types::has_impl_trait;
use super::{Home, Input, precedence};
use crate::tokens::{name_of, refuse, variables};

/// Attributes that mean the same on a closure, or nothing.
const HARMLESS: [&str; 7] = ["allow", "expect", "doc", "inline", "cold", "must_use", "rustfmt"];

pub(crate) fn parse(tokens: TokenStream) -> Result<Input> {
    let all = |input: ParseStream<'_>| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| function(input))).collect()
    };
    let functions: Vec<Function> = all.parse2(precedence::made_visible(tokens))?;
    let handles = functions.iter().filter_map(|function| function.options.handle.as_ref());
    let names: Vec<_> = functions.iter().map(|function| &function.ident).chain(handles).collect();
    for (at, name) in names.iter().enumerate() {
        if names[..at].iter().any(|earlier| name_of(earlier) == name_of(name)) {
            refuse!(name, "`capture!` binds `{name}` twice; rename one");
        }
    }
    let words = variables(functions.iter().map(|each| each.body.to_token_stream()).collect());
    let mut ignored = functions.iter().flat_map(|function| &function.options.ignored_locals);
    if let Some(name) = ignored.find(|name| !words.contains(name)) {
        refuse!(name, "no body here reads a local `{name}`; take it out of `ignore`");
    }
    Ok(Input::new(functions, Some(Home::Block)))
}

fn function(input: ParseStream<'_>) -> Result<Function> {
    let only_functions = "`capture!` takes only functions; move anything else above it";
    if input.peek(syn::Token![let]) {
        return Err(input.error(only_functions));
    }
    let mut item = match input.parse()? {
        Item::Fn(item) => item,
        other => refuse!(other, "{only_functions}"),
    };
    let mut options = take_options(&mut item.attrs, is_memo_dp).map(syn::parse2).transpose()?;
    options.iter_mut().try_for_each(|options| settle_options(options, &item))?;
    check_form(&item)?;
    let function = Function::new(&item, options)?;
    function.unfit.clone().map_or(Ok(function), Err)
}

fn settle_options(options: &mut Options, item: &ItemFn) -> Result<()> {
    if let Some(word) = &options.keep {
        refuse!(
            word,
            "in `capture!` the table is kept as long as the function's name; remove `keep`"
        );
    }
    let params: Vec<_> = (item.sig.inputs.iter())
        .filter_map(
            |input| if let syn::FnArg::Typed(typed) = input { Some(&typed.pat) } else { None },
        )
        .flat_map(|pat| variables(pat.to_token_stream()))
        .collect();
    (options.ignore, options.ignored_locals) =
        options.ignore.drain(..).partition(|name| params.contains(name));
    for (names, option) in [(&options.context, "context"), (&options.ignore, "ignore")] {
        if let Some(name) = names.first() {
            refuse!(
                name,
                "in `capture!` every parameter is a key; remove `{option}` and the parameter, and let the body read the local `{name}`"
            );
        }
    }
    Ok(())
}

/// Refuses what a closure cannot have.
fn check_form(ItemFn { attrs, vis, sig, .. }: &ItemFn) -> Result<()> {
    let name = &sig.ident;
    if let Some(again) = attrs.iter().find(|attr| is_memo_dp(attr.path())) {
        refuse!(again, "`#[memo_dp]` is given twice; put all options in one");
    }
    let is_harmless = |attr: &&syn::Attribute| {
        HARMLESS.iter().any(|known| attr.path().segments[0].ident == known)
    };
    if let Some(attr) = attrs.iter().find(|attr| !is_harmless(attr)) {
        refuse!(
            attr,
            "`{name}` becomes a closure, which cannot have this attribute; remove it, or put it on the block around `capture!`"
        );
    }
    if !matches!(vis, Visibility::Inherited) {
        refuse!(vis, "`{name}` becomes a local, which has no visibility; remove `pub`");
    }
    if !matches!(sig.safety, Safety::Default) || sig.abi.is_some() {
        refuse!(name, "`{name}` becomes a closure; write it as a plain `fn`");
    }
    if let Some(receiver) = sig.receiver() {
        refuse!(
            receiver,
            "in `capture!` the body reads the `self` around it; remove this parameter"
        );
    }
    let not_generic = format!("`{name}` becomes a closure, which cannot be generic");
    if !sig.generics.params.is_empty() {
        refuse!(
            &sig.generics,
            "{not_generic}; remove these, and use the enclosing function's types and elided lifetimes"
        );
    }
    let params = sig.inputs.iter().filter_map(|input| match input {
        syn::FnArg::Typed(typed) => Some(&typed.ty),
        syn::FnArg::Receiver(_) => None,
    });
    let result = if let ReturnType::Type(_, ty) = &sig.output { Some(ty) } else { None };
    if let Some(ty) = params.chain(result).find(|ty| has_impl_trait(ty)) {
        refuse!(ty, "{not_generic}; write the type out in place of `impl`");
    }
    Ok(())
}

/// The name after each `fn`, among tokens that may not parse.
pub(crate) fn function_names(tokens: TokenStream) -> Vec<Ident> {
    let name = |pair: &[TokenTree]| match pair {
        [TokenTree::Ident(word), TokenTree::Ident(name)] if word == "fn" => Some(name.clone()),
        _ => None,
    };
    Vec::from_iter(tokens).windows(2).filter_map(name).collect()
}
