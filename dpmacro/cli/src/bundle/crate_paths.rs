//! Finds the paths that start at a crate, inside macros too.
//!
//! A module or type hides the crate of its name. Where one may, only `::name` counts: if a bare name means the
//! crate after all, the bundle does not build, which is better than a wrong guess.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

use super::spot::{Spot, each_spot, spots};

/// The start of every path into a crate with one of these `names`. Its own namesake hides it too, once it is imported.
pub(super) fn paths(
    tokens: TokenStream,
    names: &[String],
    has_namesake: bool,
) -> Vec<Range<usize>> {
    let hidden = declared(tokens.clone(), names);
    let Imported { by_name, has_glob } =
        if has_namesake { imported(tokens.clone(), names) } else { Imported::default() };
    // No import starts at what it brings in itself, nor at what a glob does.
    let may_be_bare = |spot: Spot<'_>| match &by_name[..] {
        _ if hidden.contains(&spot.token.to_string()) => false,
        [] => !has_glob || spot.follows("use"),
        [root] => *root == spot.token.span().byte_range(),
        _ => false,
    };
    roots(tokens, names, &may_be_bare)
}

/// The imports that may bring in a crate's namesake.
#[derive(Default)]
struct Imported {
    /// The first token of each that names it.
    by_name: Vec<Range<usize>>,
    has_glob: bool,
}

fn imported(tokens: TokenStream, names: &[String]) -> Imported {
    let mut found = Imported::default();
    each_spot(tokens, &mut |spot| {
        let Some(first) = spot.after.first().filter(|_| spot.token.to_string() == "use") else {
            return;
        };
        let root = first.span().byte_range();
        let tree = spot.after.iter().take_while(|token| token.to_string() != ";");
        each_spot(tree.cloned().collect(), &mut |part| {
            let text = part.token.to_string();
            let is_leaf = !part.precedes(": :") || part.precedes(": : {");
            let is_root = part.token.span().byte_range() == root;
            found.has_glob |= text == "*";
            if names.contains(&text) && is_leaf && !is_root && !part.precedes("as") {
                found.by_name.push(root.clone());
            }
        });
    });
    found
}

/// Those of a crate's `names` that these tokens give to a module or a type.
pub(super) fn declared(tokens: TokenStream, names: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    each_spot(tokens, &mut |spot| {
        let declares =
            ["mod", "struct", "enum", "union", "type", "trait"].contains(&&*spot.earlier(1));
        let renames = spot.follows("as")
            && spot.earlier(3) != "crate"
            && !spot.precedes(": :")
            && !names.contains(&spot.earlier(2));
        found.extend((declares || renames).then(|| spot.token.to_string()));
    });
    found.retain(|name| names.contains(name));
    found
}

fn roots(
    tokens: TokenStream,
    names: &[String],
    may_be_bare: &dyn Fn(Spot<'_>) -> bool,
) -> Vec<Range<usize>> {
    let at_spot = |spot: Spot<'_>| {
        let colons = if spot.follows(": :") { 2 } else { 0 };
        let before = spot.earlier(colons + 1);
        let continues_a_path = || colons > 0 && syn::parse_str::<syn::Path>(&before).is_ok();
        let is_path = spot.precedes(": :") && !spot.precedes(": : <") || before == "use";
        match spot.token {
            TokenTree::Group(group) if !continues_a_path() => {
                roots(group.stream(), names, may_be_bare)
            }
            TokenTree::Ident(name)
                if names.contains(&name.to_string())
                    && (colons > 0 || may_be_bare(spot))
                    && is_path
                    && !continues_a_path() =>
            {
                std::iter::once(spot.start_with(colons)..name.span().byte_range().end).collect()
            }
            _ => Vec::new(),
        }
    };
    spots(&Vec::from_iter(tokens)).flat_map(at_spot).collect()
}
