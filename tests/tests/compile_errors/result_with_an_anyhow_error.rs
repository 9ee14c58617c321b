use memo_dp::memo_dp;

#[memo_dp]
fn f(tolls: &[&str], at: usize) -> Result<u64, anyhow::Error> {
    let Some(toll) = tolls.get(at) else { return Ok(0) };
    let toll = toll.parse::<u64>()?;
    Ok(toll + f(tolls, at + 1)?.min(f(tolls, at + 2)?))
}

fn main() {}

// Advice: `Result<T, Rc<E>>`
// Edit: «, anyhow::Error» to «, std::rc::Rc<anyhow::Error>»
// Edit: «<u64>()?» to «<u64>().map_err(|e| std::rc::Rc::new(e.into()))?»
// Then: f(&["1", "2", "3"], 0).ok() == Some(3) && f(&["1", "x"], 0).is_err()
// Advice: `Result<T, String>`
// Edit: «, anyhow::Error» to «, String»
// Edit: «<u64>()?» to «<u64>().map_err(|e| e.to_string())?»
// Then: f(&["1", "2", "3"], 0).ok() == Some(3) && f(&["1", "x"], 0).is_err()
