/// Calls `$apply` for each length of tuple up to [`LONGEST_TUPLE`](crate::limits::LONGEST_TUPLE),
/// with a type name and an index per field.
///
/// Like every macro here that writes impls, it first names the item that they are for, and perhaps
/// a method of theirs; a bundle leaves the call out unless it uses all of those.
macro_rules! each_tuple {
    ($($owner:ident)+: $apply:ident) => {
        each_tuple!($($owner)+: $apply [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($($owner:ident)+: $apply:ident [$($done:tt)*] $field:ident $at:tt $($rest:tt)*) => {
        $apply!($($owner)+: $($done)* $field $at);
        each_tuple!($($owner)+: $apply [$($done)* $field $at] $($rest)*);
    };
    ($($owner:ident)+: $apply:ident [$($field:ident $at:tt)*]) => {
        #[cfg(not(bundled))]
        const _: [usize; $crate::limits::LONGEST_TUPLE] = [$($at),*];
    };
}
