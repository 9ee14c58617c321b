//! Each line defines a cell as a sum of numbers and cells, such as `total = rent + food + 20`. Print each cell's value,
//! or why it has none. A cell that is not defined is zero.
//!
//! State: the cell's name. Cost: each cell runs once.
//! Shows: `on_cycle`, which marks exactly the cells on a cycle, whichever is asked first.

use std::collections::HashMap;
use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

type Sheet<'a> = HashMap<&'a str, &'a str>;

#[memo_dp(by_content(cell), on_cycle = Err("is circular"), handle = values)]
fn value(sheet: &Sheet<'_>, cell: &str) -> Result<i64, &'static str> {
    let terms = sheet.get(cell).unwrap_or(&"0").split('+').map(str::trim);
    // Every term is read, as a cycle is one of calls that really run.
    let terms: Vec<_> = terms.map(|term| term.parse().or_else(|_| value(sheet, term))).collect();
    terms.iter().try_fold(0_i64, |sum, term| {
        sum.checked_add(term.map_err(|_| "needs a cell that has no value")?).ok_or("is too large")
    })
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let cells = text.lines().filter_map(|line| line.split_once('='));
    let cells: Vec<_> = cells.map(|(name, sum)| (name.trim(), sum)).collect();
    let sheet: Sheet<'_> = cells.iter().copied().collect();
    let values = values(&sheet, "");
    for (name, _) in cells {
        match values.get(name) {
            Ok(value) => println!("{name} = {value}"),
            Err(why) => println!("{name} {why}"),
        }
    }
}
