//! The back end of `capture!`: `let` statements.
//!
//! The tables come first, so that a range means the locals before the macro. Then each function is
//! bound after those that it calls, and last the handles, which no body can see.

pub(crate) mod fallback;
mod memoized;
mod plain;

use proc_macro2::TokenStream;
use syn::Expr;

use super::lints::allowances;
use super::writer::Writer;
use crate::analysis::cells::Suspect;
use crate::input::Input;

/// `cycles` has every function once, callees first. `writers` has one for each table.
pub(crate) fn write(
    input: &Input,
    (cycles, suspects): (&[Vec<usize>], &[Suspect<Expr>]),
    writers: &[Writer<'_>],
) -> TokenStream {
    let allowances = writers.first().and_then(|writer| allowances(writer.target));
    let statics = input.functions.iter().flat_map(|function| &function.statics.moved);
    let statics = statics.map(|item| code!(#allowances #item));
    let checks = writers.first().and_then(|writer| writer.local_checks(suspects));
    let tables = writers.iter().map(Writer::bound_table);
    let functions = cycles.iter().map(|cycle| {
        let on_cycle = writers.iter().filter(|each| cycle.contains(&each.recurrence.entry().index));
        let memoized = on_cycle.map(Writer::bound_functions);
        let plain = cycle.iter().map(|&at| &input.functions[at]).filter(|each| !each.is_annotated);
        let plain = plain::write(&plain.collect::<Vec<_>>(), cycle.len() > 1);
        code!(#(#memoized)* #plain)
    });
    let handles = match &writers.iter().flat_map(Writer::bound_handles).collect::<Vec<_>>()[..] {
        [] => TokenStream::new(),
        [(name, handle)] => code!(let #name = #handle;),
        several => {
            let (names, handles): (Vec<_>, Vec<_>) = several.iter().cloned().unzip();
            code!(let (#(#names),*) = (#(#handles),*);)
        }
    };
    code!(#(#statics)* #(#tables)* #(#functions)* #checks #handles)
}
