//! Whether the judge compiles a place in the program.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, File, ItemMacro};

use crate::bundle::conditions::{compiles, compiles_node, holds, parts_of, settle};

/// The less of two is that of a place that depends on both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Presence {
    Absent,
    /// Under a condition that only the judge knows, or in a macro's definition.
    Doubtful,
    Certain,
}

impl From<Option<bool>> for Presence {
    fn from(is_compiled: Option<bool>) -> Self {
        match is_compiled {
            Some(false) => Presence::Absent,
            None => Presence::Doubtful,
            Some(true) => Presence::Certain,
        }
    }
}

pub(super) fn presence_at(file: &File, byte: usize) -> Presence {
    let mut finder = Finder { byte, presence: compiles(&file.attrs).into() };
    finder.visit_file(file);
    finder.presence
}

struct Finder {
    byte: usize,
    presence: Presence,
}

impl Finder {
    /// Whether `node` holds the byte. If so, its conditions count.
    fn enter(&mut self, node: &impl ToTokens) -> bool {
        let holds_byte = node.span().byte_range().contains(&self.byte);
        if holds_byte {
            self.limit(compiles_node(node).into());
        }
        holds_byte
    }

    fn limit(&mut self, presence: Presence) {
        self.presence = self.presence.min(presence);
    }
}

macro_rules! nodes_with_attributes {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            if self.enter(node) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Finder {
    nodes_with_attributes! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_stmt: Stmt,
        visit_expr: Expr,
        visit_arm: Arm,
        visit_field_value: FieldValue,
        visit_field: Field,
        visit_variant: Variant,
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        // Its inner attributes do not lead it.
        self.limit(compiles(&module.attrs).into());
        visit::visit_item_mod(self, module);
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        if item.ident.is_some() {
            self.limit(Presence::Doubtful);
        }
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        if attr.path().is_ident("cfg_attr") && attr.span().byte_range().contains(&self.byte) {
            let condition = parts_of(&attr.meta).and_then(|parts| parts.into_iter().next());
            self.limit(condition.and_then(|condition| holds(&settle(&condition))).into());
        }
    }
}
