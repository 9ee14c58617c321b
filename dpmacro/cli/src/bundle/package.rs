//! What the nearest `Cargo.toml` says of a program.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

#[derive(Default)]
pub(super) struct Package {
    /// The name by which a binary knows the package's own library, and its root file.
    pub(super) library: Option<(String, PathBuf)>,
    /// Other names that it gives the `memo_dp` crate.
    pub(super) renamings: Vec<String>,
    pub(super) edition: Option<String>,
}

impl Package {
    /// All unset if `file` is in no package.
    pub(super) fn around(file: &Path) -> Self {
        let file = file.canonicalize().unwrap_or_default();
        let read = |folder: &Path| {
            Self::read(folder, &std::fs::read_to_string(folder.join("Cargo.toml")).ok()?)
        };
        let mut package = file.ancestors().skip(1).find_map(read).unwrap_or_default();
        package.library.take_if(|(_, root)| root.canonicalize().is_ok_and(|root| root == file));
        package
    }

    fn read(folder: &Path, text: &str) -> Option<Self> {
        let manifest: Table = text.trim_start_matches('\u{feff}').parse().ok()?;
        let field = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let name = field("lib", "name").or(field("package", "name"))?.replace('-', "_");
        let root = folder.join(field("lib", "path").unwrap_or("src/lib.rs"));
        let dependencies =
            manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten();
        let renamed = dependencies
            .filter(|(_, entry)| entry.get("package").and_then(Value::as_str) == Some("memo-dp"));
        Some(Package {
            library: root.is_file().then_some((name, root)).filter(|(name, _)| name != "memo_dp"),
            renamings: renamed.map(|(name, _)| name.replace('-', "_")).collect(),
            edition: field("package", "edition").map(str::to_owned),
        })
    }
}
