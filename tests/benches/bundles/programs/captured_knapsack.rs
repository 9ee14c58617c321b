//! The items of a best knapsack, from `capture!`.

use memo_dp::{capture, step};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let items: Vec<(usize, u64)> = numbers[2..].chunks(2).map(|item| (item[0], item[1] as u64)).collect();
    let limit = numbers[1];
    capture! {
        #[memo_dp(i in 0..=items.len(), room in 0..=limit, bottom_up, handle = table, steps = Option<usize>)]
        fn best(i: usize, room: usize) -> u64 {
            let Some(&(weight, value)) = items.get(i) else { return 0 };
            let skip = step!(None, best(i + 1, room));
            if weight > room { skip } else { skip.max(step!(Some(i), value + best(i + 1, room - weight))) }
        }
    }
    println!("{} {:?}", best(0, limit), table.at(0, limit).steps().flatten().collect::<Vec<_>>());
}
