//! What is emitted beside an error: the user's items as written, so that their callers still
//! resolve, editors keep completing, and one mistake gives one error.

use proc_macro2::TokenStream;
use syn::{Error, Item, ItemFn};

use super::container::refill;
use crate::input::attribute::{is_memo_dp, take_options};
use crate::input::items::Container;
use crate::input::options::Options;

pub(crate) fn write(error: &Error, options: TokenStream, item: &TokenStream) -> TokenStream {
    let error = error.to_compile_error();
    let container = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            take_options(&mut function.attrs, is_memo_dp);
            let handle = stub(&function, options, &error);
            let error = handle.is_none().then_some(&error);
            return code!(#error #function #handle);
        }
        Ok(Item::Mod(module)) => Container::Module(module),
        Ok(Item::Impl(block)) => Container::Impl(Box::new(block)),
        _ => return code!(#error #item),
    };
    let functions = container.functions().into_iter().map(|mut function| {
        let options =
            take_options(&mut function.attrs, is_memo_dp).filter(|_| !container.is_trait_impl());
        let handle = options.and_then(|options| stub(&function, options, &error));
        code!(#function #handle)
    });
    let items = refill(&container, functions);
    code!(#error #items)
}

/// The handle, if `options` ask for one. Its type holds the error, so rustc lets any use of it pass.
fn stub(function: &ItemFn, options: TokenStream, error: &TokenStream) -> Option<TokenStream> {
    let name = Options::handle_among(options).filter(|name| *name != function.sig.ident)?;
    let (vis, generics, inputs) = (&function.vis, &function.sig.generics, &function.sig.inputs);
    let bounds = &generics.where_clause;
    Some(
        code!(#[allow(unused)] #vis fn #name #generics (#inputs) -> [(); #error] #bounds { loop {} }),
    )
}
