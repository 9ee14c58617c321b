// size
//   shares its solve with: `field_size`
//   context: `fields`, because every recursive call passes it on
//   key: `name`, because a recursive call passes `fields[owner][at]`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; new for each outermost call
//   cycles: each state on one has the result `Err(name)`
// field_size
//   shares its solve with: `size`
//   context: `fields`, because every recursive call passes it on
//   key: `owner`, because `size` passes its `name`, which is not the same in every call
//   key: `at`, because a recursive call passes `at`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; new for each outermost call
//   cycles: each state on one has the result `Err(owner)`
/// Each member has a table and a rule, and all share one graph of open states.
mod types {
    fn size(fields: &[Vec<usize>], name: usize) -> Result<u64, usize> {
        use ::memo_dp::__private as __dp;
        __dp::refuse_if!(
            SharesCell : (&& __dp::TypeOf:: < Result < u64, usize > > ::IT)
            .__shares_cell(),
            "every call of `size` with the same keys would share this result's cell, where the plain function makes a new one; take the cell out of the result, or write `shared_results` if nobody edits it"
        );
        let __site = __dp::site!("size", name : usize, "name" = name).with_cycles();
        let __table = &<Result<
            u64,
            usize,
        > as __dp::Storable<
            _,
            _,
        >>::checked_table(
            __dp::unranged_table!(
                __site, __dp::by_value(), usize => Result < u64, usize >
            ),
        );
        __dp::watch_for_loops!(
            ::std::option::Option::Some(__table) => Result < u64, usize >, [fields], []
        );
        let __table1 = &::std::cell::OnceCell::new();
        {
            let __key = name;
            let __link0 = &__dp::Link::<
                dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _,
            >::unbound();
            let __link1 = &__dp::Link::<
                dyn ::std::ops::Fn(__dp::Caller<'_>, _, _) -> _,
            >::unbound();
            let (__graph, __members) = (&__dp::Graph::default(), &__dp::Link::unbound());
            let __open0 = &__dp::OpenStates::default();
            let __solver0 = &__dp::in_group::<
                usize,
                Result<u64, usize>,
                _,
                _,
                _,
                _,
            >(
                (__graph, __members, ()),
                (0, __open0),
                __dp::on_cycle::<
                    usize,
                    Result<u64, usize>,
                    _,
                >(|__key| {
                    let name = __key;
                    let (name,): (usize,) = (::std::clone::Clone::clone(name),);
                    let _ = &name;
                    Err(name)
                }),
                |__caller, __key| -> Result<u64, usize> {
                    let field_size = __dp::inlined(
                        #[inline(always)]
                        move |_: &[Vec<usize>], owner, at| -> Result<u64, usize> {
                            let owner: usize = owner;
                            let at: usize = at;
                            __link1.bound()(__caller, owner, at)
                        },
                    );
                    let name = __key;
                    __dp::inlined_map(
                            0..fields[name].len(),
                            #[inline(always)]
                            |at| field_size(fields, name, at),
                        )
                        .sum()
                },
            );
            let __open1 = &__dp::OpenStates::default();
            let __solver1 = &__dp::in_group::<
                (usize, usize),
                Result<u64, usize>,
                _,
                _,
                _,
                _,
            >(
                (__graph, __members, ()),
                (1, __open1),
                __dp::on_cycle::<
                    (usize, usize),
                    Result<u64, usize>,
                    _,
                >(|__key| {
                    let (owner, _) = __key;
                    let (owner,): (usize,) = (::std::clone::Clone::clone(owner),);
                    let _ = &owner;
                    Err(owner)
                }),
                |__caller, __key| -> Result<u64, usize> { body_of!(field_size) },
            );
            let __all: &[&dyn __dp::Member<Rank = _>; 2] = &[__solver0, __solver1];
            __members.bind(&__all[..]);
            let __body0: &dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _ = &|
                __caller,
                __given1|
            {
                let name: usize = __given1;
                let (__table, __key) = (__table, name);
                __solver0.call(__table, __caller, __key)
            };
            __link0.bind(__body0);
            let __body1: &dyn ::std::ops::Fn(__dp::Caller<'_>, _, _) -> _ = &|
                __caller,
                __given1,
                __given2|
            {
                let owner: usize = __given1;
                let at: usize = __given2;
                let (__table, __key) = (
                    __table1
                        .get_or_init(|| {
                            let __site = __dp::site!(
                                "field_size", (owner, at) : (usize, usize), "owner" = owner,
                                "at" = at
                            )
                                .with_cycles();
                            <Result<
                                u64,
                                usize,
                            > as __dp::Storable<
                                _,
                                _,
                            >>::checked_table(
                                __dp::unranged_table!(
                                    __site, (__dp::by_value(), __dp::by_value()), (usize, usize)
                                    => Result < u64, usize >
                                ),
                            )
                        }),
                    (owner, at),
                );
                __solver1.call(__table, __caller, __key)
            };
            __link1.bind(__body1);
            __solver0.call(__table, ::std::option::Option::None, __key)
        }
    }
    fn field_size(fields: &[Vec<usize>], owner: usize, at: usize) -> Result<u64, usize> {
        use ::memo_dp::__private as __dp;
        __dp::refuse_if!(
            SharesCell : (&& __dp::TypeOf:: < Result < u64, usize > > ::IT)
            .__shares_cell(),
            "every call of `field_size` with the same keys would share this result's cell, where the plain function makes a new one; take the cell out of the result, or write `shared_results` if nobody edits it"
        );
        let __site = __dp::site!(
            "field_size", (owner, at) : (usize, usize), "owner" = owner, "at" = at
        )
            .with_cycles();
        let __table = &<Result<
            u64,
            usize,
        > as __dp::Storable<
            _,
            _,
        >>::checked_table(
            __dp::unranged_table!(
                __site, (__dp::by_value(), __dp::by_value()), (usize, usize) => Result <
                u64, usize >
            ),
        );
        __dp::watch_for_loops!(
            ::std::option::Option::Some(__table) => Result < u64, usize >, [fields], []
        );
        let __table1 = &::std::cell::OnceCell::new();
        {
            let __key = (owner, at);
            let __link0 = &__dp::Link::<
                dyn ::std::ops::Fn(__dp::Caller<'_>, _, _) -> _,
            >::unbound();
            let __link1 = &__dp::Link::<
                dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _,
            >::unbound();
            let (__graph, __members) = (&__dp::Graph::default(), &__dp::Link::unbound());
            let __open0 = &__dp::OpenStates::default();
            let __solver0 = &__dp::in_group::<
                (usize, usize),
                Result<u64, usize>,
                _,
                _,
                _,
                _,
            >(
                (__graph, __members, ()),
                (0, __open0),
                __dp::on_cycle::<
                    (usize, usize),
                    Result<u64, usize>,
                    _,
                >(|__key| {
                    let (owner, _) = __key;
                    let (owner,): (usize,) = (::std::clone::Clone::clone(owner),);
                    let _ = &owner;
                    Err(owner)
                }),
                |__caller, __key| -> Result<u64, usize> {
                    let size = __dp::inlined(
                        #[inline(always)]
                        move |_: &[Vec<usize>], name| -> Result<u64, usize> {
                            let name: usize = name;
                            __link1.bound()(__caller, name)
                        },
                    );
                    let (owner, at) = __key;
                    Ok(size(fields, fields[owner][at])? + 1)
                },
            );
            let __open1 = &__dp::OpenStates::default();
            let __solver1 = &__dp::in_group::<
                usize,
                Result<u64, usize>,
                _,
                _,
                _,
                _,
            >(
                (__graph, __members, ()),
                (1, __open1),
                __dp::on_cycle::<
                    usize,
                    Result<u64, usize>,
                    _,
                >(|__key| {
                    let name = __key;
                    let (name,): (usize,) = (::std::clone::Clone::clone(name),);
                    let _ = &name;
                    Err(name)
                }),
                |__caller, __key| -> Result<u64, usize> { body_of!(size) },
            );
            let __all: &[&dyn __dp::Member<Rank = _>; 2] = &[__solver0, __solver1];
            __members.bind(&__all[..]);
            let __body0: &dyn ::std::ops::Fn(__dp::Caller<'_>, _, _) -> _ = &|
                __caller,
                __given1,
                __given2|
            {
                let owner: usize = __given1;
                let at: usize = __given2;
                let (__table, __key) = (__table, (owner, at));
                __solver0.call(__table, __caller, __key)
            };
            __link0.bind(__body0);
            let __body1: &dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _ = &|
                __caller,
                __given1|
            {
                let name: usize = __given1;
                let (__table, __key) = (
                    __table1
                        .get_or_init(|| {
                            let __site = __dp::site!("size", name : usize, "name" = name)
                                .with_cycles();
                            <Result<
                                u64,
                                usize,
                            > as __dp::Storable<
                                _,
                                _,
                            >>::checked_table(
                                __dp::unranged_table!(
                                    __site, __dp::by_value(), usize => Result < u64, usize >
                                ),
                            )
                        }),
                    name,
                );
                __solver1.call(__table, __caller, __key)
            };
            __link1.bind(__body1);
            __solver0.call(__table, ::std::option::Option::None, __key)
        }
    }
}
