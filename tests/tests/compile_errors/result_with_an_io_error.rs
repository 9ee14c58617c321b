use memo_dp::memo_dp;

#[memo_dp]
fn f(tolls: &[&str], at: usize) -> Result<u64, std::io::Error> {
    let Some(toll) = tolls.get(at) else { return Ok(0) };
    let toll = std::io::read_to_string(toll.as_bytes())?.len() as u64;
    Ok(toll + f(tolls, at + 1)?.min(f(tolls, at + 2)?))
}

fn main() {}

// Advice: `Result<T, Rc<E>>`
// Edit: «, std::io::Error» to «, std::rc::Rc<std::io::Error>»
// Edit: «bytes())?» to «bytes()).map_err(|e| std::rc::Rc::new(e.into()))?»
// Then: f(&["1", "2", "3"], 0).ok() == Some(2)
// Advice: `Result<T, String>`
// Edit: «, std::io::Error» to «, String»
// Edit: «bytes())?» to «bytes()).map_err(|e| e.to_string())?»
// Then: f(&["1", "2", "3"], 0).ok() == Some(2)
