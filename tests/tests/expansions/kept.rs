/// A table that lives with `self.parts`.
#[memo_dp(keep = self.parts)]
fn pieces(&self, part: usize) -> u64 {
    1 + self.parts[part].iter().map(|&inner| self.pieces(inner)).sum::<u64>()
}
