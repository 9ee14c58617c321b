//! What a type shows as it is written. An alias hides all of this; rustc then has the last word.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Lifetime, PathArguments, Type, TypeReference};

pub(crate) const UNSIGNED: [&str; 6] = ["u8", "u16", "u32", "u64", "u128", "usize"];
pub(crate) const SIGNED: [&str; 6] = ["i8", "i16", "i32", "i64", "i128", "isize"];

pub(crate) fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Paren(inner) => bare_type(&inner.elem),
        Type::Group(inner) => bare_type(&inner.elem),
        other => other,
    }
}

pub(crate) fn is_named(ty: &Type, names: &[&str]) -> bool {
    matches!(bare_type(ty), Type::Path(ty) if names.iter().any(|name| ty.path.is_ident(name)))
}

pub(crate) fn is_float(ty: &Type) -> bool {
    is_named(ty, &["f32", "f64"])
}

pub(crate) fn is_integer(ty: &Type) -> bool {
    is_named(ty, &UNSIGNED) || is_named(ty, &SIGNED)
}

/// Whether a range can run over it.
pub(crate) fn is_discrete(ty: &Type) -> bool {
    is_integer(ty) || is_named(ty, &["char"])
}

pub(crate) fn is_primitive(ty: &Type) -> bool {
    is_discrete(ty) || is_float(ty) || is_named(ty, &["bool"])
}

/// Whether it could be an integer, a `char`, a `bool` or a tuple of those, if only through an alias.
pub(crate) fn may_be_integers(ty: &Type) -> bool {
    const OTHERS: [&str; 6] = ["String", "Vec", "Option", "Box", "Rc", "Arc"];
    match bare_type(ty) {
        Type::Tuple(tuple) => tuple.elems.iter().all(may_be_integers),
        Type::Path(path) => {
            let is_other = |last: &syn::PathSegment| OTHERS.iter().any(|name| last.ident == name);
            !has_impl_trait(ty) && !path.path.segments.last().is_some_and(is_other)
        }
        _ => false,
    }
}

pub(crate) fn as_reference(ty: &Type) -> Option<&TypeReference> {
    if let Type::Reference(reference) = bare_type(ty) { Some(reference) } else { None }
}

/// Whether it is a reference to a slice, an array or a `Vec`, and so has a `len()`.
pub(crate) fn is_slice(ty: &Type) -> bool {
    as_reference(ty).is_some_and(|reference| match bare_type(&reference.elem) {
        Type::Path(ty) => ty
            .path
            .segments
            .last()
            .is_some_and(|last| last.ident == "Vec" && !last.arguments.is_none()),
        other => matches!(other, Type::Slice(_) | Type::Array(_)),
    })
}

/// The `T` of `Option<T>`.
pub(crate) fn inside_option(ty: &Type) -> Option<&Type> {
    inside(ty, "Option")
}

fn inside<'a>(ty: &'a Type, name: &str) -> Option<&'a Type> {
    let Type::Path(ty) = bare_type(ty) else { return None };
    let last = ty.path.segments.last().filter(|segment| segment.ident == name)?;
    let PathArguments::AngleBracketed(generics) = &last.arguments else { return None };
    if let GenericArgument::Type(inner) = generics.args.first()? { Some(inner) } else { None }
}

pub(crate) fn is_surely_copy(ty: &Type) -> bool {
    match bare_type(ty) {
        Type::Reference(reference) => reference.mutability.is_none(),
        Type::Tuple(tuple) => tuple.elems.iter().all(is_surely_copy),
        Type::Array(array) => is_surely_copy(&array.elem),
        other => is_primitive(other) || inside_option(other).is_some_and(is_surely_copy),
    }
}

/// Whether it is made of primitives and the commonest standard types, and so holds no cell.
pub(crate) fn is_plain_data(ty: &Type) -> bool {
    const STANDARD: [&str; 4] = ["str", "String", "Vec", "Option"];
    let is_unknown = |part: &Type| match part {
        Type::Path(path) => {
            let is_standard = |name: &&str| path.path.segments[0].ident == name;
            !(is_primitive(part) || path.qself.is_none() && STANDARD.iter().any(is_standard))
        }
        _ => !matches!(
            part,
            Type::Reference(_)
                | Type::Slice(_)
                | Type::Array(_)
                | Type::Tuple(_)
                | Type::Paren(_)
                | Type::Group(_)
        ),
    };
    find_part(ty, is_unknown).is_none()
}

/// Visits the types and lifetimes that a value holds: not those of `Fn(..)` and `fn(..)`.
struct Held<T, L>(T, L);

impl<T: FnMut(&mut Type), L: FnMut(&mut Lifetime)> VisitMut for Held<T, L> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        self.0(ty);
        if !matches!(ty, Type::FnPtr(_)) {
            visit_mut::visit_type_mut(self, ty);
        }
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.1(lifetime);
    }

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
}

