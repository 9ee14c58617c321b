use memo_dp::memo_dp;

trait Size {
    fn size(&self) -> usize;
}

impl<T: Size> Size for Box<T> {
    fn size(&self) -> usize {
        8 + (**self).size()
    }
}

struct List(Option<Box<List>>);

impl Size for List {
    #[memo_dp]
    fn size(&self) -> usize {
        self.0.as_ref().map_or(1, |rest| rest.size())
    }
}

fn main() {}

// Advice: write `(**boxed).f(..)`
// Edit: «rest.size()» to «(**rest).size() + 1»
// Then: List(Some(Box::new(List(None)))).size() == 2
