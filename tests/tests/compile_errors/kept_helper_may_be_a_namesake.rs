use memo_dp::{Kept, memo_dp};

struct Shop {
    items: Kept<Vec<u32>>,
    rate: u32,
}

impl Shop {
    fn scale(&self) -> u32 {
        self.rate
    }
}

trait Priced {
    fn scale(&self) -> u32;
    fn total(&self) -> u32;
}

#[memo_dp]
impl Priced for Shop {
    fn scale(&self) -> u32 {
        self.items[0]
    }

    #[memo_dp(keep = self.items)]
    fn total(&self) -> u32 {
        self.scale()
    }
}

fn main() {}

// No advice.
