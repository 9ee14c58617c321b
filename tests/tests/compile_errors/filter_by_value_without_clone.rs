use memo_dp::{memo_dp, range_query};

/// It derefs to a type that has another order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Falling(std::cmp::Reverse<u32>);

impl std::ops::Deref for Falling {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0.0
    }
}

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[Falling], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    assert_eq!(f(&[3, 2, 1].map(|n| Falling(std::cmp::Reverse(n))), 2), 3);
}

// Advice: Clone
// Edit: «derive(PartialEq» to «derive(Clone, PartialEq»
