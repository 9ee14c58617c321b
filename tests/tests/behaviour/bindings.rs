//! A name that looks passed on, but is another binding. Taking it for context would be a silent
//! wrong answer, so each is compared with its plain twin.

use memo_dp_tests::{counted, ran, twins};

macro_rules! declare {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

macro_rules! with {
    ($name:ident, $value:expr, $body:expr) => {{
        let $name = $value;
        $body
    }};
}

macro_rules! bump {
    ($name:ident + $by:expr) => {
        let $name = ($name + $by) % 5;
    };
}

macro_rules! cases {
    ($($name:ident($k:ident, $n:ident) $body:block)*) => {
        twins! {$(
            #[memo_dp]
            #[allow(irrefutable_let_patterns, clippy::all, clippy::pedantic)]
            pub fn $name($k: u64, $n: u64) -> u64 {
                ran();
                if $n < 2 { return $k; }
                $name($k, $n - 2) + $body
            }
        )*}
        $(
            #[test]
            fn $name() {
                assert_eq!(memoized::$name(1, 16), plain::$name(1, 16));
                assert!(counted(|| memoized::$name(1, 60)).1 <= 5 * 61);
            }
        )*
    };
}

cases! {
    by_let(k, n) { let k = (k + 1) % 5; by_let(k, n - 1) }
    by_let_else(k, n) { let Some(k) = Some((k + 1) % 5) else { return 0 }; by_let_else(k, n - 1) }
    by_for(k, n) { let mut sum = 0; for &k in &[(k + 2) % 5] { sum += by_for(k, n - 1); } sum }
    by_match(k, n) { match (k + 1) % 5 { 0 => 1, k => by_match(k, n - 1) } }
    by_guard(k, n) { match (k + 1) % 5 { k if by_guard(k, n - 1) % 2 == 0 => 1, _ => 2 } }
    by_at_pattern(k, n) { match (k + 1) % 5 { k @ 1.. => by_at_pattern(k, n - 1), _ => 7 } }
    by_if_let(k, n) { if let k = (k + 3) % 5 && k > 0 { by_if_let(k, n - 1) } else { by_if_let(k, n - 1) } }
    by_while_let(k, n) { let (mut next, mut sum) = (Some((k + 1) % 5), 0); while let Some(k) = next.take() { sum += by_while_let(k, n - 1); } sum }
    by_closure(k, n) { Some((k + 1) % 5).map_or(0, |k| by_closure(k, n - 1)) }
    by_struct_pattern(k, n) { struct P { k: u64 } let P { k } = P { k: (k + 1) % 5 }; by_struct_pattern(k, n - 1) }
    by_declaring_macro(k, n) { declare!(k = (k + 1) % 5); by_declaring_macro(k, n - 1) }
    by_enclosing_macro(k, n) { with!(k, (k + 1) % 5, by_enclosing_macro(k, n - 1)) }
    by_operator_macro(k, n) { bump!(k + 2); by_operator_macro(k, n - 1) }
    by_matches(k, n) { u64::from(matches!((k + 1) % 5, k if by_matches(k, n - 1) % 2 == 0)) }
    inside_a_std_macro(k, n) { vec![{ let k = (k + 1) % 5; inside_a_std_macro(k, n - 1) }][0] }
}

#[test]
fn a_binding_ends_with_its_scope() {
    struct Weight(u64);
    // `Weight` has no `Hash`, so this compiles only if `weight` is context.
    #[memo_dp::memo_dp(context(weight))]
    fn fib(weight: &Weight, n: u64) -> u64 {
        ran();
        let factor = {
            let weight = weight.0;
            weight * weight
        };
        if let Some(weight) = 1u64.checked_sub(n) {
            1 - weight
        } else {
            fib(weight, n - 1) + factor * fib(weight, n - 2)
        }
    }
    assert_eq!(counted(|| fib(&Weight(1), 60)), (crate::FIB_60, 61));
}
