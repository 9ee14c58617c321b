//! The attribute's back end: the items that take the place of those that were written.

mod container;
pub(crate) mod fallback;
mod function;
mod handle;
mod namesakes;

use std::mem::take;

use proc_macro2::TokenStream;
use syn::ItemFn;

use self::container::refill;
use super::lints::{allowances, keep_items_alive, never_dead};
use super::writer::Writer;
use crate::input::Input;
use crate::input::items::{Container, Items};
use crate::target::Target;

/// `writers` has one for each annotated function.
pub(crate) fn write(
    input: &Input,
    items: &Items,
    target: &Target,
    writers: &[Writer<'_>],
) -> TokenStream {
    let (allowances, mut statics) = (allowances(target), TokenStream::new());
    let function = |(index, item): (usize, &ItemFn)| {
        let own = writers.iter().find(|each| each.recurrence.entry().index == index);
        let is_member = writers.iter().any(|each| each.recurrence.place_of(index).is_some());
        let function = &input.functions[index];
        if is_member && !own.is_some_and(Writer::holds_own_statics) {
            let conditions: Vec<_> =
                item.attrs.iter().filter(|attr| attr.path().is_ident("cfg")).collect();
            statics.extend(
                function.statics.moved.iter().map(|item| code!(#(#conditions)* #allowances #item)),
            );
        }
        let written = match own {
            Some(writer) => {
                let (function, handle) = (writer.function(item), writer.handle(item));
                let guard = writer.free_function_guard();
                code!(#function #handle #guard)
            }
            // A plain member's body is compiled inside the annotated ones, which no longer call it.
            None if is_member => {
                let mut block = Box::new(function.body.clone());
                keep_items_alive(&mut block);
                let item = never_dead(&ItemFn { block, ..item.clone() });
                code!(#allowances #item)
            }
            None => code!(#item),
        };
        // An `impl` cannot hold a `static`.
        let beside = (!matches!(items.container, Container::Impl(_))).then(|| take(&mut statics));
        code!(#written #beside)
    };
    let functions: Vec<_> = items.functions.iter().enumerate().map(function).collect();
    let written = refill(&items.container, target, functions.into_iter());
    code!(#written #statics)
}
