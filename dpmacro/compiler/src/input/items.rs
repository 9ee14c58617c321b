//! The attribute's front end: a `fn` item, or a `mod` or an `impl` of them.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Ident, ImplItem, Item, ItemFn, ItemImpl, ItemMod, Result, Stmt, Type};

use super::attribute::{is_memo_dp, take_options};
use super::function::Function;
use super::{Home, Input, precedence, types};
use crate::tokens::{has_word, refuse};

/// The items as they were written, for the expansion to take their places.
pub(crate) struct Items {
    pub(crate) container: Container,
    /// Without `#[memo_dp]`; one for each of [`Input::functions`].
    pub(crate) functions: Vec<ItemFn>,
}

pub(crate) enum Container {
    /// A lone function. Whether it stands in an `impl` cannot be seen.
    None,
    Module(ItemMod),
    Impl(Box<ItemImpl>),
}

pub(crate) fn parse(options: TokenStream, item: TokenStream) -> Result<(Input, Items)> {
    let [options, item] = [options, item].map(precedence::made_visible);
    if is_closure(&item) {
        refuse!(
            item,
            "a closure cannot call itself; write it as a `fn` inside `memo_dp::capture! {{ .. }}`, where it still reads the locals"
        );
    }
    let (container, home) = match syn::parse2(item)? {
        Item::Fn(item) => return lone_function(options, item),
        Item::Mod(module) if module.content.is_some() => (Container::Module(module), Home::Free),
        Item::Impl(block) => (Container::Impl(Box::new(block)), Home::Associated),
        other => refuse!(
            other,
            "`#[memo_dp]` goes on a function with a body, or on an inline `mod` or an `impl` whose functions call each other"
        ),
    };
    if !options.is_empty() {
        refuse!(
            options,
            "a `mod` or an `impl` takes a bare `#[memo_dp]`; put the options on its functions"
        );
    }
    let (mut items, owner) = (container.functions(), container.name().cloned());
    let member = |item: &mut ItemFn| {
        let options = take_options(&mut item.attrs, is_memo_dp).map(syn::parse2).transpose()?;
        Function::new(item, options)
    };
    let functions = items.iter_mut().map(member).collect::<Result<Vec<_>>>()?;
    if let Some(name) = owner.as_ref().filter(|_| !functions.iter().any(|each| each.is_annotated)) {
        if container.has_annotated_methods() {
            refuse!(
                name,
                "a `mod` groups only its free functions, and no group spans two `impl`s; move each method's body to a free function here that takes the receiver as a parameter, and put `#[memo_dp]` on those"
            );
        }
        refuse!(
            name,
            "nothing in `{name}` is memoized; put `#[memo_dp]` on its recursive functions too"
        );
    }
    let mut handles = functions.iter().filter_map(|function| function.options.handle.as_ref());
    if let Some(handle) = handles.next().filter(|_| container.is_trait_impl()) {
        refuse!(
            handle,
            "a trait impl cannot gain the function `{handle}`; move the recursion to an inherent method"
        );
    }
    let input = Input {
        has_container: true,
        owner,
        implemented: container.implemented(),
        ..Input::new(functions, Some(home))
    };
    Ok((input, Items { container, functions: items }))
}

/// `|..| ..`, or a `let` of one.
fn is_closure(item: &TokenStream) -> bool {
    let value = match syn::parse2(quote!(#item)).or_else(|_| syn::parse2(quote!(#item;))) {
        Ok(Stmt::Local(local)) => local.init.map(|init| *init.expr),
        Ok(Stmt::Expr(value, _)) => Some(value),
        _ => None,
    };
    matches!(value, Some(Expr::Closure(_)))
}

fn lone_function(options: TokenStream, item: ItemFn) -> Result<(Input, Items)> {
    if let Some(again) = item.attrs.iter().find(|attr| is_memo_dp(attr.path())) {
        refuse!(again, "`#[memo_dp]` is given twice; put all options in one");
    }
    let functions = vec![Function::new(&item, Some(syn::parse2(options)?))?];
    let has_self = has_word(&item.sig, &["self", "Self"]);
    let input = Input::new(functions, has_self.then_some(Home::Associated));
    Ok((input, Items { container: Container::None, functions: vec![item] }))
}

impl Container {
    /// The module's name, or the last identifier of the implementing type.
    fn name(&self) -> Option<&Ident> {
        match self {
            Container::None => None,
            Container::Module(module) => Some(&module.ident),
            Container::Impl(block) => match types::bare_type(&block.self_ty) {
                Type::Path(ty) => ty.path.segments.last().map(|segment| &segment.ident),
                _ => None,
            },
        }
    }

    fn has_annotated_methods(&self) -> bool {
        let Container::Module(module) = self else { return false };
        let blocks =
            module.content.iter().flat_map(|(_, items)| items).filter_map(|item| match item {
                Item::Impl(block) => Some(Container::Impl(Box::new(block.clone()))),
                _ => None,
            });
        let mut methods = blocks.flat_map(|block| block.functions());
        methods.any(|method| method.attrs.iter().any(|attr| is_memo_dp(attr.path())))
    }

    fn implemented(&self) -> Option<syn::Path> {
        let Container::Impl(block) = self else { return None };
        block.trait_.as_ref().map(|(path, ..)| path.clone())
    }

    pub(crate) fn is_trait_impl(&self) -> bool {
        self.implemented().is_some()
    }

    pub(crate) fn functions(&self) -> Vec<ItemFn> {
        match self {
            Container::None => Vec::new(),
            Container::Module(module) => (module.content.iter().flat_map(|(_, items)| items))
                .filter_map(
                    |item| if let Item::Fn(item) = item { Some(item.clone()) } else { None },
                )
                .collect(),
            Container::Impl(block) => (block.items.iter())
                .filter_map(
                    |item| if let ImplItem::Fn(item) = item { Some(item.clone()) } else { None },
                )
                .map(|item| ItemFn {
                    attrs: item.attrs,
                    vis: item.vis,
                    modifiers: item.modifiers,
                    sig: item.sig,
                    block: Box::new(item.block),
                })
                .collect(),
        }
    }
}
