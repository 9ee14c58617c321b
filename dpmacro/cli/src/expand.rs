//! `memo-dp expand`

use std::fmt::Write;
use std::path::Path;

use memo_dp_compiler::Target;

use crate::annotated::{MacroNames, find, formatted};
use crate::source::{Result, Source};

pub(crate) fn expand(path: &Path, only: Option<&str>) -> Result<String> {
    let source = Source::read(path)?;
    let file = source.parse()?;
    let (mut sections, mut names) = (Vec::new(), Vec::new());
    for item in find(&file, &MacroNames::new().with_those_of(&file)) {
        let mut reports = item.reports().map_err(|error| source.error(&error))?;
        names.extend(reports.iter().map(|report| format!("`{}`", report.function)));
        reports.retain(|report| {
            only.is_none_or(|name| name.trim_start_matches("r#") == report.function)
        });
        if reports.is_empty() {
            continue;
        }
        let mut text = String::new();
        for report in reports {
            let _ = writeln!(text, "// {}\n//   {}", report.function, report.lines.join("\n//   "));
        }
        let code = item.expansion(&Target::LIBRARY).and_then(formatted);
        sections.push(text + &code.map_err(|error| source.error(&error))? + "\n");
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
