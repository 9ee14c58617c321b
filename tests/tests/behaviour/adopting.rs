//! Forms that code has before it gains the attribute.

use std::collections::HashMap;

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

#[test]
fn a_key_by_content_keeps_its_named_lifetime() {
    #[memo_dp(by_content(town, toll), handle = table)]
    fn routes<'a>(
        roads: &HashMap<&'a str, Vec<&'a str>>,
        town: &'a str,
        toll: Option<&'a str>,
    ) -> u32 {
        ran();
        roads[town]
            .iter()
            .map(|next| routes(roads, next, toll.or(Some("paid"))))
            .sum::<u32>()
            .max(1)
    }
    #[memo_dp]
    mod group {
        #[memo_dp(by_content(word))]
        #[allow(clippy::needless_lifetimes)]
        pub fn even<'a>(word: &'a str) -> bool {
            word.is_empty() || odd(&word[1..])
        }
        #[memo_dp(by_content(word))]
        fn odd(word: &'static str) -> bool {
            !word.is_empty() && even(&word[1..])
        }
    }
    let roads = HashMap::from([("a", vec!["b", "c"]), ("b", vec!["c", "c"]), ("c", vec![])]);
    assert_eq!(counted(|| routes(&roads, "a", None)), (3, 3));
    assert_eq!((table(&roads, "b", None).value(), group::even("ab")), (2, true));
}

#[test]
fn helpers_on_the_cycle_take_impl_trait() {
    #[memo_dp]
    mod splits {
        #[memo_dp(n in 0..=n, handle = table)]
        pub fn ways(n: u32) -> u64 {
            super::ran();
            if n == 0 { 1 } else { total(0..n) }
        }
        fn total(sizes: impl Iterator<Item = u32>) -> u64 {
            of_each(sizes.filter(|_| true))
        }
        fn of_each(sizes: impl Iterator<Item = u32>) -> u64 {
            sizes.map(ways).sum()
        }
    }
    assert_eq!(
        counted(|| (splits::ways(50), splits::table(50).value())),
        ((1 << 49, 1 << 49), 102)
    );
}

#[test]
fn a_method_is_called_on_a_result_of_impl_trait() {
    #[memo_dp(n in 0..=n)]
    fn halvings(n: u32) -> impl Iterator<Item = u32> + Clone {
        ran();
        let mut chain = vec![n];
        if n > 1 {
            let rest = halvings(n / 2);
            chain.extend(rest.zip(halvings(n / 2)).map(|(a, _)| a));
        }
        chain.into_iter()
    }
    struct Step(u32);
    impl Step {
        #[memo_dp]
        fn down(&self, n: u32) -> impl Iterator<Item = u32> + Clone + use<> {
            let below: Vec<_> =
                if n < self.0 { Vec::new() } else { self.down(n - self.0).collect() };
            below.into_iter().chain([n])
        }
    }
    assert_eq!(counted(|| halvings(10).collect::<Vec<_>>()), (vec![10, 5, 2, 1], 4));
    assert!(Step(3).down(7).eq([1, 4, 7]));
}

#[test]
fn macros_are_given_context() {
    macro_rules! debug {
        ($($value:expr),*) => { let _ = format!("{:?}", ($(&$value),*)); };
    }
    macro_rules! chmin {
        ($least:expr, $other:expr) => {
            if $other < $least {
                $least = $other
            }
        };
    }
    macro_rules! least {
        ($a:expr, $b:expr) => {
            $a.min($b)
        };
    }
    #[memo_dp(i in 0..=a.len(), bottom_up, handle = table)]
    fn capped(a: &[usize], k: usize, i: usize) -> usize {
        ran();
        debug!(i, k, a);
        let Some(mut own) = a.get(i).copied() else { return 0 };
        chmin!(own, k);
        let rest = (0..2).map(move |_| capped(a, k, i + 1)).max().unwrap();
        own + rest + least!(k, capped(a, k, i + 1)) * (i / 99)
    }
    let (found, runs) = counted(|| capped(&[3; 50], 2, 0));
    assert!(found == 100 && runs <= 52, "{runs}");
    assert_eq!(table(&[1, 2, 3], 2, 0).get(1), 4);
}

#[test]
fn a_macro_that_binds_a_name_anew_still_makes_it_a_key() {
    macro_rules! bump {
        ($name:ident) => {
            let $name = $name + 1;
        };
    }
    #[memo_dp(n in 0..=n)]
    fn count(k: u8, n: usize) -> u8 {
        bump!(k);
        if n == 0 { k } else { count(k, n - 1) }
    }
    assert_eq!(count(0, 4), 5);
}

#[test]
fn a_body_may_use_threads_for_other_work() {
    use rayon::prelude::*;
    #[memo_dp(n in 0..=n, bottom_up)]
    fn total(n: u64) -> u64 {
        ran();
        (0..n.min(2)).map(|_| total(n - 1)).max().unwrap_or(0)
            + (0..=n).into_par_iter().sum::<u64>()
    }
    let (found, runs) = counted(|| total(40));
    assert!(found == 40 * 41 * 42 / 6 && runs <= 42, "{runs}");
}

#[test]
fn a_method_that_returns_a_reference_makes_no_temporary() {
    struct Words([String; 2]);
    impl Words {
        fn concat(&self, start: &str) -> &String {
            &self.0[start.len() - 1]
        }
    }
    #[memo_dp]
    fn longer<'a>(words: &'a Words, word: &'a str) -> usize {
        if word.len() == 3 { 0 } else { 1 + longer(words, words.concat(word).as_str()) }
    }
    assert_eq!(longer(&Words(["aa".into(), "aaa".into()]), "a"), 2);
}

#[test]
fn a_grid_reads_packed_fields_and_lends_items_for_a_named_lifetime() {
    #[repr(C, packed)]
    struct Packed<'a>(u8, &'a [u8]);
    #[memo_dp(i in 0..=words.len(), j in 0..=i + 60, bottom_up)]
    #[allow(clippy::ptr_arg)]
    fn common<'a>(
        words: &'a Vec<String>,
        text: &Packed<'_>,
        same: &dyn Fn(&'a str, u8) -> bool,
        i: usize,
        j: usize,
    ) -> u32 {
        if i == words.len() || j == text.1.len() {
            0
        } else if same(&words[i], text.1[j]) {
            1 + common(words, text, same, i + 1, j + 1)
        } else {
            common(words, text, same, i + 1, j).max(common(words, text, same, i, j + 1))
        }
    }
    let words = vec![String::from("ab"); 50];
    assert_eq!(
        common(&words, &Packed(0, &[2, 1].repeat(30)), &|word, len| word.len() == len.into(), 0, 0),
        30
    );
}
