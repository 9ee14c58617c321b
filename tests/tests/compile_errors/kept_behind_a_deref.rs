use memo_dp::{Kept, memo_dp};

struct Priced {
    items: Kept<Vec<u32>>,
    rate: u32,
}

impl std::ops::Deref for Priced {
    type Target = Kept<Vec<u32>>;

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

#[memo_dp(keep = priced)]
fn total(priced: &Priced) -> u32 {
    priced.rate * priced.iter().sum::<u32>()
}

fn main() {}

// No advice.
