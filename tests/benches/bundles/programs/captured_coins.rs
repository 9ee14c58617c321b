//! The ways to make a sum from square coins, from `capture!`.

use memo_dp::capture;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (coins, sum): (Vec<usize>, usize) = ((1..=numbers[0]).map(|n| n * n).collect(), numbers[1]);
    capture! {
        #[memo_dp(i in 0..=coins.len(), left in 0..=sum, bottom_up)]
        fn ways(i: usize, left: usize) -> u64 {
            let Some(&coin) = coins.get(i) else { return u64::from(left == 0) };
            (ways(i + 1, left) + if coin <= left { ways(i, left - coin) } else { 0 }) % 1_000_000_007
        }
    }
    println!("{}", ways(0, sum));
}
