//! A `static` in a body exists once, however often the body is compiled.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::{capture, memo_dp};

/// The same for all states only if all see one `place`.
fn agreed<T>(earlier: Option<usize>, place: &T) -> usize {
    let address = std::ptr::from_ref(place).addr();
    assert!(earlier.is_none_or(|earlier| earlier == address));
    address
}

#[test]
fn a_sweep_and_its_handle_share_it() {
    #[memo_dp(n in 0..=n, bottom_up, handle = table)]
    fn place(n: usize) -> usize {
        const FIRST: usize = 3;
        fn next() -> usize {
            PLACE.fetch_add(1, Relaxed)
        }
        static PLACE: AtomicUsize = AtomicUsize::new(FIRST);
        assert!(next() >= FIRST);
        agreed((n > 0).then(|| place(n - 1)), &PLACE)
    }
    assert_eq!(place(1001), table(7).value());
}

#[test]
fn so_do_inner_blocks_nested_functions_and_thread_locals() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn places(n: usize) -> [usize; 4] {
        thread_local!(static OWN: Cell<u8> = const { Cell::new(0) });
        fn nested(earlier: Option<usize>) -> usize {
            static PLACE: AtomicUsize = AtomicUsize::new(0);
            agreed(earlier, &PLACE)
        }
        let earlier = if n > 0 { places(n - 1).map(Some) } else { [None; 4] };
        let first = {
            static PLACE: AtomicUsize = AtomicUsize::new(1);
            agreed(earlier[0], &PLACE)
        };
        let second = {
            static PLACE: AtomicUsize = AtomicUsize::new(2);
            agreed(earlier[1], &PLACE)
        };
        [first, second, nested(earlier[2]), OWN.with(|own| agreed(earlier[3], own))]
    }
    assert_eq!(std::collections::BTreeSet::from(places(500)).len(), 4);
}

#[test]
fn so_do_groups_methods_and_capture() {
    struct Road;
    #[memo_dp]
    impl Road {
        #[memo_dp(n in 0..=n, bottom_up, handle = table)]
        fn even(&self, n: usize) -> usize {
            static PLACE: AtomicUsize = AtomicUsize::new(0);
            agreed((n > 0).then(|| self.odd(n - 1)), &PLACE)
        }

        #[memo_dp(n in 0..=n)]
        fn odd(&self, n: usize) -> usize {
            self.even(n.saturating_sub(1))
        }
    }
    assert_eq!([Road.even(400), Road.odd(9)], [Road.table(8).value(); 2]);
    capture! {
        #[memo_dp(n in 0..=500, bottom_up)]
        fn place(n: usize) -> usize {
            static PLACE: AtomicUsize = AtomicUsize::new(0);
            agreed((n > 0).then(|| place(n - 1)), &PLACE)
        }
    }
    assert_eq!(place(600), place(0));
}

#[test]
fn its_value_sees_what_the_body_sees() {
    #![deny(unused)]
    const RATE: usize = 1;
    mod winter {
        pub const RATE: usize = 100;
    }
    struct Rule {
        size: usize,
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    #[allow(clippy::wildcard_imports)]
    fn fees(n: usize) -> [usize; 4] {
        use std::str::FromStr;
        use std::sync::atomic::*;
        use std::sync::*;
        use winter::*;

        const WIDTH: usize = 7;
        const fn size() -> usize {
            3
        }
        static GLOBBED: AtomicU8 = AtomicU8::new(RATE as u8);
        static PARSED: LazyLock<usize> =
            LazyLock::new(|| usize::from_str(&format!("{WIDTH}")).unwrap());
        static RULE: Rule = Rule { size: size() };
        thread_local!(static OWN: Cell<usize> = const { Cell::new(RATE + WIDTH) });
        if n == 0 {
            [GLOBBED.load(Relaxed).into(), *PARSED, RULE.size, OWN.get()]
        } else {
            fees(n - 1)
        }
    }
    assert_eq!((fees(9), RATE), ([100, 7, 3, 107], 1));
}
