//! The package's own library, as a module of the bundle.

use memo_dp_compiler::Bundle;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ItemMacro, ItemMod, Visibility};

use super::crate_paths::declared;
use super::quoting::Written;
use super::relink::Dependency;
use super::spot::each_spot;
use crate::source::{Edit, Result, Source};

/// Returns the module's text, and what a program needs to know to name it.
pub(super) fn as_module(
    name: &str,
    mut source: Source,
    written: &Written,
) -> Result<(String, Dependency)> {
    let module = format!("__library_{name}");
    let file = source.parse()?;
    let mut exports = Exports { modules: Vec::new(), edits: Vec::new(), macros: Vec::new() };
    exports.visit_file(&file);
    let Exports { mut edits, macros, .. } = exports;
    edits.sort_by_key(|edit| edit.0.start);
    edits.dedup();
    each_spot(source.tokens()?, &mut |spot| {
        if spot.token.to_string() == "crate"
            && spot.precedes(": :")
            && !spot.precedes(&format!(": : {}", Bundle::RUNTIME))
        {
            edits.push((spot.token.span().byte_range(), format!("crate::{module}")));
        }
    });
    written.apply(&mut source, edits)?;
    let at_root = macros
        .iter()
        .filter(|path| path.len() > 1)
        .map(|path| format!("pub(crate) use self::{};\n", path.join("::")));
    let text = format!(
        "#[allow(warnings)]\nmod {module} {{\n{}\n{}}}\n",
        source.text.trim_end(),
        at_root.collect::<String>()
    );
    let macros = macros.into_iter().filter_map(|mut path| path.pop()).collect();
    let names = vec![name.into()];
    let has_namesake = !declared(source.tokens()?, &names).is_empty();
    Ok((text, Dependency { names, module, macros, has_namesake }))
}

/// `#[macro_export]` would put a macro at the root of the bundle. It gets a path in its own module instead.
struct Exports<'a> {
    modules: Vec<&'a ItemMod>,
    edits: Vec<Edit>,
    macros: Vec<Vec<String>>,
}

impl<'a> Visit<'a> for Exports<'a> {
    fn visit_item_mod(&mut self, module: &'a ItemMod) {
        self.modules.push(module);
        visit::visit_item_mod(self, module);
        self.modules.pop();
    }

    fn visit_block(&mut self, _: &syn::Block) {}

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        let export = item.attrs.iter().find(|attr| attr.path().is_ident("macro_export"));
        let Some((export, name)) = export.zip(item.ident.as_ref()) else { return };
        let end = item.span().byte_range().end;
        self.edits.extend([
            (export.span().byte_range(), String::new()),
            (end..end, format!("\npub(crate) use {name};")),
        ]);
        let hidden = self
            .modules
            .iter()
            .skip(1)
            .filter(|module| matches!(module.vis, Visibility::Inherited));
        self.edits.extend(
            hidden.map(|module| (module.mod_token.span.byte_range(), "pub(crate) mod".into())),
        );
        self.macros.push(
            self.modules
                .iter()
                .map(|module| &module.ident)
                .chain([name])
                .map(ToString::to_string)
                .collect(),
        );
    }
}
