//! Calls that look like recursion, and go to another method.

use std::ops::Deref;

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

use crate::FIB_60;

#[test]
fn an_inherent_method_wins_over_the_traits() {
    trait Priced {
        fn cost(&self, n: u64) -> u64;
    }
    struct Road;
    struct Track;
    impl Road {
        #[allow(clippy::unused_self)]
        fn cost(&self, n: u64) -> u64 {
            100 + n
        }
    }
    macro_rules! priced {
        ($($ty:ty),*) => {$(
            impl Priced for $ty {
                #[memo_dp]
                fn cost(&self, n: u64) -> u64 {
                    ran();
                    if n < 2 { n } else { self.cost(n - 1) + Self::cost(self, n - 2) }
                }
            }
        )*};
    }
    priced!(Road, Track);
    trait Tolled {
        fn cost(&self, n: u64) -> u64;
    }
    impl Tolled for Road {
        #[memo_dp]
        fn cost(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { 1 + Road::cost(self, n - 1) }
        }
    }
    assert_eq!(Tolled::cost(&Road, 3), 103);
    assert_eq!(counted(|| Priced::cost(&Road, 3)), (203, 1));
    assert_eq!(counted(|| Priced::cost(&Track, 60)), (FIB_60, 61));
}

#[test]
fn a_nested_function_may_get_self_through_deref() {
    struct Road(u64);
    impl Road {
        fn cost(&self, n: u64) -> u64 {
            self.0 * n
        }
    }
    struct Trip(Road);
    impl Deref for Trip {
        type Target = Road;

        fn deref(&self) -> &Road {
            &self.0
        }
    }
    impl Trip {
        #[memo_dp]
        fn cost(&self, n: u64) -> u64 {
            fn toll(road: &Road, n: u64) -> u64 {
                road.cost(n)
            }
            fn both(trip: &Trip, n: u64) -> u64 {
                trip.cost(n - 1) + trip.cost(n - 2)
            }
            ran();
            if n < 2 { toll(self, n) } else { both(self, n) }
        }
    }
    assert_eq!(counted(|| Trip(Road(3)).cost(60)), (3 * FIB_60, 61));
}
