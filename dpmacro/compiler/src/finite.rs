//! `#[derive(Finite)]`

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Path, Result, parse_quote};

use crate::Target;
use crate::tokens::refuse;

/// Variants are numbered by their place, so explicit discriminants play no part.
pub(crate) fn derive(item: TokenStream, target: &Target) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(item)?;
    let name = &input.ident;
    let Data::Enum(data) = &input.data else {
        refuse!(
            name,
            "`Finite` can be derived only for an enum without fields; pass `{name}`'s fields as separate keys"
        );
    };
    if let Some(variant) = data.variants.iter().find(|variant| !variant.fields.is_empty()) {
        refuse!(
            &variant.fields,
            "`Finite` can be derived only for an enum without fields; pass what `{}` holds as a separate key",
            variant.ident
        );
    }
    let runtime = target.runtime.clone().map_or_else(|| runtime_path(&input), Ok)?;
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let indices: Vec<_> = (0..variants.len()).map(Literal::usize_unsuffixed).collect();
    let count = Literal::usize_unsuffixed(variants.len());
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #generics #runtime::Finite for #name #arguments #bounds {
            const __COUNT: usize = #count;

            #[inline]
            fn __index(&self) -> usize {
                match *self { #(Self::#variants {} => #indices,)* }
            }

            #[inline]
            fn __from_index(__index: usize) -> Self {
                match __index {
                    #(#indices => Self::#variants {},)*
                    _ => ::std::unreachable!(),
                }
            }
        }
    })
}

fn runtime_path(input: &DeriveInput) -> Result<Path> {
    let mut path = parse_quote!(::memo_dp);
    for attr in input.attrs.iter().filter(|attr| attr.path().is_ident("finite")) {
        attr.parse_nested_meta(|option| {
            if !option.path.is_ident("crate") {
                return Err(option.error("unknown option; the only one is `crate = path`"));
            }
            path = option.value()?.call(Path::parse_mod_style)?;
            Ok(())
        })?;
    }
    Ok(path)
}
