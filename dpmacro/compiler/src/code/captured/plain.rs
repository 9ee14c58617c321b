//! The functions of `capture!` without the attribute, as closures that remember nothing.
//!
//! Their bodies stay as they are. Annotated functions on their cycle have copies of their own.

use proc_macro2::TokenStream;
use quote::ToTokens;

use crate::code::closures::{closure, is_open, plain_closure};
use crate::code::writer::{hidden, named_for};
use crate::input::function::Function;
use crate::tokens::{name_of, variables};

/// `functions` are those of one cycle, which `has_others` if it has more than one function at all.
pub(super) fn write(functions: &[&Function], has_others: bool) -> TokenStream {
    let is_one_of_them =
        |word: &syn::Ident| functions.iter().any(|each| each.name() == name_of(word));
    let mut words = functions.iter().flat_map(|each| variables(each.body.to_token_stream()));
    let are_recursive = words.any(|word| is_one_of_them(&word));
    let (mut names, mut bodies) = (TokenStream::new(), TokenStream::new());
    for function in functions {
        let Function { ident, allowances, .. } = function;
        let own = plain_closure(function);
        if are_recursive {
            // A closure cannot name itself, so its name goes through a cell that is filled later.
            let (cell, held) = (named_for("cell", function), named_for("body", function));
            let given: Vec<_> = (0..function.params.len())
                .map(|at| hidden("given", at).into_token_stream())
                .collect();
            let types = function
                .params
                .iter()
                .map(|param| if is_open(function) { param.ty.to_token_stream() } else { code!(_) });
            let signature = code!(&dyn ::std::ops::Fn(#(#types),*) -> _);
            let forwarder = closure(function, &given, &code!(#cell.get().unwrap()(#(#given),*)));
            names.extend(code! {
                let #cell = &::std::cell::OnceCell::<#signature>::new();
                #(#allowances)*
                let #ident = #forwarder;
            });
            bodies.extend(
                code!(#(#allowances)* let #held: #signature = &#own; #cell.get_or_init(|| #held);),
            );
        } else {
            names.extend(code!(#(#allowances)* let #ident = #own;));
        }
        bodies.extend(has_others.then(|| code!(let _ = #ident;)));
    }
    code!(#names #bodies)
}
