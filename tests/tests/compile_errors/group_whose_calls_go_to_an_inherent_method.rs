use memo_dp::memo_dp;

struct Road;

impl Road {
    fn f(&self, _: u32) -> u32 { 4 }
}

trait Priced {
    fn f(&self, n: u32) -> u32;
}

#[memo_dp]
impl Priced for Road {
    #[memo_dp]
    fn f(&self, n: u32) -> u32 {
        if n == 0 { 0 } else { self.f(n - 1) + 2 }
    }
}

fn main() {
    assert_eq!(Priced::f(&Road, 3), 6);
}

// Advice: rename one
// Edit: «fn f(&self, _» to «fn g(&self, _»
// Advice: remove `#[memo_dp]`
// Edit: «#[memo_dp]» to «»
