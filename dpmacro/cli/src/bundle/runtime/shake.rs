//! Keeps the runtime's items and methods that a program can reach, going by their names.
//!
//! Two things with one name are kept together, which costs bytes but never breaks a build.

use std::collections::HashSet;

use quote::ToTokens;
use syn::{ImplItem, Item, ItemImpl, Signature, TraitItem, Type};

use super::items::{Fault, declared_names};
use super::mentions::Mentions;

pub(super) struct Pieces(Vec<Piece>);

struct Piece {
    item: Item,
    need: Need,
}

/// What makes an item needed.
enum Need {
    /// A mention of any of its names, or a call of any of a trait's methods.
    Mention { names: Vec<String>, methods: Vec<String> },
    /// It holds impls, and all the runtime's own traits and types that they are for are needed.
    /// The program itself must use the `words` too: methods that only it calls, or a rare type.
    Subjects { names: Vec<String>, words: Vec<String>, is_std_trait: bool },
}

impl Pieces {
    pub(super) fn new(items: Vec<Item>) -> Result<Self, Fault> {
        let names_of = |is_wanted: fn(&Item) -> bool| -> HashSet<_> {
            items.iter().filter(|item| is_wanted(item)).flat_map(declared_names).collect()
        };
        let (ours, aliases) = (names_of(|_| true), names_of(|item| matches!(item, Item::Type(_))));
        let piece = |item: Item| {
            let need = need_of(&item, &ours)?;
            if let Need::Subjects { names, .. } = &need
                && let Some(alias) = names.iter().find(|name| aliases.contains(*name))
            {
                return Err(format!("an impl is for the alias `{alias}`; name the type itself"));
            }
            Ok(Piece { item, need })
        };
        Ok(Pieces(items.into_iter().map(piece).collect::<Result<_, _>>()?))
    }

    /// What `live` leads to, and all that this mentions.
    pub(super) fn needed_by(&self, mut live: Mentions) -> (Vec<Item>, Mentions) {
        let program = live.clone();
        loop {
            let kept: Vec<_> =
                self.0.iter().filter_map(|piece| piece.trimmed(&live, &program)).collect();
            let before = live.count();
            for item in &kept {
                live.add_runtime(item.to_token_stream());
            }
            if live.count() == before {
                return (kept, live);
            }
        }
    }
}

fn need_of(item: &Item, ours: &HashSet<String>) -> Result<Need, Fault> {
    let names = declared_names(item);
    match item {
        Item::Trait(declared) => {
            let method = |member: &TraitItem| match member {
                TraitItem::Fn(method) => Some(method.sig.ident.to_string()),
                TraitItem::Const(constant) => Some(constant.ident.to_string()),
                _ => None,
            };
            Ok(Need::Mention { names, methods: declared.items.iter().filter_map(method).collect() })
        }
        _ if !names.is_empty() => Ok(Need::Mention { names, methods: Vec::new() }),
        Item::Impl(ItemImpl { trait_, self_ty, .. }) => {
            let last = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
            let implemented = trait_.as_ref().and_then(|(path, _)| last(path));
            let ty = if let Type::Path(ty) = &**self_ty { last(&ty.path) } else { None };
            let is_std_trait = implemented.as_ref().is_some_and(|name| !ours.contains(name));
            let words = ty.iter().filter(|&name| name == "char").cloned().collect();
            let names = implemented.into_iter().chain(ty).filter(|name| ours.contains(name));
            Ok(Need::Subjects { names: names.collect(), words, is_std_trait })
        }
        Item::Macro(call) => {
            let texts: Vec<_> =
                call.mac.tokens.clone().into_iter().map(|token| token.to_string()).collect();
            match texts.iter().position(|text| text == ":").map(|colon| &texts[..colon]) {
                Some([subject, words @ ..]) if ours.contains(subject) => Ok(Need::Subjects {
                    names: vec![subject.clone()],
                    words: words.to_vec(),
                    is_std_trait: false,
                }),
                _ => Err(format!(
                    "`{}!` must first name the item that it writes impls for, as in `m!(Item: ..)`",
                    call.mac.path.to_token_stream()
                )),
            }
        }
        other => Err(format!("nothing tells when `{}` is needed", other.to_token_stream())),
    }
}

impl Piece {
    /// The item without the methods that nothing calls, or `None` if nothing needs it.
    fn trimmed(&self, live: &Mentions, program: &Mentions) -> Option<Item> {
        let is_live = |name: &String| live.names.contains(name);
        let is_called = |sig: &Signature| live.methods.contains(&sig.ident.to_string());
        let (is_needed, keeps_methods) = match &self.need {
            Need::Mention { names, methods } => (
                names.iter().any(is_live) || methods.iter().any(|name| live.methods.contains(name)),
                false,
            ),
            // `std` calls the methods of its own traits.
            Need::Subjects { names, words, is_std_trait } => {
                let is_used = |word| program.names.contains(word) || program.methods.contains(word);
                (names.iter().all(is_live) && words.iter().all(is_used), *is_std_trait)
            }
        };
        let mut item = is_needed.then(|| self.item.clone())?;
        match &mut item {
            Item::Trait(declared) => declared.items.retain(
                |member| !matches!(member, TraitItem::Fn(method) if !is_called(&method.sig)),
            ),
            Item::Impl(block) if !keeps_methods => {
                block.items.retain(
                    |member| !matches!(member, ImplItem::Fn(method) if !is_called(&method.sig)),
                );
                if block.trait_.is_none() && block.items.is_empty() {
                    return None;
                }
            }
            _ => {}
        }
        Some(item)
    }
}
