//! Stage 1: the attribute's options and the item under it, parsed into an [`Input`].

pub(crate) mod function;
pub(crate) mod options;
mod precedence;
pub(crate) mod types;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, Ident, ImplItem, Item, ItemFn, ItemImpl, ItemMod, Meta, Result, Type};

use self::function::Function;
use self::options::Options;
use crate::tokens::refuse;

pub(crate) struct Input {
    pub(crate) container: Container,
    /// In a group, each function of the container in order, annotated or not.
    pub(crate) functions: Vec<Function>,
}

pub(crate) enum Container {
    /// A lone function. Whether it stands in an `impl` cannot be seen.
    None,
    Module(ItemMod),
    Impl(Box<ItemImpl>),
}

impl Input {
    pub(crate) fn parse(options: TokenStream, item: TokenStream) -> Result<Self> {
        let [options, item] = [options, item].map(precedence::made_visible);
        let container = match syn::parse2(item)? {
            Item::Fn(item) => {
                if let Some(again) = item.attrs.iter().find(|attr| is_memo_dp(attr)) {
                    refuse!(again, "`#[memo_dp]` is given twice; put all options in one");
                }
                let function = Function::new(item, Some(syn::parse2(options)?))?;
                return Ok(Input { container: Container::None, functions: vec![function] });
            }
            Item::Mod(module) if module.content.is_some() => Container::Module(module),
            Item::Impl(block) => Container::Impl(Box::new(block)),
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
        let functions =
            container.functions().into_iter().map(member).collect::<Result<Vec<_>>>()?;
        if let (Some(name), false) =
            (container.name(), functions.iter().any(Function::is_annotated))
        {
            refuse!(
                name,
                "nothing in `{name}` is memoized; put `#[memo_dp]` on its recursive functions too"
            );
        }
        Ok(Input { container, functions })
    }
}

impl Container {
    /// The module's name, or the last identifier of the implementing type.
    pub(crate) fn name(&self) -> Option<&Ident> {
        match self {
            Container::None => None,
            Container::Module(module) => Some(&module.ident),
            Container::Impl(block) => match types::bare_type(&block.self_ty) {
                Type::Path(ty) => ty.path.segments.last().map(|segment| &segment.ident),
                _ => None,
            },
        }
    }

    pub(crate) fn is_trait_impl(&self) -> bool {
        matches!(self, Container::Impl(block) if block.trait_.is_some())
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

fn is_memo_dp(attr: &Attribute) -> bool {
    attr.path().segments.last().is_some_and(|segment| segment.ident == "memo_dp")
}

/// Takes `#[memo_dp]` off a function of a group, and returns its options.
pub(crate) fn take_attribute(item: &mut ItemFn) -> Option<TokenStream> {
    let at = item.attrs.iter().position(is_memo_dp)?;
    Some(match item.attrs.remove(at).meta {
        Meta::Path(_) => TokenStream::new(),
        Meta::List(list) => list.tokens,
        Meta::NameValue(pair) => pair.value.into_token_stream(),
    })
}

fn member(mut item: ItemFn) -> Result<Function> {
    let options = take_attribute(&mut item).map(syn::parse2::<Options>).transpose()?;
    Function::new(item, options)
}
