use memo_dp::memo_dp;

struct Answer;

#[memo_dp]
fn f(n: u32) -> Answer {
    if n == 0 { Answer } else { f(n - 1) }
}

fn main() {
    f(1);
}

// Advice: derive `Clone`
// Edit: «struct» to «#[derive(Clone)] struct»
// Then: matches!(f(3), Answer)
// Advice: wrap the result in `Rc`
// Edit: «-> Answer» to «-> std::rc::Rc<Answer>»
// Edit: «{ Answer }» to «{ Answer.into() }»
// Then: std::rc::Rc::strong_count(&f(3)) == 1
