use memo_dp::{Kept, memo_dp};

#[derive(Debug, Default)]
struct Book {
    pages: Kept<Vec<u32>>,
}

#[memo_dp]
impl Book {
    #[memo_dp(keep = self.pages)]
    fn width(&self) -> usize {
        self.text().len()
    }

    fn text(&self) -> String {
        format!("{self:?}")
    }
}

fn main() {}

// No advice.
