//! The runtime's files, as a bundle holds them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::process::Command;

use super::files::FILES;
use super::parsed::Catalogue;
use super::{Mentions, needed, runtime};
use crate::bundle::layout::WIDTH;

fn assert_builds(source: &str, rustc: &OsString, edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lib.rs"), source).unwrap();
    let args =
        ["--crate-type=lib", "--emit=metadata", "-Dwarnings", "--edition", edition, "lib.rs"];
    let output = Command::new(rustc).args(args).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{edition}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn each_file_is_listed() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/runtime")).unwrap();
    for name in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let is_listed = FILES.iter().any(|file| format!("{}.rs", file.name) == name);
        assert!(is_listed || ["lib.rs", "tests.rs", "rustfmt.toml"].contains(&&*name), "{name}");
    }
}

#[test]
fn all_build_together_in_each_edition_whatever_macros_the_program_has() {
    let names = ["assert", "format", "matches", "panic", "thread_local", "vec", "write"];
    let mut source = String::from("#![allow(unused_macros)]\n");
    for name in names {
        writeln!(source, "macro_rules! {name} {{ () => {{}} }}").unwrap();
    }
    let catalogue = Catalogue::of(names.map(String::from).into());
    source += &runtime(&(0..FILES.len()).map(|at| catalogue.parsed(at)).collect::<Vec<_>>());
    assert_eq!(source.lines().find(|line| line.chars().count() > WIDTH), None);
    let old = std::env::var_os("OLD_RUSTC").unwrap_or_else(|| "rustc".into());
    for (rustc, edition) in [(&old, "2018"), (&old, "2021"), (&"rustc".into(), "2024")] {
        assert_builds(&source, rustc, edition);
    }
}

#[test]
fn each_builds_with_only_what_it_is_said_to_need() {
    let all = Catalogue::of(HashSet::new());
    let alone = FILES.iter().map(|file| {
        let held = file.with.iter().copied().chain([file.name]).collect();
        let files = runtime(&needed(&all, held, Mentions::default()));
        format!("pub mod with_{} {{ {files} }}\n", file.name)
    });
    assert_builds(&alone.collect::<String>(), &"rustc".into(), "2021");
}

#[test]
fn each_item_is_found_by_its_name() {
    let catalogue = Catalogue::of(HashSet::new());
    for at in 0..FILES.len() {
        for name in &catalogue.parsed(at).names {
            assert!(catalogue.declares_any(at, &[name.clone()].into()), "{name}");
        }
    }
}
