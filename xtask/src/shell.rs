//! Running other programs from the workspace's root.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// The workspace's root folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is in the workspace")
}

/// A command from its words, which are separated by spaces.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(match words.next().expect("a command has a program") {
        script @ ("npm" | "npx") if cfg!(windows) => format!("{script}.cmd"),
        program => program.to_owned(),
    });
    command.args(words).current_dir(root());
    command
}

/// Runs a command, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let words: Vec<_> = command
        .get_args()
        .map(|word| word.to_string_lossy())
        .collect();
    let line = format!("{} {}", command.get_program().display(), words.join(" "));
    eprintln!("$ {line}");
    let status = command
        .status()
        .with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// Whether a command runs and succeeds. Its output is dropped.
pub fn succeeds(line: &str) -> bool {
    command(line)
        .output()
        .is_ok_and(|output| output.status.success())
}

/// Installs the npm packages, unless they are there.
pub fn install_node_packages() -> Result<()> {
    if root().join("node_modules/.package-lock.json").exists() {
        return Ok(());
    }
    run(&mut command("npm ci --ignore-scripts --no-audit --no-fund"))
}
