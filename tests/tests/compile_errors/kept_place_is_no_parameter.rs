use memo_dp::{Kept, memo_dp};

#[memo_dp(keep = memo)]
fn double(n: u32) -> u32 {
    2 * n
}

fn main() {
    let _ = Kept::new(());
}

// No advice.
