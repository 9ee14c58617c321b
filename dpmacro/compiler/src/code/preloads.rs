//! What is read ahead of a sweep's loop, for the optimiser's sake.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

use super::keys::outer_binder;
use super::writer::Writer;
use crate::plan::decisions::{IndexedSlice, Letter, Preload, Schedule, TablePlan};
use crate::walk::findings::{Data, Root};

impl Writer<'_> {
    /// What a swept body begins with.
    pub(super) fn preview(&self, plan: &TablePlan) -> Option<TokenStream> {
        let preloads = match &plan.sweep.as_ref()?.schedule {
            Schedule::Layers { preloads, .. } => preloads,
            Schedule::Stencil(stencil) => {
                let (captures, letters) =
                    (self.whole_captures(&stencil.preloads), self.letter_loads(&stencil.letters));
                return Some(code!(#captures #letters));
            }
            _ => return None,
        };
        let loads = self.layer_preloads(plan, preloads, &code!(__key), &code!(__exists));
        let loads = loads.unwrap_or(code!(true));
        Some(code!(__dp::or_leave!(__recur.preview(#[inline(always)] |__exists| #loads));))
    }

    fn letter_loads(&self, letters: &[Letter]) -> Option<TokenStream> {
        let loads = letters.iter().map(|Letter { data, axis, added }| {
            let axis = Literal::usize_unsuffixed(*axis);
            let (data, at) = (self.borrowed(data), shifted(&code!(__key.#axis), *added));
            code!(__dp::load_letter!(__anchor, #data, #at);)
        });
        (!letters.is_empty() && self.target.is_library())
            .then(|| code!(if let ::std::option::Option::Some(__anchor) = __recur.anchor() { #(#loads)* }))
    }

    /// Makes a body capture each local as the hints do. Of a reference it would else take a copy, which the
    /// optimiser cannot tell to be what the hints speak of.
    fn whole_captures(&self, preloads: &[Preload]) -> TokenStream {
        let all = preloads.iter().map(|preload| &preload.data);
        let locals =
            all.filter(|data| matches!(data.root, Root::Local(_)) && data.fields.is_empty());
        let locals = locals.map(|data| self.path_of(data));
        code!(#(let _ = &#locals;)*)
    }

    /// Loads what the layer of `key` shares, and says whether all of it exists, unless `exists` rules out that it does not.
    pub(super) fn layer_preloads(
        &self,
        plan: &TablePlan,
        preloads: &[Preload],
        key: &TokenStream,
        exists: &TokenStream,
    ) -> Option<TokenStream> {
        let outer = plan.loops[1..].iter().fold(key.clone(), |key, _| code!(#key.0));
        let loads = preloads.iter().map(|Preload { data, added }| {
            let at = added.map(|added| shifted(&outer, added)).into_iter();
            let data = self.borrowed(data);
            code!(__dp::preload!(#exists, #data #(, #at)*))
        });
        loads.reduce(|first, second| code!(#first && #second))
    }

    /// What the hints of a front begin with.
    pub(super) fn front_preloads(&self, preloads: &[Preload]) -> TokenStream {
        let data = preloads.iter().map(|preload| self.borrowed(&preload.data));
        code!(#(__dp::preload!(false, #data);)*)
    }

    /// The keys `name` that can index a slice. If it turns out to be none, they are `otherwise`.
    pub(super) fn indices(
        &self,
        slice: &IndexedSlice,
        name: &str,
        otherwise: &TokenStream,
    ) -> TokenStream {
        let new = if slice.closed { code!(through) } else { code!(until) };
        self.with_length(slice, otherwise, |len| code!(__dp::Line::#new(#name, 0, #len)))
    }

    /// What is `made` of a slice's length, or `otherwise` if it turns out to be none.
    pub(super) fn with_length(
        &self,
        slice: &IndexedSlice,
        otherwise: &TokenStream,
        made: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let data = self.path_of(&slice.data);
        if slice.is_sure {
            return made(code!(#data.len()));
        }
        let (data, made) = (self.borrowed(&slice.data), made(code!(__len)));
        code!(__dp::length!(#data).map_or(#otherwise, |__len| #made))
    }

    /// `Some(&data)`, unless it is a field that cannot be borrowed.
    fn borrowed(&self, data: &Data) -> TokenStream {
        let path = self.path_of(data);
        if data.fields.is_empty() {
            code!(::std::option::Option::Some(&#path))
        } else {
            code!(__dp::field!(#path))
        }
    }

    fn path_of(&self, Data { root, fields }: &Data) -> TokenStream {
        let root = match root {
            Root::Param(param) => outer_binder(self.recurrence.entry(), *param),
            Root::Local(name) => name.to_token_stream(),
        };
        code!(#root #(.#fields)*)
    }
}

fn shifted(key: &TokenStream, added: i64) -> TokenStream {
    let distance = Literal::u64_unsuffixed(added.unsigned_abs());
    match added {
        0 => key.clone(),
        1.. => code!(#key.wrapping_add(#distance)),
        _ => code!(#key.wrapping_sub(#distance)),
    }
}
