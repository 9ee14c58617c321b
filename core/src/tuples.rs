//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

/// Calls `$apply` for each length of tuple up to [`LONGEST_TUPLE`](crate::limits::LONGEST_TUPLE), with a type
/// name and an index per field, and then whatever follows a `;`.
macro_rules! each_tuple {
    ($apply:ident $($more:tt)*) => {
        each_tuple!(@ $apply [$($more)*] [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    (@ $apply:ident [$($more:tt)*] [$($done:tt)*] $field:ident $at:tt $($rest:tt)*) => {
        $apply!($($done)* $field $at $($more)*);
        each_tuple!(@ $apply [$($more)*] [$($done)* $field $at] $($rest)*);
    };
    (@ $apply:ident $more:tt $done:tt) => {};
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_length_up_to_the_limit() {
        let mut lengths = Vec::new();
        macro_rules! count {
            ($($field:ident $at:tt)*) => { lengths.extend([[$($at),*].len()]) };
        }
        each_tuple!(count);
        assert_eq!(lengths, (1..=crate::limits::LONGEST_TUPLE).collect::<Vec<_>>());
    }
}
