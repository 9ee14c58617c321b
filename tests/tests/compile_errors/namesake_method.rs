use memo_dp::memo_dp;

struct S(Vec<S>);

impl S {
    #[memo_dp]
    fn len(&self) -> usize {
        self.0.len()
    }
}

fn main() {}

// Advice: `<Type>::method(..)`
// Edit: «self.0.len()» to «<Vec<_>>::len(&self.0) + self.0.iter().map(|child| child.len()).sum::<usize>()»
// Then: S(vec![S(vec![S(vec![])])]).len() == 2