/// `ty` with each part and each lifetime that it holds edited, outermost first.
pub(crate) fn edited(
    ty: &Type,
    part: impl FnMut(&mut Type),
    lifetime: impl FnMut(&mut Lifetime),
) -> Type {
    let mut ty = ty.clone();
    Held(part, lifetime).visit_type_mut(&mut ty);
    ty
}

/// `ty` without the lifetimes of its outermost references.
pub(crate) fn with_outer_borrows_elided(ty: &Type) -> Type {
    struct Outermost;
    impl VisitMut for Outermost {
        fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
            reference.lifetime = None;
        }
    }
    let mut ty = ty.clone();
    Outermost.visit_type_mut(&mut ty);
    ty
}

fn find_part(ty: &Type, wanted: impl Fn(&Type) -> bool) -> Option<Type> {
    let mut found = None;
    let note = |part: &mut Type| {
        if found.is_none() && wanted(part) {
            found = Some(part.clone());
        }
    };
    edited(ty, note, |_| {});
    found
}

/// Whether it shows an `Rc` or an `Arc`.
pub(crate) fn has_counted_pointer(ty: &Type) -> bool {
    let is_it = |last: &syn::PathSegment| last.ident == "Rc" || last.ident == "Arc";
    find_part(
        ty,
        |part| matches!(part, Type::Path(part) if part.path.segments.last().is_some_and(is_it)),
    )
    .is_some()
}

/// Whether each `impl Trait` in it promises `Clone`.
pub(crate) fn shows_clone(ty: &Type) -> bool {
    let is_clone = |bound: &syn::TypeParamBound| {
        matches!(bound, syn::TypeParamBound::Trait(bound)
        if bound.path.segments.last().is_some_and(|last| last.ident == "Clone" || last.ident == "Copy"))
    };
    find_part(ty, |part| matches!(part, Type::ImplTrait(part) if !part.bounds.iter().any(is_clone)))
        .is_none()
}

pub(crate) fn has_impl_trait(ty: &Type) -> bool {
    find_part(ty, |part| matches!(part, Type::ImplTrait(_))).is_some()
}

pub(crate) fn exclusive_borrow(ty: &Type) -> Option<Type> {
    find_part(ty, |part| matches!(part, Type::Reference(part) if part.mutability.is_some()))
}

/// Whether it shows a borrow that is not `'static`.
pub(crate) fn borrows(ty: &Type) -> bool {
    let mut named = false;
    edited(ty, |_| {}, |lifetime| named |= lifetime.ident != "static");
    named
        || find_part(ty, |part| matches!(part, Type::Reference(part) if part.lifetime.is_none()))
            .is_some()
}

/// A `Cell<_>`, a lock or an atomic. A user's own `enum Cell` has no type argument.
pub(crate) fn shared_mutability(ty: &Type) -> Option<Type> {
    find_part(ty, |part| {
        let Type::Path(part) = part else { return false };
        part.path.segments.last().is_some_and(|last| {
            let name = last.ident.to_string();
            let wraps = matches!(&last.arguments, PathArguments::AngleBracketed(generics)
                if generics.args.iter().any(|arg| matches!(arg, GenericArgument::Type(_))));
            match name.strip_prefix("Atomic").map(str::to_lowercase) {
                Some(of) => {
                    wraps
                        || of == "bool"
                        || [UNSIGNED, SIGNED].as_flattened().contains(&of.as_str())
                }
                None => {
                    wraps
                        && ["Cell", "RefCell", "UnsafeCell", "Mutex", "RwLock"]
                            .contains(&name.as_str())
                }
            }
        })
    })
}

/// The type of the fields of an array, or of a short tuple that repeats a single name.
pub(crate) fn like_field(ty: &Type) -> Option<&Type> {
    let name = |field: &Type| match bare_type(field) {
        Type::Path(path) if path.qself.is_none() => path.path.get_ident().cloned(),
        _ => None,
    };
    match bare_type(ty) {
        Type::Array(array) => Some(&array.elem),
        Type::Tuple(tuple) if matches!(tuple.elems.len(), 2..=4) => {
            let first = Some(name(&tuple.elems[0])?);
            tuple.elems.iter().all(|field| name(field) == first).then(|| &tuple.elems[0])
        }
        _ => None,
    }
}

/// Whether it is made of primitives and std's lists and options alone.
pub(crate) fn is_built_in(ty: &Type) -> bool {
    match bare_type(ty) {
        Type::Reference(outer) => is_built_in(&outer.elem),
        Type::Slice(outer) => is_built_in(&outer.elem),
        Type::Array(outer) => is_built_in(&outer.elem),
        Type::Tuple(tuple) => tuple.elems.iter().all(is_built_in),
        _ if is_primitive(ty) || is_named(ty, &["str", "String"]) => true,
        _ => inside(ty, "Option").or(inside(ty, "Vec")).is_some_and(is_built_in),
    }
}
