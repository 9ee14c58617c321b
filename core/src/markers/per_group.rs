//! What a `range_query!` remembers for each group of states, which are those that have the same terms.

use crate::key::identity::Identity;
use crate::store::numbering::Numbering;

pub(super) struct PerGroup<G: Identity, T> {
    numbers: Numbering<G>,
    pub(super) items: Vec<T>,
    /// The group that was last asked for, which most ranges want again.
    latest: usize,
    /// The hash of the layer's key.
    layer: u32,
}

impl<G: Identity, T> PerGroup<G, T> {
    pub(super) fn in_layer(layer: u32) -> Self {
        PerGroup { numbers: Numbering::new(), items: Vec::new(), latest: 0, layer }
    }

    /// Frees the items of the layer before.
    #[inline(always)]
    pub(super) fn enter_layer(&mut self, layer: u32) {
        if self.layer != layer {
            *self = Self::in_layer(layer);
        }
    }

    /// Where the item of `group` lies. It is made if the group is `new`.
    #[inline(always)]
    pub(super) fn place_of(&mut self, group: &G::Key, new: impl FnMut() -> T) -> usize {
        if self.numbers.keys.get(self.latest).is_none_or(|known| !G::same(known, group)) {
            self.latest = self.numbers.number_of(group);
            self.items.resize_with(self.numbers.keys.len(), new);
        }
        self.latest
    }
}
