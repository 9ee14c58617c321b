//! Drops each `'_` that rustc can do without, as judges limit a file's size.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, ItemImpl, PathArguments, PathSegment};

pub(super) struct ElideLifetimes;

impl VisitMut for ElideLifetimes {
    /// Its header needs them.
    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        self.visit_generics_mut(&mut block.generics);
        block.items.iter_mut().for_each(|item| self.visit_impl_item_mut(item));
    }

    fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
        visit_mut::visit_path_segment_mut(self, segment);
        let PathArguments::AngleBracketed(given) = &mut segment.arguments else { return };
        if given
            .args
            .iter()
            .any(|arg| matches!(arg, GenericArgument::Lifetime(name) if name.ident != "_"))
        {
            return;
        }
        let others = given.args.iter().filter(|arg| !matches!(arg, GenericArgument::Lifetime(_)));
        given.args = others.cloned().collect();
        if given.args.is_empty() {
            segment.arguments = PathArguments::None;
        }
    }
}
