//! Keys as tokens: their names, their packed form, and their owned copies.

use proc_macro2::{Literal, Span, TokenStream};
use quote::ToTokens;
use syn::{Ident, Type};

use super::writer::hidden;
use crate::analysis::key::{Compared, Key};
use crate::analysis::recurrence::Member;
use crate::input::function::Param;
use crate::plan::decisions::{Loop, TablePlan};

/// The keys in loop order, nested to the left: `((a, b), c)`. Serves as a value, pattern or type.
pub(super) fn packed(
    member: &Member<'_>,
    loops: &[Loop],
    each: impl Fn(&Key) -> TokenStream,
) -> TokenStream {
    let parts = loops.iter().map(|of| each(&member.keys[of.key]));
    parts.reduce(|outer, inner| code!((#outer, #inner))).unwrap_or_else(|| code!(()))
}

/// [`packed`], and after those the keys that are `plan`'s lanes, if there are any.
pub(super) fn with_lanes(
    member: &Member<'_>,
    plan: &TablePlan,
    each: impl Fn(&Key) -> TokenStream,
) -> TokenStream {
    let (keys, lanes) =
        (packed(member, &plan.loops, &each), packed(member, plan.lane_keys(), &each));
    if plan.lane_keys().is_empty() { keys } else { code!((#keys, #lanes)) }
}

/// The keys as users see them: in signature order, and a tuple if there are several.
pub(super) fn flat(member: &Member<'_>, each: impl Fn(&Key) -> TokenStream) -> TokenStream {
    match &member.keys.iter().map(each).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        parts => code!((#(#parts),*)),
    }
}

/// The variable that holds `key`'s argument. It has the user's name wherever a range may use it.
pub(super) fn argument(key: &Key) -> Ident {
    // Clippy objects to a use of `_name`.
    let is_usable = |ident: &&Ident| key.range.is_some() || !ident.to_string().starts_with('_');
    key.param.ident().filter(is_usable).cloned().unwrap_or_else(|| anonymous(key))
}

/// A variable for `key` in code that the user's own never sees.
pub(super) fn local(key: &Key) -> Ident {
    let named = key.param.ident().filter(|_| !key.param.is_self() && !key.param.has_twin);
    let mut ident = named.cloned().unwrap_or_else(|| anonymous(key));
    ident.set_span(Span::mixed_site());
    ident
}

fn anonymous(key: &Key) -> Ident {
    match key.id.field {
        Some(field) => hidden(&format!("arg{}_", key.id.param), field),
        None => hidden("arg", key.id.param),
    }
}

/// Parameter `at` as both a pattern and a value, made of the variables that `name` gives its keys.
pub(super) fn binder(
    member: &Member<'_>,
    at: usize,
    name: impl Fn(&Key) -> Ident,
) -> Option<TokenStream> {
    let keys: Vec<_> = member.keys.iter().filter(|key| key.id.param == at).collect();
    let names = keys.iter().map(|key| name(key));
    Some(if keys.first()?.id.field.is_some() { code!((#(#names,)*)) } else { code!(#(#names)*) })
}

/// Parameter `at` of the generated function, as both a pattern and a value.
pub(super) fn outer_binder(entry: &Member<'_>, at: usize) -> TokenStream {
    let name = || entry.function.params[at].ident().cloned().unwrap_or_else(|| hidden("arg", at));
    binder(entry, at, argument).unwrap_or_else(|| name().into_token_stream())
}

/// The user's pattern, with `self` under the name that a changing receiver gets.
pub(super) fn pattern(param: &Param) -> TokenStream {
    match param.ident().filter(|_| param.is_self()) {
        Some(word) => {
            let (name, mutability) =
                (Ident::new("__self", word.span()), param.is_mut().then(|| code!(mut)));
            code!(#mutability #name)
        }
        None => param.pat.to_token_stream(),
    }
}

/// The type that the table stores. `adapt` is applied to each written type in it.
pub(super) fn stored_type(compared: &Compared, adapt: &impl Fn(&Type) -> Type) -> TokenStream {
    match compared {
        Compared::ByValue(ty) | Compared::ByBits(ty) | Compared::ByAddress(ty) => {
            adapt(ty).into_token_stream()
        }
        Compared::ByContent(target) => {
            let target = adapt(target);
            code!(<#target as ::std::borrow::ToOwned>::Owned)
        }
        Compared::ByPointer(stored) => stored_type(stored, adapt),
        Compared::InOption(some) => {
            let some = stored_type(some, adapt);
            code!(::std::option::Option<#some>)
        }
        Compared::InTuple(fields) => {
            let fields = fields.iter().map(|field| stored_type(field, adapt));
            code!((#(#fields,)*))
        }
    }
}

/// The runtime's `Argument` type, which turns an argument into the stored key.
pub(super) fn argument_type(
    compared: &Compared,
    runtime: &TokenStream,
    adapt: &impl Fn(&Type) -> Type,
) -> TokenStream {
    match compared {
        Compared::ByContent(target) => {
            let target = adapt(target);
            code!(#runtime::Lent<#target>)
        }
        Compared::ByPointer(stored) => argument_type(stored, runtime, adapt),
        Compared::InOption(some) if compared.is_copied() => {
            let some = argument_type(some, runtime, adapt);
            code!(#runtime::LentOption<#some>)
        }
        Compared::InTuple(fields) if compared.is_copied() => {
            let fields = fields.iter().map(|field| argument_type(field, runtime, adapt));
            code!(#runtime::LentTuple<(#(#fields,)*)>)
        }
        _ => {
            let ty = stored_type(compared, adapt);
            code!(#runtime::AsIs<#ty>)
        }
    }
}

/// The stored key for the argument in `variable`.
pub(super) fn stored(key: &Key, variable: &Ident, adapt: &impl Fn(&Type) -> Type) -> TokenStream {
    if !key.compared.is_copied() {
        return variable.to_token_stream();
    }
    let argument = argument_type(&key.compared, &code!(__dp), adapt);
    code!(<#argument as __dp::Argument<'_>>::keep(#variable))
}

/// The argument that the body gets, from a reference to a key with owned copies in it.
pub(super) fn lent(compared: &Compared, stored: &TokenStream) -> TokenStream {
    match compared {
        Compared::ByContent(_) => code!(::std::borrow::Borrow::borrow(#stored)),
        Compared::ByPointer(pointer) => lent(pointer, stored),
        Compared::InOption(some) => {
            let some = lent(some, &code!(__some));
            code!(::std::option::Option::as_ref(#stored).map(|__some| #some))
        }
        Compared::InTuple(fields) => {
            let fields = fields.iter().enumerate().map(|(at, field)| {
                let at = Literal::usize_unsuffixed(at);
                lent(field, &code!(&(#stored).#at))
            });
            code!((#(#fields,)*))
        }
        _ => code!(::std::clone::Clone::clone(#stored)),
    }
}
