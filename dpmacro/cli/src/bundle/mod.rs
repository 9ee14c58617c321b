//! `memo-dp bundle`: the user's program, expanded, and then the parts of the runtime that it uses.

mod minify;
mod program;
mod relink;
mod runtime;
mod shake;
mod shorten;
mod strip;

use std::path::Path;

use crate::source::Result;

/// Where the runtime goes. The last name is the crate's, so `use memo_dp;` still binds it.
const RUNTIME: &str = "crate::__lib::memo_dp";

pub(crate) fn bundle(path: &Path) -> Result<String> {
    let (mut program, crate_names) = program::load(path)?;
    if !relink::relink(&mut program, &crate_names)? {
        return Ok(program.text);
    }
    let runtime = runtime::for_program(program.tokens()?);
    Ok(format!("{}\n\n{runtime}", program.text.trim_end()))
}
