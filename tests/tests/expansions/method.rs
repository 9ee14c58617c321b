/// A receiver that changes is a key, under the name `__self`.
#[memo_dp]
fn size(&self) -> u64 {
    1 + self.children.iter().map(|child| child.size()).sum::<u64>()
}
