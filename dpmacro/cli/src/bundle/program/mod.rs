//! The user's program as one text: macros expanded and files inlined, all else as written.

mod derives;
mod hidden_uses;
mod includes;
mod modules;
mod presence;
mod uncalled;

use std::path::{Path, PathBuf};

use memo_dp_compiler::{Bundle, Target};
use proc_macro2::Span;
use syn::{Expr, File, parse_quote};

use self::includes::{Include, Kind};
use self::presence::{Presence, presence_at};
use self::uncalled::without_plain_call;
use super::layout::lay_out;
use super::quoting::Written;
use crate::annotated::{MacroNames, find};
use crate::source::{Edit, Result, Source};

pub(super) struct Loader {
    target: Target,
    crate_paths: Vec<syn::Path>,
    /// The files being loaded, each for the one before it.
    open_files: Vec<PathBuf>,
    /// Whether the crate being loaded is one that no other can call.
    is_binary: bool,
    pub(super) written: Written,
    pub(super) warnings: Vec<String>,
}

/// What a file takes from the one that names it.
#[derive(Clone)]
struct Setting {
    /// The folder of its `mod` declarations, if that is not its own.
    modules: Option<PathBuf>,
    names: MacroNames,
    presence: Presence,
}

impl Loader {
    pub(super) fn new(has_surveys: bool) -> Self {
        Loader {
            target: Target::Bundle(Bundle { has_surveys, ..Bundle::default() }),
            crate_paths: vec![parse_quote!(memo_dp)],
            open_files: Vec::new(),
            is_binary: false,
            written: Written::default(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn load_crate(&mut self, root: &Path, is_binary: bool) -> Result<Source> {
        self.is_binary = is_binary;
        self.load(
            Source::read(root)?,
            Setting { modules: None, names: MacroNames::new(), presence: Presence::Certain },
        )
    }

    /// The names by which the options of the program know the `memo_dp` crate.
    pub(super) fn crate_names(&self) -> impl Iterator<Item = String> {
        self.crate_paths
            .iter()
            .filter(|path| path.segments.len() == 1)
            .map(|path| path.segments[0].ident.to_string())
    }

    fn load(&mut self, mut source: Source, outer: Setting) -> Result<Source> {
        let mut file = source.parse()?;
        let setting = &Setting { names: outer.names.with_those_of(&file), ..outer };
        let names = &setting.names;
        if let Target::Bundle(bundle) = &mut self.target {
            bundle.enums.extend(derives::enums_in(&file));
        }
        self.written.add(&source);
        self.open_files.push(source.path.canonicalize().unwrap_or_default());
        // Mistakes are sought in the text as it was written, where their places are right.
        let mut edits = self.expansions(&source, &file, names)?;
        hidden_uses::refuse(&source, &file, names)?;
        self.check_other_files(&source, &file, setting)?;
        // An expansion may hold more to expand.
        while !edits.is_empty() {
            self.written.apply(&mut source, edits)?;
            file = source.parse()?;
            edits = self.expansions(&source, &file, names)?;
        }
        let edits = self.other_files(&source, &file, setting)?;
        self.written.apply(&mut source, edits)?;
        self.open_files.pop();
        Ok(source)
    }

    /// Expands the outermost uses of our macros.
    fn expansions(
        &mut self,
        source: &Source,
        file: &File,
        names: &MacroNames,
    ) -> Result<Vec<Edit>> {
        let mut edits: Vec<Edit> = Vec::new();
        let is_whole = self.is_binary
            && self.open_files.len() == 1
            && modules::declared(source, file, None)?.is_empty()
            && includes::find(source, file, Presence::Certain)?
                .iter()
                .all(|include| include.kind != Kind::Code);
        for item in find(file, names) {
            let expansion =
                item.written.compile(&self.target).map_err(|error| source.error(&error))?;
            self.crate_paths.extend(expansion.crate_paths);
            if !item.is_nested {
                let others =
                    [&source.text[..item.bytes.start], &source.text[item.bytes.end..]].concat();
                let others = others.parse().ok().filter(|_| is_whole);
                let shorter = others.and_then(|others| without_plain_call(&expansion.code, others));
                let code = lay_out(
                    shorter.unwrap_or(expansion.code),
                    &source.text,
                    source.indent_at(item.bytes.start),
                );
                edits.push((item.bytes, code.map_err(|error| source.error(&error))?));
            }
        }
        let mut derived = derives::expand(source, file, names, &self.target)?;
        self.crate_paths.extend(derived.crate_paths);
        derived.edits.retain(|(at, _)| !edits.iter().any(|(outer, _)| outer.contains(&at.start)));
        edits.extend(derived.edits);
        Ok(edits)
    }

    fn check_other_files(&mut self, source: &Source, file: &File, setting: &Setting) -> Result<()> {
        let refuse_if_open = |path: &Path, span: Span, what: &str| {
            if path.canonicalize().is_ok_and(|path| self.open_files.contains(&path)) {
                return Err(source.error_at(span, &format!("{what} includes itself")));
            }
            Ok(())
        };
        for module in modules::declared(source, file, setting.modules.as_deref())? {
            refuse_if_open(&module.file, module.name.span(), &format!("module `{}`", module.name))?;
        }
        for include in includes::find(source, file, setting.presence)? {
            match include.presence {
                Presence::Absent => {}
                // It may be a large local input; and in a macro, its path depends on the caller.
                Presence::Doubtful => self.warnings.push(source.message_at(
                    include.span,
                    "warning",
                    "an include under a condition or in a macro's definition is not inlined; the judge will not find this file",
                )),
                Presence::Certain if include.kind == Kind::Code => {
                    refuse_if_open(&include.file(source)?, include.span, "this file")?;
                }
                Presence::Certain => drop(include.file(source)?),
            }
        }
        Ok(())
    }

    /// Inlines the files of `mod x;` and of `include!` and its kin.
    fn other_files(
        &mut self,
        source: &Source,
        file: &File,
        setting: &Setting,
    ) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        for module in modules::declared(source, file, setting.modules.as_deref())? {
            let presence = setting.presence.min(presence_at(file, module.semicolon.start));
            let inner = Setting { modules: module.folder, presence, ..setting.clone() };
            let text = self.load(Source::read(&module.file)?, inner)?.text;
            edits.push((module.semicolon, format!(" {{\n{}\n}}", text.trim_end())));
        }
        let found = includes::find(source, file, setting.presence)?.into_iter();
        for include in found.filter(|include| include.presence == Presence::Certain) {
            let (path, Include { kind, bytes, statement, .. }) = (include.file(source)?, include);
            let unreadable = |error| format!("error: cannot read {}: {error}", path.display());
            let data = match kind {
                Kind::Text => includes::literal(
                    "",
                    std::fs::read_to_string(&path)
                        .map_err(unreadable)?
                        .chars()
                        .map(|c| c.escape_debug().to_string()),
                ),
                Kind::Bytes => includes::literal(
                    "b",
                    std::fs::read(&path)
                        .map_err(unreadable)?
                        .iter()
                        .map(|byte| byte.escape_ascii().to_string()),
                ),
                Kind::Code => {
                    let included = Source::read(&path)?;
                    let inner = Setting { modules: None, ..setting.clone() };
                    edits.push(match syn::parse2(included.tokens()?) {
                        Ok(expr) => (bytes, self.load_expression(included, &expr, inner)?),
                        Err(_) => (statement, self.load(included, inner)?.text + "\n"),
                    });
                    continue;
                }
            };
            edits.push((bytes, data));
        }
        Ok(edits)
    }

    fn load_expression(
        &mut self,
        mut source: Source,
        expr: &Expr,
        setting: Setting,
    ) -> Result<String> {
        const AROUND: [&str; 2] = ["const __INCLUDED: () = ", "\n;"];
        source.text = [AROUND[0], source.text.trim_end(), AROUND[1]].concat();
        let text = self.load(source, setting)?.text;
        let text = &text.replace(AROUND[0], "")[..];
        let text = &text[..text.len() - 1];
        let is_atom = matches!(
            expr,
            Expr::Lit(_)
                | Expr::Path(_)
                | Expr::Array(_)
                | Expr::Repeat(_)
                | Expr::Tuple(_)
                | Expr::Call(_)
                | Expr::Macro(_)
        );
        Ok(if is_atom { text.into() } else { format!("({text})") })
    }
}
