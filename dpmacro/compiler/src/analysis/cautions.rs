//! Likely mistakes that the macro cannot be sure of, and so must not refuse.

use quote::ToTokens;
use syn::Ident;

use super::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::tokens::{head, lone_ident, name_of, variables};
use crate::walk::findings::{Marker, MarkerKind};

impl Recurrence<'_> {
    /// A `monotone!` of the entry that runs only after another.
    pub(crate) fn later_monotone(&self) -> Option<&Marker> {
        let all =
            self.entry().found.markers.iter().filter(|each| each.kind == MarkerKind::Monotone);
        let follows = |&(at, later): &(usize, &Marker)| {
            all.clone().take(at).any(|earlier| later.branches.starts_with(&earlier.branches))
        };
        all.clone().enumerate().find(follows).map(|(_, later)| later)
    }

    /// A name that the entry indexes or measures, does not declare, and spells as a local's.
    pub(crate) fn seeming_local(&self) -> Option<Ident> {
        let Member { function, found, hazards, .. } = self.entry();
        let params =
            variables(function.params.iter().map(|param| param.pat.to_token_stream()).collect());
        let ends = function.options.ranges.iter().flat_map(|range| [&range.start, &range.end]);
        let in_ranges = ends
            .filter(|end| lone_ident(end).is_none())
            .filter_map(|end| lone_ident(head(end)))
            .filter(|name| !params.contains(name));
        let mut names = in_ranges.chain(&found.free_lists);
        let is_spelt_so =
            |name: &&Ident| !name_of(name).contains(char::is_uppercase) && *name != "self";
        // It may be a `static mut`, which the warning could not name.
        let is_safe = !hazards.has_unsafe;
        names
            .find(is_spelt_so)
            .filter(|_| is_safe && self.input.home.is_none() && self.home == Home::Free)
            .cloned()
    }
}
