//! Has rustc say whether a bundle builds alone. Only it knows every way in which one may not.

use std::process::Command;

/// A warning, unless the bundle builds in its `edition`, or in any if that is not known.
pub(super) fn warning_for(bundle: &str, edition: Option<&str>) -> Option<String> {
    let editions = edition.map_or(vec!["2021", "2024", "2018"], |edition| vec![edition]);
    let mut outcomes = editions.into_iter().map(|edition| errors(bundle, edition));
    match outcomes.next()? {
        Err(error) => {
            Some(format!("warning: cannot check that the bundle builds alone: rustc: {error}"))
        }
        Ok(errors)
            if errors.is_empty()
                || outcomes.any(|other| other.is_ok_and(|errors| errors.is_empty())) =>
        {
            None
        }
        Ok(errors) => {
            Some(format!("warning: the bundle does not build alone: {}", errors.join("; ")))
        }
    }
}

/// The first few, each once.
fn errors(bundle: &str, edition: &str) -> std::io::Result<Vec<String>> {
    const MOST: usize = 4;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("bundle.rs"), bundle)?;
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    // As a library, since the judge may add `main`. What cargo has set here, no judge sets.
    rustc.args([
        "-O",
        "--crate-type=lib",
        "--emit=metadata",
        "--error-format=short",
        "--cap-lints=allow",
        "--edition",
        edition,
    ]);
    for (name, _) in std::env::vars_os()
        .filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_") && name != "CARGO_HOME")
    {
        rustc.env_remove(name);
    }
    let output =
        rustc.arg("--out-dir").arg(folder.path()).arg(folder.path().join("bundle.rs")).output()?;
    let (log, mut errors) = (String::from_utf8_lossy(&output.stderr), Vec::new());
    for line in log.lines().filter(|_| !output.status.success()) {
        let message = line
            .split_once("error")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map(|(_, message)| message);
        // An include that is left has had its own warning.
        let is_new = |message: &&str| {
            !["aborting due to", "couldn't read"].iter().any(|start| message.starts_with(start))
                && !errors.iter().any(|known| known == message)
        };
        errors.extend(
            message
                .map(|message| message.split(": ").next().unwrap_or(message))
                .filter(is_new)
                .map(str::to_owned),
        );
    }
    errors.truncate(MOST);
    Ok(errors)
}
