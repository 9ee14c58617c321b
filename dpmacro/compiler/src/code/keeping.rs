//! Where a table that outlives its call is found: with the thread, or on the shelf of a `Kept`.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::Ident;

use super::keys::outer_binder;
use super::writer::{Writer, hidden, turbofish};
use crate::analysis::recurrence::Member;
use crate::input::Home;
use crate::input::options::KeptPlace;
use crate::input::types::has_impl_trait;

impl Writer<'_> {
    /// Each `Kept` that the members name, once.
    fn places(&self) -> Vec<&KeptPlace> {
        let mut places = Vec::<&KeptPlace>::new();
        for place in self
            .recurrence
            .members
            .iter()
            .filter_map(|member| member.function.options.kept.as_ref())
        {
            if places.iter().all(|known| known.fields != place.fields) {
                places.push(place);
            }
        }
        places
    }

    /// `place`, from the entry's argument. Every member is passed that one.
    pub(super) fn place(&self, place: &KeptPlace) -> Option<TokenStream> {
        let (entry, fields) = (self.recurrence.entry(), &place.fields);
        let start = outer_binder(entry, entry.function.keeper?);
        Some(code!(#start #(.#fields)*))
    }

    /// Binds the shelves for an outermost call.
    pub(super) fn shelves(&self) -> TokenStream {
        let binding = |(number, written): (usize, &KeptPlace)| {
            let (name, place) = (hidden("shelf", number), self.place(written));
            let span = Span::mixed_site().located_at(written.param.span());
            quote_spanned!(span=> let #name = __dp::shelf_of(&#place);)
        };
        self.places().into_iter().enumerate().map(binding).collect()
    }

    /// What `member` keeps between calls, which the statements `make` give at the first.
    pub(super) fn kept(&self, member: &Member<'_>, make: &TokenStream) -> TokenStream {
        let own = member.function.options.kept.as_ref();
        let is_it = |place: &KeptPlace| own.is_some_and(|own| own.fields == place.fields);
        let Some(number) = self.places().into_iter().position(is_it) else {
            return code!(__dp::kept(move || { #make }));
        };
        let (held, name) = (hidden("shelf", number), self.table_name(member));
        code!(__dp::kept_in(#held, #name, || { #make }))
    }

    /// [`Writer::kept`] for a linked member, as a reference. A solve takes it from a shelf only once.
    pub(super) fn kept_link(&self, place: usize, make: &TokenStream) -> TokenStream {
        let (member, cell) = (&self.recurrence.members[place], hidden("table", place));
        let kept = self.kept(member, make);
        if member.function.options.kept.is_some() {
            code!(&#cell.get_or_init(|| #kept).0)
        } else {
            code!(&#kept.0)
        }
    }

    /// A value whose type names `member`'s table. Each member of a group has an expansion of its own, so a closure's
    /// type would give each entry other tables. The member's own path is the same in all of them.
    fn table_name(&self, member: &Member<'_>) -> TokenStream {
        let (recurrence, function) = (self.recurrence, member.function);
        let is_alone =
            recurrence.members.iter().filter(|each| each.function.is_annotated).count() == 1;
        let is_nameless = function.params.iter().any(|param| has_impl_trait(&param.ty));
        // A shared table is laid out for its entry.
        if is_alone || is_nameless || recurrence.is_coupled() {
            return code!(|| ());
        }
        let (name, turbofish) = (&function.ident, turbofish(member));
        let owner =
            Ident::new(if recurrence.home == Home::Free { "self" } else { "Self" }, name.span());
        let implemented = recurrence.input.implemented.as_ref();
        let owner =
            implemented.map_or(code!(#owner), |implemented| code!(<#owner as #implemented>));
        code!(#owner::#name #turbofish)
    }
}
