//! A plain function of `capture!` as a closure.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::writer::hidden;
use crate::input::function::Function;
use crate::input::types::borrows;

pub(super) fn plain_closure(function: &Function) -> TokenStream {
    let patterns: Vec<_> = function.params.iter().map(|each| each.pat.to_token_stream()).collect();
    closure(
        function,
        &patterns,
        &function.body.stmts.iter().map(ToTokens::to_token_stream).collect(),
    )
}

/// Whether each call may lend its arguments for a lifetime of its own. A closure cannot say that
/// its result borrows from them, so then they all have one, which is inferred.
pub(super) fn is_open(function: &Function) -> bool {
    !borrows(&function.result)
}

pub(super) fn closure(
    function: &Function,
    patterns: &[TokenStream],
    statements: &TokenStream,
) -> TokenStream {
    let (types, result) = (function.params.iter().map(|param| &param.ty), &function.result);
    if is_open(function) {
        return code!(|#(#patterns: #types),*| -> #result { #statements });
    }
    let given: Vec<_> = (0..patterns.len()).map(|at| hidden("arg", at)).collect();
    code!(|#(#given),*| -> #result { #(let #patterns: #types = #given;)* { #statements } })
}
