//! `memo-dp bundle`: the user's program, expanded, and then the files of the runtime that it uses.

mod conditions;
mod crate_paths;
mod layout;
mod library;
mod package;
mod program;
mod quoting;
mod relink;
mod runtime;
mod spot;
mod trial;

use std::path::Path;

use self::package::Package;
use self::program::Loader;
use self::relink::Dependency;
use self::runtime::{FACADE, PUBLIC_MACROS};
use crate::source::{Result, Source};

/// The largest file that Codeforces takes, in bytes.
const JUDGES_LIMIT: usize = 65_535;

pub(crate) struct Bundle {
    pub(crate) text: String,
    /// Whole lines for standard error.
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn bundle(path: &Path) -> Result<Bundle> {
    let package = Package::around(path);
    let (mut source, mut loader) = with_library(path, &package, false)?;
    // Only the whole program shows what its handles are asked.
    if runtime::has_surveys(source.tokens()?) {
        (source, loader) = with_library(path, &package, true)?;
    }
    let names = loader.crate_names().chain(package.renamings.iter().cloned()).collect();
    let ours = Dependency {
        names,
        module: FACADE.into(),
        macros: PUBLIC_MACROS[2..].iter().map(|&name| name.into()).collect(),
        has_namesake: false,
    };
    if relink::relink(&mut source, &ours, &loader.written)? {
        relink::prepare_for_runtime(&mut source, &loader.written)?;
        source.text =
            format!("{}\n\n{}", source.text.trim_end(), runtime::modules_for(source.tokens()?));
    }
    let (text, mut warnings) = (source.text, loader.warnings);
    warnings.extend(trial::warning_for(&text, package.edition.as_deref()));
    if text.len() > JUDGES_LIMIT {
        warnings.push(format!(
            "warning: the bundle has {} bytes, and Codeforces takes at most {JUDGES_LIMIT}",
            text.len()
        ));
    }
    Ok(Bundle { text, warnings })
}

/// The program, and after it the package's own library if it names that.
fn with_library(path: &Path, package: &Package, has_surveys: bool) -> Result<(Source, Loader)> {
    let mut loader = Loader::new(has_surveys);
    let mut source = loader.load_crate(path, true)?;
    if let Some((name, root)) = &package.library
        && relink::names_crate(&source, name)?
    {
        let library = loader.load_crate(root, false)?;
        let (module, dependency) = library::as_module(name, library, &loader.written)?;
        relink::relink(&mut source, &dependency, &loader.written)?;
        source.text = format!("{}\n\n{module}", source.text.trim_end());
    }
    Ok((source, loader))
}
