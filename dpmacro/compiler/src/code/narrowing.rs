//! The calls that take the keys which a sweep leaves out off its ranges.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

use super::keys::argument;
use super::writer::Writer;
use crate::plan::decisions::{Interval, Narrowing, Owner, Start, TablePlan};

impl Writer<'_> {
    /// The outermost call's argument for `key`, unless the table serves many.
    fn root(&self, plan: &TablePlan, key: usize) -> Option<syn::Ident> {
        matches!(plan.owner, Owner::Call | Owner::Handle)
            .then(|| argument(&self.recurrence.entry().keys[key]))
    }

    /// Binds `__shortest`, the least length of an interval. There is none if the outermost call is shorter.
    pub(super) fn shortest_interval(&self, plan: &TablePlan) -> Option<TokenStream> {
        let Interval { left, right, shortest } = plan.narrowing.interval?;
        let shortest = Literal::usize_unsuffixed(shortest);
        Some(if let Some((left, right)) = self.root(plan, left).zip(self.root(plan, right)) {
            code!(let __shortest = __dp::is_interval(#left, #right, #shortest).then_some(#shortest);)
        } else {
            code!(let __shortest = ::std::option::Option::Some(#shortest);)
        })
    }

    /// The `axis` of `key`, narrowed.
    pub(super) fn narrowed(
        &self,
        mut axis: TokenStream,
        (plan, narrowing): (&TablePlan, &Narrowing),
        key: usize,
    ) -> TokenStream {
        if let Some(&Start { opening, calls_go_up, .. }) =
            narrowing.starts.iter().find(|start| start.key == key)
        {
            let base = &self.recurrence.entry().found.openings[opening];
            let number = |number| Literal::i64_unsuffixed(number).into_token_stream();
            // A negative literal would not suit an unsigned key.
            let (value, added) = match &base.value {
                Some(value) => (value.to_token_stream(), number(base.added)),
                None => (number(base.added.max(0)), number(base.added.min(0))),
            };
            let method = if calls_go_up { code!(ending_at) } else { code!(starting_at) };
            let root = self.root(plan, key).map_or_else(
                || code!(::std::option::Option::None),
                |root| code!(::std::option::Option::Some(#root)),
            );
            axis = code!(#axis.#method((#value, #added), #root));
        }
        if let Some(ends) =
            narrowing.interval.filter(|_| narrowing.outer_end(&plan.loops, key).is_some())
        {
            let method = if ends.right == key { code!(right_of) } else { code!(left_of) };
            axis = code!(#axis.#method(__other_end, __shortest));
        }
        axis
    }
}
