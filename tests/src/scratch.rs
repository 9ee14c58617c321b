//! Builds and runs programs the way a user would, in folders under cargo's own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

/// The workspace's folder.
#[must_use]
pub fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs `command` with `input`.
///
/// # Panics
/// If it cannot be started.
pub fn output(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("it starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("it reads its input");
    child.wait_with_output().expect("it ends")
}

/// What `command` prints for `input`.
///
/// # Panics
/// If it fails.
pub fn succeed(command: &mut Command, input: &str) -> String {
    let output = output(command, input);
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).expect("UTF-8")
}

/// The folder with the `memo-dp` command and the examples; `scratch` is `CARGO_TARGET_TMPDIR`.
///
/// # Panics
/// If they do not build.
pub fn built(scratch: &str) -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let args = ["build", "--quiet", "--workspace", "--bins", "--examples"];
        let target = Path::new(scratch).parent().expect("cargo's own folder");
        succeed(
            Command::new(env!("CARGO"))
                .args(args)
                .env("CARGO_TARGET_DIR", target)
                .current_dir(workspace()),
            "",
        );
        target.join("debug")
    })
}

/// A crate outside the workspace that depends on `memo-dp`.
pub struct Crate {
    folder: PathBuf,
    /// Shared by all such crates, so that the dependencies are built once.
    target: PathBuf,
}

impl Crate {
    /// `dependency` is the name it gives `memo-dp`, and `more` is added to its manifest.
    ///
    /// # Panics
    /// If the files cannot be written.
    #[must_use]
    pub fn new(parent: &str, name: &str, edition: &str, dependency: &str, more: &str) -> Self {
        let (folder, core) = (Path::new(parent).join(name), workspace().join("core"));
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '{edition}'\n[workspace]\n[dependencies]\n\
             {dependency} = {{ package = 'memo-dp', path = '{}' }}\n{more}",
            core.display()
        );
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(folder.join("src")).expect("a folder");
        std::fs::write(folder.join("Cargo.toml"), manifest).expect("a manifest");
        std::fs::copy(workspace().join("Cargo.lock"), folder.join("Cargo.lock"))
            .expect("a lock file");
        Crate { folder, target: Path::new(parent).join("downstream") }
    }

    /// Where `cargo build --release` puts the program `name`.
    #[must_use]
    pub fn release_program(&self, name: &str) -> PathBuf {
        self.target.join("release").join(name)
    }

    /// Writes `src/main.rs`, and returns a cargo command for the crate.
    ///
    /// # Panics
    /// If the file cannot be written.
    #[must_use]
    pub fn cargo(&self, source: &str, subcommand: &str) -> Command {
        std::fs::write(self.folder.join("src/main.rs"), source).expect("a source file");
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args([subcommand, "--quiet"])
            .current_dir(&self.folder)
            .env("CARGO_NET_OFFLINE", "true");
        cargo.env("CARGO_TARGET_DIR", &self.target).env("RUST_BACKTRACE", "0");
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        cargo
    }
}
