// pieces
//   holds the table: `self`; a call that passes another is an outermost one
//   key: `part`, because of `keep`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; one per thread for each `self.parts`, until that forgets
/// A table that lives with `self.parts`.
fn pieces(&self, part: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    __dp::refuse_if!(
        HoldsCell : (&& __dp::type_of!(self)).__holds_cell(),
        "`self` can be changed between calls, which would make stored results stale; pass what it holds by value, so that it is a key, or write `by_address(self)` if nothing changes it while the table lives. `ignore(self)` suits only a log or a counter: it gives wrong answers if the result depends on `self`, as with push, recurse, pop"
    );
    __dp::refuse_if!(
        HoldsCell : (&& __dp::type_of!(self.parts)).__holds_cell(),
        "`self.parts` can be changed without `&mut`, which would make stored results stale; take the cell out, or write `ignore(self)` and call `self.parts.forget()` after each change"
    );
    {
        static __IS_SHADOWED: ::std::sync::atomic::AtomicU8 = ::std::sync::atomic::AtomicU8::new(
            0,
        );
        let __namesake = Self::pieces;
        if false {
            return __namesake(self, part);
        }
        if __dp::is_shadowed(&__IS_SHADOWED, "pieces", &|| (), &__namesake) {
            return body_again!("as written");
        }
    }
    let __shelf0 = __dp::shelf_of(&self.parts);
    let __table = &__dp::kept_in(
            __shelf0,
            || (),
            || {
                let __site = __dp::site!("pieces", part : usize, "part" = part);
                (__dp::unranged_table!(__site, __dp::by_value(), usize => u64), ())
            },
        )
        .0;
    __dp::solve_rarely(
        __table,
        part,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let __fn_pieces = __dp::inlined(
                #[inline(always)]
                move |_: &Self, part| __recur.call(__caller, part),
            );
            let part = __key;
            1
                + self
                    .parts[part]
                    .iter()
                    .map(#[inline(always)] |&inner| __fn_pieces(self, inner))
                    .sum::<u64>()
        },
    )
}
