//! Finds scenarios: a project's own, and the built-in roster's.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use fictoria_pack::Project;
use fictoria_sim::Scenario;
use serde_json::json;

use crate::lab::{self, say};

const FOLDER: &str = "scenarios";

pub type Named = (String, Scenario);

/// The scenario in a file, or else the project's or the built-in one of that name.
pub fn find(name: &Path, project: Option<&Path>) -> anyhow::Result<Named> {
    let own = project.iter().flat_map(|dir| {
        let path = dir.join(FOLDER).join(name);
        [
            path.with_added_extension("json"),
            path.with_added_extension("jsonc"),
            path,
        ]
    });
    if let Some(file) = [name.to_owned()]
        .into_iter()
        .chain(own)
        .find(|file| file.is_file())
    {
        return load(&file);
    }
    match built_in()?.into_iter().find(|(own, _)| name == own) {
        Some(found) => Ok(found),
        None => bail!(
            "{} is neither a file nor a scenario that `fictoria sim --list` shows",
            name.display()
        ),
    }
}

/// Every scenario of a project, or of the built-in roster.
pub fn all(project: Option<&Path>) -> anyhow::Result<Vec<Named>> {
    let all = project.map_or_else(built_in, own)?;
    ensure!(!all.is_empty(), "the project has no {FOLDER}/*.json");
    Ok(all)
}

pub fn list(project: Option<&Path>, as_json: bool) -> anyhow::Result<()> {
    let sources = [
        ("project", project.map(own).transpose()?.unwrap_or_default()),
        ("built-in", built_in()?),
    ];
    let rows = sources.iter().flat_map(|(source, all)| {
        all.iter()
            .map(|(name, it)| [name.as_str(), source, it.description()].map(str::to_owned))
    });
    Ok(if as_json {
        let entries = rows
            .map(|[name, from, about]| json!({ "name": name, "from": from, "description": about }));
        say(format!("{:#}", json!(Vec::from_iter(entries))))
    } else {
        say(lab::table(["Scenario", "From", ""], rows))
    }?)
}

fn load(file: &Path) -> anyhow::Result<Named> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    Ok((name.into_owned(), Scenario::load(file)?))
}

/// A project's scenario files, in order.
pub fn files(project: &Path) -> BTreeSet<PathBuf> {
    let entries = project
        .join(FOLDER)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let is_scenario = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        // A scenario's own entities may lie beside it.
        !name.starts_with('.')
            && (name.ends_with(".json") || name.ends_with(".jsonc"))
            && !fs::read_to_string(path).is_ok_and(|text| text.contains("\"minecraft:entity\""))
    };
    entries
        .map(|entry| entry.path())
        .filter(is_scenario)
        .collect()
}

fn own(project: &Path) -> anyhow::Result<Vec<Named>> {
    files(project).iter().map(|file| load(file)).collect()
}

fn built_in() -> anyhow::Result<Vec<Named>> {
    let all = Vec::from_iter(Project::builtin_files());
    let files = Vec::from_iter(all.iter().filter_map(|(path, bytes)| {
        Some((
            path.strip_prefix("scenarios/")?,
            str::from_utf8(bytes).ok()?,
        ))
    }));
    let scenarios = files.iter().filter_map(|(file, text)| {
        let name = file
            .strip_suffix(".json")
            .filter(|name| !name.contains('/'))?;
        let scenario = Scenario::parse_with(&format!("{FOLDER}/{file}"), text, &files);
        Some(scenario.map(|scenario| (name.to_owned(), scenario)))
    });
    Ok(scenarios.collect::<Result<_, _>>()?)
}
