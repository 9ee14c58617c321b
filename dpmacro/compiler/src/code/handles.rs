//! The parts of a handle that both back ends write.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::keys::{flat, local, packed};
use super::writer::Writer;
use crate::analysis::recurrence::Member;
use crate::plan::decisions::TablePlan;

impl Writer<'_> {
    /// Two closures: from `member`'s keys as users see them to the table's, and back.
    pub(super) fn conversions(&self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let flat = flat(member, |key| local(key).into_token_stream());
        let packed = packed(member, &plan.loops, |key| local(key).into_token_stream());
        let number = self.number_of(member);
        let own = self.with_member(member, packed.clone(), &number);
        let any = self.with_member(member, packed, &code!(__member));
        let is_own = if self.recurrence.shares_table(member) {
            code!(__member == #number)
        } else {
            code!(true)
        };
        code!(|#flat| #own, |#any| (#flat, #is_own))
    }

    pub(super) fn probing(&self, member: &Member<'_>) -> TokenStream {
        let result = self.result_type(member);
        let markers = self
            .recurrence
            .markers()
            .next()
            .map(|_| code!(.with_markers(__dp::is_exact!(__dp::TypeOf::<#result>::IT))));
        member.function.options.steps.as_ref().map_or_else(
            || code!(__dp::probing_results!(#result)),
            |(_, label)| code!(__dp::probing_steps!(#result, #label) #markers),
        )
    }
}
