//! The attribute's back end: the items that take the place of those that were written.

mod container;
pub(crate) mod fallback;
mod function;
mod handle;

use proc_macro2::TokenStream;
use syn::ItemFn;

use self::container::refill;
use super::writer::Writer;
use crate::input::items::Items;

/// `writers` has one for each annotated function.
pub(crate) fn write(items: &Items, writers: &[Writer<'_>]) -> TokenStream {
    let function = |(index, item): (usize, &ItemFn)| {
        if let Some(writer) = writers.iter().find(|each| each.recurrence.entry().index == index) {
            let (function, handle) = (writer.function(item), writer.handle(item));
            let guard = writer.free_function_guard();
            return code!(#function #handle #guard);
        }
        // A plain member's body is compiled inside the annotated ones, which no longer call it.
        let is_bypassed = writers.iter().any(|each| each.recurrence.place_of(index).is_some());
        let unused = is_bypassed.then(|| code!(#[allow(dead_code)]));
        code!(#unused #item)
    };
    refill(&items.container, items.functions.iter().enumerate().map(function))
}
