//! `fictoria sim`.

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::bail;
use fictoria_pack::{Project, Severity};
use fictoria_sim::{Options, Pack, Report, Scenario, Winner};

use crate::project;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of one in the project's `scenarios` folder or among the built-in ones.
    #[arg(default_value = "default")]
    scenario: PathBuf,
    /// The project to build. By default the current project, or else the built-in roster.
    #[arg(long, value_name = "P", conflicts_with = "pack")]
    project: Option<PathBuf>,
    /// A build's folder, to run as it is.
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// The same pack, scenario and seed always give the same battle.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the whole report as JSON.
    #[arg(long)]
    json: bool,
    /// Leave the pack's script out, so that only its JSON goals act.
    #[arg(long)]
    no_script: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let dir = project::locate(args.project.as_deref());
    let pack = match &args.pack {
        Some(built) => Pack::load(built)?,
        None => Pack::from_files(
            project::build(&project::load(dir.as_deref()), Severity::Warning)?.files(),
        )?,
    };
    let scenario = find_scenario(&args.scenario, dir.as_deref())?;
    let options = Options {
        seed: args.seed,
        no_script: args.no_script,
        ..Options::default()
    };
    let report = fictoria_sim::run(&[&pack], &scenario, &options)?;
    let text = if args.json {
        serde_json::to_string_pretty(&report)?
    } else {
        summary(&report)
    };
    for line in report.console.iter().filter(|line| line.channel != "chat") {
        eprintln!("tick {} {}: {}", line.tick, line.channel, line.text);
    }
    writeln!(stdout(), "{text}")?;
    match (&report.failure, &report.script.errors[..]) {
        (Some(failure), _) => bail!("the scenario failed on tick {}: {failure}", report.ticks),
        (_, [first, ..]) => {
            let errors = project::count(report.script.errors.len(), "error");
            bail!(
                "the pack had {errors}, the first on tick {}: {}",
                first.tick,
                first.message
            )
        }
        _ => Ok(()),
    }
}

fn find_scenario(name: &Path, project: Option<&Path>) -> anyhow::Result<Scenario> {
    let own = format!("scenarios/{}.json", name.display());
    let files = [Some(name.to_owned()), project.map(|dir| dir.join(&own))];
    if let Some(file) = files.into_iter().flatten().find(|file| file.is_file()) {
        return Ok(Scenario::load(file)?);
    }
    let builtin = Vec::from_iter(Project::builtin_files());
    let modules = Vec::from_iter(builtin.iter().filter_map(|(path, bytes)| {
        Some((
            path.strip_prefix("scenarios/")?,
            str::from_utf8(bytes).ok()?,
        ))
    }));
    match builtin.iter().find(|(path, _)| *path == own) {
        Some((path, bytes)) => Ok(Scenario::parse_with(
            path,
            str::from_utf8(bytes)?,
            &modules,
        )?),
        None => bail!(
            "{} is neither a file nor the name of a scenario",
            name.display()
        ),
    }
}

fn summary(
    Report {
        winner,
        ticks,
        units,
        enemies,
        script,
        ..
    }: &Report,
) -> String {
    let outcome = match winner {
        Winner::Units => "The units won",
        Winner::Enemies => "The enemies won",
        Winner::None => "No side won",
    };
    format!(
        "{outcome} in {ticks} ticks. Left: {} of {} units, {} of {} enemies.\n\
         Script, each tick: {:.0} calls (at most {}), {:.2} ms on this machine (at most {:.2}).",
        units.alive,
        units.start,
        enemies.alive,
        enemies.start,
        script.calls.mean,
        script.calls.max,
        script.ms.mean,
        script.ms.max,
    )
}
