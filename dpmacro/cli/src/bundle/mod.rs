//! `memo-dp bundle`: the user's program, expanded, and then the parts of the runtime that it uses.

mod conditions;
mod print;
mod program;
mod relink;
mod runtime;
mod spot;

use std::path::Path;

use self::program::Program;
use self::runtime::Runtime;
use crate::source::Result;

/// The largest file that Codeforces takes, in bytes.
const JUDGES_LIMIT: usize = 65_535;

pub(crate) struct Bundle {
    pub(crate) text: String,
    /// Whole lines for standard error.
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn bundle(path: &Path) -> Result<Bundle> {
    let Program { mut source, crate_names, mut warnings } = program::load(path)?;
    let text = if relink::relink(&mut source, &crate_names)? {
        let runtime = Runtime::read(memo_dp::__private::SOURCE)
            .map_err(|fault| format!("error: memo-dp cannot bundle its own source: {fault}"))?;
        format!("{}\n\n{}", source.text.trim_end(), runtime.module_for(source.tokens()?))
    } else {
        source.text
    };
    if text.len() > JUDGES_LIMIT {
        warnings.push(format!(
            "warning: the bundle has {} bytes, and Codeforces takes at most {JUDGES_LIMIT}",
            text.len()
        ));
    }
    Ok(Bundle { text, warnings })
}
