//! A function that is nested in an annotated one and calls it back, as a plain member of its group.
//!
//! The nested item stays where it is. Its copy is compiled outside the body, so it brings along the
//! body's imports, constants and functions. A type or a `static` has no faithful copy.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, Item, ItemFn, Stmt, parse_quote_spanned};

use super::Input;
use super::function::Function;
use super::types::has_impl_trait;
use crate::tokens::{
    TAKE_EXPRESSIONS, declared_names, has_glob, has_word, is_punct, name_of, unlinted, variables,
};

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
    let (copied, others): (Vec<_>, Vec<_>) = items_of(parent)
        .partition(|each| matches!(each, Item::Use(_) | Item::Const(_) | Item::Fn(_)));
    let brought = quote!(#(#copied)*);
    let text = brought.to_string();
    // As text, since a format string may name one. An unknown macro may name or declare any.
    let others_names = others.iter().copied().flat_map(declared_names).map(|name| name_of(&name));
    let statements = parent.body.stmts.iter().filter(|stmt| matches!(stmt, Stmt::Macro(_)));
    let needs_others = others_names.clone().any(|name| text.contains(&name))
        || others.iter().any(|each| matches!(each, Item::Trait(_)))
        || others_names.count() > 0 && calls_unknown_macro(brought.clone())
        || calls_unknown_macro(quote!(#(#statements)*));

    let mut copy = Function::new(item, None).ok()?;
    let is_inert = |attr: &syn::Attribute| {
        ["allow", "doc", "inline"].iter().any(|known| attr.path().is_ident(known))
    };
    let is_generic = |each: &Function| {
        let mut types = each.params.iter().map(|param| &param.ty).chain([&each.result]);
        // A `dyn` result may be a lazy iterator, whose calls come after the solve.
        !each.generic_names().is_empty()
            || types.any(has_impl_trait)
            || has_word(&each.result, &["dyn"])
    };
    let declared: Vec<_> = items_of(parent).flat_map(declared_names).collect();
    let (parents, inputs, output) =
        (parent.params.iter().map(|param| &param.pat), &item.sig.inputs, &item.sig.output);
    let outside = variables(quote!(#(#parents)* #inputs #output));
    let words = variables(parent.body.to_token_stream());
    let definitions = words.windows(2).filter(|pair| pair[0] == "fn" && pair[1] == item.sig.ident);
    // Through a trait object, a method of the parent's name is not known to be the parent.
    let may_erase_self = parent.has_receiver() && has_word(inputs, &["dyn"]);
    let is_faithful = item.attrs.iter().all(is_inert)
        && !may_erase_self
        && parent.statics.stuck.is_none()
        && !(needs_others || is_generic(&copy) || is_generic(parent) || copy.is_unsafe)
        && !(has_glob(&brought) || outside.iter().any(|word| declared.contains(word)))
        && definitions.count() == 1
        && copy.name() != parent.name();
    let body = &copy.body;
    let quiet = |item: &&Item| match item {
        Item::Use(_) => unlinted(item.to_token_stream()),
        _ => item.to_token_stream(),
    };
    let (copied, statements) = (copied.iter().map(quiet), &body.stmts);
    copy.body = parse_quote_spanned!(Span::mixed_site()=> { #(#copied)* { #(#statements)* } });
    // A call of its own may have other ranges.
    (is_faithful && parent.options.strict.is_none() && text.contains(&parent.name()))
        .then_some(copy)
}

fn calls_unknown_macro(tokens: TokenStream) -> bool {
    let tokens = Vec::from_iter(tokens);
    let is_call = |three: &[TokenTree]| {
        matches!(three, [TokenTree::Ident(name), sign, TokenTree::Group(_)]
        if is_punct(Some(sign), "!") && syn::parse2::<Ident>(name.to_token_stream()).is_ok() && !TAKE_EXPRESSIONS.contains(&&*name_of(name)))
    };
    tokens.windows(3).any(is_call)
        || tokens.iter().any(
            |token| matches!(token, TokenTree::Group(group) if calls_unknown_macro(group.stream())),
        )
}
