//! What is emitted beside an error: the user's items as written, so that their callers still
//! resolve, editors keep completing, and one mistake gives one error.

use proc_macro2::TokenStream;
use syn::{Error, Ident, Item, ItemFn};

use super::container::refill;
use crate::input::attribute::{is_memo_dp, take_options};
use crate::input::items::Container;
use crate::input::options::Options;
use crate::target::Target;
use crate::tokens::variables;

pub(crate) fn write(error: &Error, options: TokenStream, item: &TokenStream) -> TokenStream {
    let error = error.to_compile_error();
    let container = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            take_options(&mut function.attrs, is_memo_dp);
            let handle = stub(&function, options, &error);
            let error = handle.is_none().then_some(&error);
            return code!(#error #function #handle);
        }
        Ok(Item::Mod(mut module)) => {
            module
                .content
                .iter_mut()
                .flat_map(|(_, items)| items)
                .for_each(|item| without_attributes(item, &error));
            Container::Module(module)
        }
        Ok(Item::Impl(block)) => Container::Impl(Box::new(block)),
        _ => {
            return closure_name(item)
                .map_or_else(|| code!(#error #item), |name| code!(let #name = #error;));
        }
    };
    let items = as_written(&container, &error);
    code!(#error #items)
}

/// The `name` of `let name = ..`, whose value could not call it.
fn closure_name(item: &TokenStream) -> Option<Ident> {
    match &variables(item.clone())[..] {
        [word, other, name, ..] if word == "let" && other == "mut" => Some(name.clone()),
        [word, name, ..] if word == "let" => Some(name.clone()),
        _ => None,
    }
}

/// An `impl` in a module that failed may have the same mistake.
fn without_attributes(item: &mut Item, error: &TokenStream) {
    if let Item::Impl(block) = item {
        take_options(&mut block.attrs, is_memo_dp);
        *item = Item::Verbatim(as_written(&Container::Impl(Box::new(block.clone())), error));
    }
}

fn as_written(container: &Container, error: &TokenStream) -> TokenStream {
    let functions = container.functions().into_iter().map(|mut function| {
        let options =
            take_options(&mut function.attrs, is_memo_dp).filter(|_| !container.is_trait_impl());
        let handle = options.and_then(|options| stub(&function, options, error));
        code!(#function #handle)
    });
    refill(container, &Target::Library, functions)
}

/// The handle, if `options` ask for one. Its type holds the error, so rustc lets any use of it pass.
fn stub(function: &ItemFn, options: TokenStream, error: &TokenStream) -> Option<TokenStream> {
    let name = Options::handle_among(options).filter(|name| *name != function.sig.ident)?;
    let (vis, generics, inputs) = (&function.vis, &function.sig.generics, &function.sig.inputs);
    let bounds = &generics.where_clause;
    Some(code!(#vis fn #name #generics (#inputs) -> [(); #error] #bounds { loop {} }))
}
