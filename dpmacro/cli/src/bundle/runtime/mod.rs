//! The end of a bundle: what the program imports from `memo_dp`, and the files of the runtime that it needs.

mod files;
mod parsed;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use memo_dp_compiler::Bundle;
use proc_macro2::{TokenStream, TokenTree};

use self::files::FILES;
use self::parsed::{Catalogue, Parsed};
use super::spot::{Spot, defined_macros, each_spot};

/// The module that takes the place of the crate `memo_dp`.
pub(super) const FACADE: &str = "__memo_dp";

/// The crate's public names.
const PUBLIC_ITEMS: [&str; 6] = ["Error", "FailureKind", "Finite", "Kept", "Stats", "clear"];
pub(super) const PUBLIC_MACROS: [&str; 5] =
    ["memo_dp", "capture", "step", "range_query", "monotone"];

/// Whether a program may ask a handle about a whole table, or watch a solve.
pub(super) fn has_surveys(program: TokenStream) -> bool {
    let (mentions, files) = (Mentions::of(program), ["survey", "watch", "dot"]);
    FILES
        .iter()
        .filter(|file| files.contains(&file.name))
        .flat_map(|file| file.words)
        .any(|word| mentions.has(word))
}

/// The two modules, for a program that is already pointed at them.
pub(super) fn modules_for(program: TokenStream) -> String {
    let (shadowed, mut mentions) = (defined_macros(program.clone()), Mentions::of(program));
    let is_public = |name: &&str| {
        mentions.public.contains(*name) || mentions.public.contains("*") && mentions.has(name)
    };
    let [items, macros] = [&PUBLIC_ITEMS[..], &PUBLIC_MACROS]
        .map(|names| names.iter().copied().filter(is_public).collect::<Vec<_>>());
    mentions.hidden.extend(items.iter().map(|&name| name.into()));
    let mut facade = Vec::new();
    if !items.is_empty() {
        facade.push(format!("pub use crate::{}::{{{}}};", Bundle::RUNTIME, items.join(", ")));
    }
    facade.extend(macros.into_iter().map(public_macro));
    format!(
        "// The runtime of memo-dp.\n{}\n\n{}\n",
        module(FACADE, &facade.join("\n")),
        runtime(&needed(&Catalogue::of(shadowed), HashSet::new(), mentions))
    )
}

/// A marker is its last argument. The others have been expanded, and are there only to be imported.
fn public_macro(name: &str) -> String {
    let label = match name {
        "memo_dp" | "capture" => return format!("pub use std::compile_error as {name};"),
        "step" => "$label:expr, ",
        _ => "",
    };
    let rule = format!("({label}$value:expr $(,)?) => {{ $value }};");
    format!("#[macro_export]\nmacro_rules! __{name} {{ {rule} }}\npub use __{name} as {name};")
}

/// Its files stand as they are, as those of the program's own modules do.
fn module(name: &str, items: &str) -> String {
    format!("#[allow(warnings)]\npub mod {name} {{\n{items}\n}}")
}

fn runtime(files: &[&Parsed]) -> String {
    let texts = files.iter().map(|parsed| format!("// {}.rs\n{}", parsed.file.name, parsed.text));
    let parts: Vec<_> = [imports(files)].into_iter().chain(texts).collect();
    module(Bundle::RUNTIME, &parts.join("\n\n"))
}

fn imports(files: &[&Parsed]) -> String {
    let mut modules: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (module, name) in files.iter().flat_map(|file| &file.imports) {
        modules.entry(module).or_default().insert(name);
    }
    let line = |(module, names): (&str, BTreeSet<&str>)| match &Vec::from_iter(names)[..] {
        [only] if *only != "self" => format!("use {module}{only};"),
        names => format!("use {module}{{{}}};", names.join(", ")),
    };
    // `use std::fmt;` and `use std::fmt::{self};` are one import.
    let has_self = |name: &&str| {
        modules.get(&*format!("std::{name}::")).is_some_and(|names| names.contains("self"))
    };
    let whole = modules
        .get("std::")
        .map(|names| names.iter().copied().filter(|name| !has_self(name)).collect());
    modules.extend(whole.map(|names| ("std::", names)));
    modules
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The files that are `held` already, and all that those and the program need.
fn needed<'a>(
    catalogue: &'a Catalogue,
    mut held: HashSet<&str>,
    mut mentions: Mentions,
) -> Vec<&'a Parsed> {
    let holding = |held: &HashSet<&str>| -> Vec<_> {
        (0..FILES.len())
            .filter(|&at| held.contains(FILES[at].name))
            .map(|at| catalogue.parsed(at))
            .collect()
    };
    mentions.hidden.extend(holding(&held).into_iter().flat_map(|parsed| parsed.needs.clone()));
    loop {
        let is_needed = |&at: &usize| {
            let file = &FILES[at];
            let extends = !file.with.is_empty()
                && file.with.iter().all(|name| held.contains(name))
                && (file.words.is_empty() || file.words.iter().any(|word| mentions.has(word)));
            let is_used =
                FILES.iter().any(|user| held.contains(user.name) && user.uses.contains(&file.name));
            !held.contains(file.name)
                && (extends || is_used || catalogue.declares_any(at, &mentions.hidden))
        };
        let Some(next) = (0..FILES.len()).find(is_needed) else { return holding(&held) };
        held.insert(FILES[next].name);
        mentions.hidden.extend(catalogue.parsed(next).needs.iter().cloned());
    }
}

/// The words of a program.
#[derive(Default)]
struct Mentions {
    /// All of them; each method's also with a dot before it.
    words: HashSet<String>,
    /// Those in a path or an import from the facade, with `*` if it may be given any name; and those from the runtime.
    public: HashSet<String>,
    hidden: HashSet<String>,
}

impl Mentions {
    fn of(program: TokenStream) -> Self {
        let mut all = Mentions::default();
        each_spot(program, &mut |spot: Spot<'_>| {
            let word =
                if let TokenTree::Group(_) = spot.token { return } else { spot.token.to_string() };
            if spot.follows(&format!("{} : :", Bundle::RUNTIME)) {
                all.hidden.insert(word.clone());
            } else if word == FACADE {
                let path = spot.after.get(2).filter(|_| spot.precedes(": :")).cloned();
                all.public.extend(path.is_none().then(|| "*".into()));
                each_spot(path.into_iter().collect(), &mut |name| {
                    _ = all.public.insert(name.token.to_string().replace("self", "*"));
                });
            }
            all.words.extend(spot.follows(".").then(|| format!(".{word}")));
            all.words.insert(word);
        });
        all
    }

    /// A macro may be given a method's name without its dot.
    fn has(&self, word: &str) -> bool {
        self.words.contains(word)
            || self.words.contains(".$") && self.words.contains(word.trim_start_matches('.'))
    }
}
