//! `memo-dp expand`

use std::path::Path;

use memo_dp_compiler::Lesson;

use crate::annotated::{MacroNames, find, formatted};
use crate::source::{Result, Source};

pub(crate) fn expand(path: &Path, only: Option<&str>) -> Result<String> {
    let source = Source::read(path)?;
    let file = source.parse()?;
    let (mut sections, mut names) = (Vec::new(), Vec::new());
    for item in find(&file, &MacroNames::new().with_those_of(&file)) {
        let Lesson { mut reports, code } =
            item.written.explain().map_err(|error| source.error(&error))?;
        names.extend(reports.iter().map(|report| format!("`{}`", report.function)));
        reports.retain(|report| {
            only.is_none_or(|name| name.trim_start_matches("r#") == report.function)
        });
        if reports.is_empty() {
            continue;
        }
        let heading: String = reports.iter().map(ToString::to_string).collect();
        sections.push(heading + &formatted(code).map_err(|error| source.error(&error))? + "\n");
    }
    match only {
        _ if names.is_empty() => {
            Err(format!("error: nothing in {} has `#[memo_dp]`", path.display()))
        }
        Some(name) if sections.is_empty() => Err(format!(
            "error: {} has no annotated function `{name}`; it has {}",
            path.display(),
            names.join(", ")
        )),
        _ => Ok(sections.join("\n")),
    }
}
