//! What the architecture page says of the source, as far as a test can tell.

use std::collections::BTreeSet;
use std::path::Path;

use memo_dp_tests::scratch::{succeed, workspace};
use syn::UseTree;
use syn::visit::{self, Visit};

#[test]
fn the_compiler_plans_within_the_runtimes_limits() {
    use memo_dp::__private as runtime;
    use memo_dp_compiler::limits as compiler;
    assert_eq!(
        [compiler::LONGEST_TUPLE, compiler::MOST_OFFSETS, compiler::LONGEST_OFFSET],
        [runtime::LONGEST_TUPLE, runtime::MOST_OFFSETS, runtime::LONGEST_OFFSET]
    );
}

/// A module's path from its crate's root.
type Module = Vec<String>;

/// Every path of more than one name in a file, those of its `use`s among them.
#[derive(Default)]
struct Paths {
    found: Vec<Vec<String>>,
    prefix: Vec<String>,
}

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.found.extend((names.len() > 1).then_some(names));
        visit::visit_path(self, path);
    }

    fn visit_use_tree(&mut self, tree: &UseTree) {
        let outer = self.prefix.len();
        match tree {
            UseTree::Path(syn::UsePath { ident, .. }) => self.prefix.push(ident.to_string()),
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.found.push([&self.prefix[..], &[ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.found.push(self.prefix.clone()),
            UseTree::Group(_) => {}
        }
        visit::visit_use_tree(self, tree);
        self.prefix.truncate(outer);
    }
}

/// The module and the text of each file below `folder`.
fn files(folder: &Path, module: &Module) -> Vec<(Module, String)> {
    let of_entry = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_own = ["lib", "main", "mod"].contains(&name.as_str());
        let module = module.iter().cloned().chain((!is_own).then_some(name)).collect();
        if path.is_dir() {
            files(&path, &module)
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            vec![(module, std::fs::read_to_string(path).unwrap())]
        } else {
            Vec::new()
        }
    };
    std::fs::read_dir(folder).unwrap().flat_map(of_entry).collect()
}

/// The imports that lie on a cycle or between two. A folder counts as one module beside its siblings.
fn cyclic_imports(files: &[(Module, String)]) -> BTreeSet<[String; 2]> {
    let is_module = |path: &[String]| files.iter().any(|(module, _)| module == path);
    let mut imports = BTreeSet::new();
    for (from, text) in files {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        for path in paths.found {
            let mut to = from.clone();
            for name in path {
                match name.as_str() {
                    "crate" => to.clear(),
                    "super" => drop(to.pop()),
                    "self" => {}
                    _ => to.push(name),
                }
            }
            let to = (0..=to.len()).rev().map(|len| &to[..len]).find(|to| is_module(to)).unwrap();
            let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            let ends = [from, to].map(|end| end[..end.len().min(shared + 1)].join("::"));
            // As a parent, a module is its own file alone.
            let ends = [(&ends[0], from.len()), (&ends[1], to.len())].map(|(name, len)| {
                if len == shared { format!("{name}::self") } else { name.clone() }
            });
            imports.extend((from != to).then_some(ends));
        }
    }
    loop {
        let before = imports.clone();
        imports.retain(|[from, to]| {
            before.iter().any(|other| other[1] == *from)
                && before.iter().any(|other| other[0] == *to)
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn modules_import_in_one_direction() {
    for folder in ["core", "dpmacro/compiler", "dpmacro/cli", "puzzles"] {
        let files = files(&workspace().join(folder).join("src"), &Vec::new());
        assert_eq!(cyclic_imports(&files), BTreeSet::new(), "in {folder}");
    }
}

#[test]
fn a_cycle_between_folders_is_found() {
    let files = [
        ("", ""),
        ("a", ""),
        ("a/x", "use crate::b::{One, Two};"),
        ("b", "fn f() { super::a::g() }"),
        ("c", "use crate::a::x;"),
    ]
    .map(|(path, text)| (path.split_terminator('/').map(String::from).collect(), text.into()));
    assert_eq!(
        cyclic_imports(&files),
        [["a", "b"], ["b", "a"]].map(|ends| ends.map(String::from)).into()
    );
}

/// Each processor and other condition that `text` names between two marks.
fn conditions(text: &str, from: &str, to: &str) -> BTreeSet<String> {
    let text = text.rsplit_once(from).unwrap().1.split_once(to).unwrap().0;
    text.split('"').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn stacks_are_switched_wherever_corosensei_can() {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let squeezed = |path: &str| read(&workspace().join(path)).replace(char::is_whitespace, "");
    let (manifest, module) = (squeezed("core/Cargo.toml"), squeezed("core/src/stack/mod.rs"));
    let ours = manifest.split_once("'cfg(").unwrap().1.split_once(")'").unwrap().0;
    assert!(module.contains(&format!("all(not(miri),{ours}),path=\"segments.rs\"")), "{ours}");

    let mut tree = std::process::Command::new(env!("CARGO"));
    tree.args(["metadata", "--format-version=1", "--offline", "--filter-platform=host-tuple"]);
    let packages = succeed(tree.current_dir(workspace()), "");
    let source =
        packages.split('"').find(|path| path.contains("corosensei-") && path.ends_with("lib.rs"));
    let theirs = read(&Path::new(source.unwrap()).with_file_name("arch/mod.rs"));
    let first = r#"#[cfg(all(target_arch = "x86_64", not(windows)))]"#;
    assert_eq!(
        conditions(&manifest, "all(windows", ")'"),
        conditions(&theirs, first, "compile_error")
    );
}

#[test]
fn the_api_docs_redirect_each_link_of_the_manual() {
    let folder = workspace().join("core/src/manual");
    let redirected = std::fs::read_to_string(folder.join("links.md")).unwrap();
    let pages = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_symlink()) {
        let text = std::fs::read_to_string(&page).unwrap();
        let mut targets = text.split("](").skip(1);
        assert!(
            targets.all(|target| target.starts_with('#') || target.starts_with("knapsack.svg")),
            "{}",
            page.display()
        );
        for (label, _) in text.lines().filter_map(|line| line.strip_prefix('[')?.split_once("]: "))
        {
            assert!(redirected.contains(&format!("[{label}]: crate")), "{label}");
        }
    }
}
