//! `fictoria build` and `fictoria check`.

use std::{
    cell::LazyCell,
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use fictoria_pack::{Packs, SOURCES, Severity};
use fictoria_sim::{Pack, Scenario};

use crate::project::{self, count};

#[derive(clap::Args)]
pub struct BuildArgs {
    /// The project's folder. By default the current project, or else the built-in roster.
    project: Option<PathBuf>,
    /// Where to write. By default the project's `dist` folder.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The project's folder. By default the current project, or else the built-in roster.
    project: Option<PathBuf>,
}

pub fn build(args: &BuildArgs) -> anyhow::Result<()> {
    let dir = project::locate(args.project.as_deref());
    let project = project::load(dir.as_deref());
    let packs = project::build(&project, Severity::Note)?;
    let default = || dir.as_deref().unwrap_or(Path::new(".")).join("dist");
    let out = args.out.clone().unwrap_or_else(default);
    if let Some(dir) = &dir {
        keep_out_of_sources(dir, &out)?;
        fictoria_pack::refresh_editor_files(dir)?;
    }
    let addon = packs.write(&out)?;
    let (units, source) = (
        count(project.unit_ids().len(), "unit"),
        describe(dir.as_deref()),
    );
    Ok(writeln!(
        stdout(),
        "Built {units}{source}. Open {} to import it.",
        addon.display()
    )?)
}

pub fn check(args: &CheckArgs) -> anyhow::Result<()> {
    let dir = project::locate(args.project.as_deref());
    let project = project::load(dir.as_deref());
    let packs = project::build(&project, Severity::Note);
    let faulty = dir
        .as_deref()
        .map_or(0, |dir| check_scenarios(dir, packs.as_ref().ok()));
    let packs = packs?;
    ensure!(faulty == 0, "{} cannot be run", count(faulty, "scenario"));
    let (units, source) = (
        count(project.unit_ids().len(), "unit"),
        describe(dir.as_deref()),
    );
    Ok(writeln!(
        stdout(),
        "Checked {units}{source}: {}.",
        project::tally(packs.diagnostics())
    )?)
}

/// Prints the problem of each faulty scenario, and counts them. Without packs, their forces go unchecked.
fn check_scenarios(project: &Path, packs: Option<&Packs>) -> usize {
    let files = crate::sim::scenarios::files(project);
    // A pack that the game takes may still be beyond the simulator, which `fictoria sim` will say.
    let pack = LazyCell::new(|| Pack::from_files(packs?.files()).ok());
    let problem = |file| {
        let check = |scenario| {
            pack.as_ref()
                .map_or(Ok(()), |pack| fictoria_sim::check(&[pack], &scenario))
        };
        Scenario::load(file).and_then(check).err()
    };
    files
        .iter()
        .filter_map(problem)
        .inspect(|problem| eprintln!("error: {problem}"))
        .count()
}

fn describe(dir: Option<&Path>) -> &'static str {
    dir.map_or(" of the built-in roster", |_| "")
}

/// Output among the sources would be read back as sources by the next build.
fn keep_out_of_sources(project: &Path, out: &Path) -> anyhow::Result<()> {
    let (project, real) = (project.canonicalize()?, resolve(out)?);
    if real == project
        || SOURCES
            .iter()
            .any(|part| real.starts_with(project.join(part)))
    {
        bail!(
            "{} holds the project's sources, so write to another folder",
            out.display()
        );
    }
    Ok(())
}

/// The real path of a folder that may not exist yet.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            std::path::Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
