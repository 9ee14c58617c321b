//! `#[derive(Finite)]`

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Path, Result, Variant};

use crate::target::{Expansion, Target};
use crate::tokens::refuse;

/// Variants are numbered by their place, so explicit discriminants play no part.
pub(crate) fn derive(item: TokenStream, target: &Target) -> Result<Expansion> {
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
    let crate_path = crate_option(&input)?;
    let runtime = match (target, &crate_path) {
        (Target::Bundle(_), _) => quote!(crate::__dp),
        (Target::Library, Some(path)) => quote!(#path),
        (Target::Library, None) => quote!(::memo_dp),
    };
    let variants: Vec<_> = (data.variants.iter())
        .map(|Variant { ident, fields, .. }| quote!(#ident #fields))
        .collect();
    let indices: Vec<_> = (0..variants.len()).map(Literal::usize_unsuffixed).collect();
    let count = Literal::usize_unsuffixed(variants.len());
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    // A bundle is one crate, and its bytes count.
    let [derived, inline] = [quote!(#[automatically_derived]), quote!(#[inline])]
        .map(|attr| target.is_library().then_some(attr));
    let code = quote! {
        #derived
        impl #generics #runtime::Finite for #name #arguments #bounds {
            const __COUNT: usize = #count;

            #inline
            fn __index(&self) -> usize {
                match *self { #(Self::#variants => #indices,)* }
            }

            #inline
            fn __from_index(__index: usize) -> Self {
                match __index {
                    #(#indices => Self::#variants,)*
                    _ => ::std::unreachable!(),
                }
            }
        }
    };
    Ok(Expansion { code, crate_paths: crate_path.into_iter().collect() })
}

fn crate_option(input: &DeriveInput) -> Result<Option<Path>> {
    let mut path = None;
    for attr in input.attrs.iter().filter(|attr| attr.path().is_ident("finite")) {
        attr.parse_nested_meta(|option| {
            if !option.path.is_ident("crate") {
                return Err(option.error("unknown option; the only one is `crate = path`"));
            }
            path = Some(option.value()?.call(Path::parse_mod_style)?);
            Ok(())
        })?;
    }
    Ok(path)
}
