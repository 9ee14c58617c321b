#[memo_dp::memo_dp(keep = tolls)]
fn total(tolls: &Vec<u32>, from: usize) -> u32 {
    tolls.get(from).map_or(0, |toll| toll + total(tolls, from + 1))
}

fn main() {
    assert_eq!(total(&vec![1, 2].into(), 0), 3);
}

// Advice: wrap its type in `Kept`
// Edit: «&Vec<u32>» to «&memo_dp::Kept<Vec<u32>>»
