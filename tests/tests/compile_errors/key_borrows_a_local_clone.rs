#[memo_dp::memo_dp]
fn orders(piles: &Vec<u8>) -> u64 {
    let mut total = 0;
    for at in (0..piles.len()).filter(|&at| piles[at] > 0) {
        let mut rest = piles.clone();
        rest[at] -= 1;
        total += orders(&rest);
    }
    total.max(1)
}

fn main() {
    assert_eq!(orders(&vec![2, 2, 2]), 90);
}

// Advice: write `by_content(piles)`
// Edit: «memo_dp]» to «memo_dp(by_content(piles))]»
