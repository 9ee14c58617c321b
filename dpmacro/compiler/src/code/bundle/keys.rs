//! Keys as a bundle's tables hold them. Each is a *part* that is `Hash + Eq + Clone`: a `Finite` key is its
//! number, and one that is not told apart by its value stands beside what does tell it apart.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::Ident;

use super::{Printer, laid_out};
use crate::analysis::key::{Compared, Key};
use crate::analysis::recurrence::Member;
use crate::code::keys::{local, packed, stored_type};
use crate::input::types::{has_impl_trait, is_primitive};
use crate::plan::decisions::TablePlan;
use crate::tokens::{as_format_string, words_in};

fn is_finite(member: &Member<'_>, key: &Key) -> bool {
    key.range.is_none() && !member.function.options.ranges.is_empty()
}

fn is_by_value(compared: &Compared) -> bool {
    match compared {
        Compared::ByValue(_) | Compared::ByContent(_) => true,
        Compared::InOption(some) => is_by_value(some),
        Compared::InTuple(fields) => fields.iter().all(is_by_value),
        _ => false,
    }
}

/// What tells apart the stored key behind `reference`.
fn identity(compared: &Compared, reference: &TokenStream) -> TokenStream {
    match compared {
        Compared::ByBits(ty) => code!(<#ty>::to_bits(*#reference)),
        Compared::ByAddress(_) => code!(__dp::address(#reference)),
        Compared::ByPointer(_) => code!(__dp::CountedPointer::pointee(#reference)),
        Compared::InOption(some) => {
            let some = identity(some, &code!(__some));
            code!(::std::option::Option::as_ref(#reference).map(|__some| #some))
        }
        Compared::InTuple(fields) => {
            let fields = fields.iter().enumerate().map(|(at, field)| {
                let at = Literal::usize_unsuffixed(at);
                identity(field, &code!(&(#reference).#at))
            });
            code!((#(#fields,)*))
        }
        Compared::ByValue(_) | Compared::ByContent(_) => {
            code!(::std::clone::Clone::clone(#reference))
        }
    }
}

fn is_lane(member: &Member<'_>, plan: &TablePlan, key: &Key) -> bool {
    laid_out(plan).lane_keys().iter().any(|of| member.keys[of.key].id == key.id)
}

impl Printer<'_> {
    pub(super) fn key_type(self, member: &Member<'_>, key: &Key) -> TokenStream {
        stored_type(&key.compared, &|ty| self.local_type(member, ty))
    }

    /// The `Finite` keys that are lanes, as one tuple.
    pub(super) fn lanes_of(
        member: &Member<'_>,
        plan: &TablePlan,
        each: impl Fn(&Key) -> TokenStream,
    ) -> Option<TokenStream> {
        let lanes: Vec<_> =
            laid_out(plan).lane_keys().iter().map(|of| each(&member.keys[of.key])).collect();
        match &lanes[..] {
            [] => None,
            [only] => Some(only.clone()),
            several => Some(code!((#(#several),*))),
        }
    }

    pub(super) fn lanes_type(self, member: &Member<'_>, plan: &TablePlan) -> Option<TokenStream> {
        Self::lanes_of(member, plan, |key| self.key_type(member, key))
    }

    /// Whether a key needs nothing done to it, so that its type can be left to inference.
    pub(in crate::code) fn is_as_written(member: &Member<'_>, key: &Key) -> bool {
        !is_finite(member, key) && is_by_value(&key.compared)
    }

    /// The parts in loop order, and then the lane if there is one. A member's number is not among them.
    fn arranged(
        member: &Member<'_>,
        plan: &TablePlan,
        part: impl Fn(&Key) -> TokenStream,
        lane: impl FnOnce() -> TokenStream,
    ) -> TokenStream {
        let (plan, parts) = (laid_out(plan), packed(member, &laid_out(plan).loops, part));
        if plan.lane_keys().is_empty() {
            return parts;
        }
        let lane = lane();
        code!((#parts, #lane))
    }

    /// The key of `member`'s state in `plan`'s table, from each key as the library would store it.
    pub(in crate::code) fn state(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
        stored: impl Fn(&Key) -> TokenStream,
    ) -> TokenStream {
        let part = |key: &Key| {
            let (value, ty) = (stored(key), self.key_type(member, key));
            if is_finite(member, key) {
                code!(<#ty as __dp::Finite>::__index(&#value))
            } else if is_by_value(&key.compared) {
                value
            } else {
                let identity = identity(&key.compared, &code!(__key));
                code!(__dp::known::<_, #ty>(#value, |__key| #identity))
            }
        };
        let lane = || {
            let (ty, lanes) =
                (self.lanes_type(member, plan), Self::lanes_of(member, plan, &stored));
            code!(<#ty as __dp::Finite>::__index(&#lanes))
        };
        let parts = Self::arranged(member, plan, part, lane);
        self.with_member(member, parts, &self.number_of(member))
    }

    pub(in crate::code) fn state_type(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let part = |key: &Key| match self.key_type(member, key) {
            _ if is_finite(member, key) => code!(usize),
            ty if is_by_value(&key.compared) => ty,
            ty => code!(__dp::Known<_, #ty>),
        };
        let parts = Self::arranged(member, plan, part, || code!(usize));
        if self.recurrence.shares_table(member) { code!((#parts, usize)) } else { parts }
    }

    /// A pattern for a state without its member's number, which binds each part to `name`, and `__lane`.
    pub(super) fn parts(
        member: &Member<'_>,
        plan: &TablePlan,
        name: impl Fn(&Key) -> Ident,
    ) -> TokenStream {
        Self::arranged(member, plan, |key| name(key).into_token_stream(), || code!(__lane))
    }

    /// The stored key in a `part`.
    pub(super) fn restored(
        self,
        member: &Member<'_>,
        key: &Key,
        part: &TokenStream,
    ) -> TokenStream {
        match self.key_type(member, key) {
            ty if is_finite(member, key) => code!(<#ty as __dp::Finite>::__from_index(#part)),
            _ if is_by_value(&key.compared) => part.clone(),
            _ => code!(#part.1),
        }
    }

    /// Statements that bind each of the stored keys in `__key` to its `pattern`.
    pub(in crate::code) fn unpacked(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
        pattern: impl Fn(&Key) -> TokenStream,
    ) -> TokenStream {
        let attrs: Vec<_> = member.keys.iter().flat_map(|key| &key.param.attrs).collect();
        let own = |key: &Key| {
            if Self::is_as_written(member, key) {
                pattern(key)
            } else {
                part_name(key).into_token_stream()
            }
        };
        let parts = Self::arranged(member, plan, own, || code!(__lane));
        let others = member
            .keys
            .iter()
            .filter(|key| !Self::is_as_written(member, key) && !is_lane(member, plan, key));
        let others = others.map(|key| {
            let (pattern, value) =
                (pattern(key), self.restored(member, key, &part_name(key).into_token_stream()));
            code!(#(#attrs)* let #pattern = #value;)
        });
        let lanes = Self::lanes_of(member, plan, &pattern).zip(self.lanes_type(member, plan));
        let lanes = lanes.map(|(lanes, ty)| code!(#(#attrs)* let #lanes = <#ty as __dp::Finite>::__from_index(__lane);));
        code!(#(#attrs)* let #parts = __key; #(#others)* #lanes)
    }

    /// The keys in words, from a reference to each part under its `name`, and to `__lane`: a format, its
    /// arguments, and statements that those need.
    pub(super) fn shown(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
        name: impl Fn(&Key) -> Ident,
        function: Option<TokenStream>,
    ) -> (String, Vec<TokenStream>, TokenStream) {
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        if let Some(function) = function {
            texts.push("function = {:?}".to_owned());
            values.push(function);
        }
        for key in &member.keys {
            let (label, name) = (as_format_string(&key.param.label()), name(key));
            let value = match () {
                () if is_lane(member, plan, key) => code!(&#name),
                () if is_finite(member, key) => {
                    let value = self.restored(member, key, &code!(*#name));
                    code!(&#value)
                }
                () if is_by_value(&key.compared) => code!(#name),
                () => code!(&#name.1),
            };
            // An `impl` type is not known yet where this is checked.
            if has_impl_trait(&key.param.ty) {
                texts.push(format!("{label} = _"));
            } else if is_debug(key) {
                texts.push(format!("{label} = {{:?}}"));
                values.push(value);
            } else {
                texts.push(format!("{label} = {{}}"));
                values.push(shown_if_debug(&value));
            }
        }
        let lanes = Self::lanes_of(member, plan, |key| name(key).into_token_stream())
            .zip(self.lanes_type(member, plan));
        let lanes = lanes
            .map(|(lanes, ty)| code!(let #lanes = <#ty as __dp::Finite>::__from_index(*__lane);));
        (texts.join(", "), values, lanes.unwrap_or_default())
    }

    /// A closure that puts a state in words.
    pub(super) fn show(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let mut pattern = Self::parts(member, plan, local);
        let function = self.recurrence.shares_table(member).then(|| {
            let members = self.recurrence.tabled().map(|member| member.function.name());
            pattern = code!((#pattern, __member));
            code!([#(#members),*][*__member])
        });
        let (text, values, lanes) = self.shown(member, plan, local, function);
        let text = code!(::std::format!(#text #(, #values)*));
        if lanes.is_empty() { code!(|#pattern| #text) } else { code!(|#pattern| { #lanes #text }) }
    }

    /// A `Finite` type, with a name that brings the impls for tuples if it may need those.
    pub(super) fn finite(self, ty: &TokenStream) -> TokenStream {
        let is_known = |word: &Ident| {
            ["bool", "u8", "i8", "Option"].iter().any(|known| word == known)
                || self.bundle.enums.iter().any(|(known, _)| word == known)
        };
        let is_plain = !ty.to_string().contains('(') && words_in(ty.clone()).iter().all(is_known);
        if is_plain {
            code!(<#ty as __dp::Finite>)
        } else {
            code!(<__dp::MayHaveTuple<#ty> as __dp::Finite>)
        }
    }
}

/// The text of the value behind a `reference`, or `_`.
pub(super) fn shown_if_debug(reference: &TokenStream) -> TokenStream {
    code!({ use __dp::Shown as _; __dp::Probe(#reference).__shown() })
}

pub(super) fn part_name(key: &Key) -> Ident {
    quote::format_ident!("__part_{}", local(key))
}

fn is_debug(key: &Key) -> bool {
    key.range.is_some() || is_primitive(&key.param.ty)
}
