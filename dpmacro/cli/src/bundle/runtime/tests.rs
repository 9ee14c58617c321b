//! An edit to the runtime must fail here, and not in some user's bundle.

use std::process::Command;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{ImplItem, Item, Visibility};

use super::Runtime;
use super::flatten::flatten;
use super::items::declared_names;

/// Checks `source` as a library, with the judges' old compiler if there is one.
#[track_caller]
fn assert_compiles(source: &str) {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("lib.rs"), source).unwrap();
    let output = Command::new(std::env::var_os("OLD_RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--edition", "2021", "--crate-type", "lib", "--emit", "metadata", "-D", "warnings"])
        .args(["--error-format", "short", "lib.rs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// For each public item and each public method, the least that a program says to use it.
fn smallest_programs() -> Vec<TokenStream> {
    let mut programs = Vec::new();
    for item in flatten(memo_dp::__private::SOURCE).unwrap().items {
        if let Item::Impl(block) = &item {
            let ty = block.self_ty.to_token_stream().into_iter().next();
            programs.extend(block.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) if matches!(method.vis, Visibility::Public(_)) => {
                    let name = &method.sig.ident;
                    Some(quote!(#ty::#name))
                }
                _ => None,
            }));
        }
        let is_function =
            matches!(&item, Item::Fn(function) if matches!(function.vis, Visibility::Public(_)));
        if is_function || matches!(item, Item::Use(_) | Item::Struct(_) | Item::Trait(_)) {
            programs.extend(
                declared_names(&item)
                    .iter()
                    .map(|name| format_ident!("{name}").into_token_stream()),
            );
        }
    }
    programs
}

#[test]
fn whatever_part_a_program_uses_compiles_alone() {
    let (runtime, mut programs) =
        (Runtime::read(memo_dp::__private::SOURCE).unwrap(), smallest_programs());
    assert!(programs.len() > 100, "{} programs", programs.len());
    programs.push(programs.iter().map(|program| quote!(#program;)).collect());
    let module = |(at, program)| {
        let code =
            runtime.module_for(program).replace("crate::__lib", &format!("crate::m{at}::__lib"));
        format!("mod m{at} {{ {code} }}\n")
    };
    assert_compiles(&programs.into_iter().enumerate().map(module).collect::<Vec<_>>().concat());
}

fn bundled(library: &str, program: &str) -> String {
    Runtime::read(&[("lib.rs", library)]).unwrap().module_for(program.parse().unwrap())
}

#[test]
fn attributes_stay_wherever_they_stand() {
    let library = r#"
        /// Words.
        #[repr(align(64))]
        #[allow(clippy::all)]
        pub struct Padded {
            #[cfg(not(bundled))] pub absent: [u8; 100],
            #[cfg(any(feature = "x", all(bundled, target_pointer_width = "8")))] pub narrow: [u8; 100],
            #[cfg(bundled)] pub present: u8,
        }
        impl Padded {
            #[cfg_attr(bundled, track_caller)] #[cfg_attr(test, cold)] #[inline]
            pub const fn len() -> usize { match cfg!(bundled) { #[cfg(test)] true => 0, true => 1, false => 2 } }
        }"#;
    let program = "use __lib::memo_dp::__private::Padded;
        const _: Padded = Padded { present: 0 };
        const _: [u8; 65] = [0; std::mem::size_of::<Padded>() + Padded::len()];";
    let runtime = bundled(library, program);
    assert_compiles(&format!("{program}\n{runtime}"));
    assert!(runtime.contains("#[track_caller]#[inline]"), "{runtime}");
    assert!(["Words", "clippy", "cold"].iter().all(|word| !runtime.contains(word)), "{runtime}");
}

#[test]
fn only_what_is_reached_is_kept() {
    let library = r#"
        const WIDTH: usize = 3;
        const IDLE: usize = 4;
        trait Loud { fn shout(&self) -> String { format!("{:WIDTH$}", 1) } fn whisper(&self) {} }
        pub struct Used;
        impl Loud for Used {}
        impl Drop for Used { fn drop(&mut self) {} }
        impl Used { pub fn called(&self) { self.shout(); } pub fn idle(&self) -> usize { IDLE } }
        pub struct Unused;
        impl Loud for Unused {}"#;
    let runtime = bundled(library, "fn f(used: Used) { let idle = used.called(); }");
    assert_compiles(&runtime);
    let kept = ["WIDTH:", "fn shout", "fn drop", "IDLE", "whisper", "fn idle", "Unused"]
        .map(|word| runtime.contains(word));
    assert_eq!(kept, [true, true, true, false, false, false, false], "{runtime}");
    assert!(bundled(library, "fn f(used: Used) { call!(used, idle); }").contains("fn idle"));
}

#[test]
fn what_is_not_understood_is_a_fault() {
    let cases = [
        ("mod absent;", "absent.rs is missing from `SOURCE`"),
        ("mod a { fn f() {} } mod b { fn f() {} }", "two items are named `f`"),
        (
            "mod a { use std::fmt::Write; } mod b { use std::io::Write; }",
            "two imports are named `Write`",
        ),
        ("use std::cell::Cell; mod a { struct Cell; }", "two items are named `Cell`"),
        ("use rayon::scope;", "`rayon` is not `std`"),
        ("use std::cell::*;", "a `use` has a `*`"),
        ("enum E { A } use self::E::A;", "`use` names `A`"),
        ("mod a { pub fn f() {} } fn g() { a::f() }", "a path starts with `a::`"),
        ("fn f() { crate::f() }", "a path starts with `crate::`"),
        ("#[cfg(unix)] mod a {}", "on a module would be lost"),
        ("#[cfg(unix)] use std::os::unix;", "on a `use` would be lost"),
        ("#![no_implicit_prelude]", "on a file would be lost"),
        ("macro_rules! m { () => {} } m!();", "`m!` must first name the item"),
        ("extern crate alloc;", "nothing tells when"),
        ("struct A; type B = A; impl B {}", "an impl is for the alias `B`"),
    ];
    for (library, expected) in cases {
        let fault = Runtime::read(&[("lib.rs", library)]).err().unwrap_or_default();
        assert!(fault.contains(expected), "{library}: {fault}");
    }
}
