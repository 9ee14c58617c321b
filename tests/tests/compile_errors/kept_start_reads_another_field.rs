use memo_dp::{Kept, memo_dp};

struct Ring {
    len: Kept<u32>,
    floor: u32,
}

impl Ring {
    #[memo_dp(keep = self.len, fixpoint = self.floor)]
    fn top(&self, at: u32) -> u32 {
        if at > 9 { at } else { self.top((at + 1) % *self.len).max(at) }
    }
}

fn main() {
    let ring = Ring { len: Kept::new(3), floor: 0 };
    assert_eq!(ring.top(ring.floor), 2);
}

// Advice: it may read only that of `self`
// Edit: «= self.floor» to «= *self.len - 3»
