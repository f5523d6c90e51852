//! Builds packs, and runs scenarios on them.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use fictoria_pack::{Packs, Project};
use fictoria_sim::{Options, Pack, Report, Scenario};
use rayon::prelude::*;
use serde_json::{Value, json};

/// The least that a `fictoria.json` must have.
pub fn settings(namespace: &str) -> Value {
    json!({ "namespace": namespace, "uuids": {
        "behavior": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d01",
        "resource": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d02",
    } })
}

/// Builds these unit files in the namespace `bench`.
pub fn build(units: &[Value]) -> Result<Packs> {
    let settings = settings("bench");
    let units = (0..)
        .zip(units)
        .map(|(index, unit)| (format!("units/{index}.json"), unit));
    let files = units.chain([("fictoria.json".to_owned(), &settings)]);
    compile(&Project::from_files(
        files.map(|(path, file)| (path, file.to_string().into_bytes())),
    ))
}

pub fn compile(project: &Project) -> Result<Packs> {
    fictoria_pack::build(project).map_err(|problems| anyhow!("{problems}"))
}

/// The pack of these unit files, ready to run.
pub fn pack(units: &[Value]) -> Result<Pack> {
    Ok(Pack::from_files(build(units)?.files())?)
}

/// A unit with 30 health that deals 6 damage a second, and has nothing else of its own.
pub fn plain(name: &str, combat_type: &str) -> Value {
    json!({
        "id": format!("bench:{name}"),
        "health": 30,
        "attack": { "damage": 6, "interval": 1 },
        "tactics": { "combatType": combat_type },
    })
}

pub fn force(kind: &str, count: u32, at: [f64; 2], spread: f64) -> Value {
    json!({ "type": kind, "count": count, "at": at, "spread": spread })
}

pub fn scenario(file: &Value) -> Result<Scenario> {
    Ok(Scenario::parse("bench.json", &file.to_string())?)
}

/// One run, which must have no error in it.
pub fn fight(pack: &Pack, scenario: &Scenario, options: &Options) -> Result<Report> {
    let report = fictoria_sim::run(&[pack], scenario, options)?;
    ensure!(
        report.failure.is_none() && report.script.errors.is_empty(),
        "seed {}: {:?} {:?}",
        options.seed,
        report.failure,
        report.script.errors.first()
    );
    Ok(report)
}

/// A run for each seed, on all cores. Their times mean nothing.
pub fn fights(
    pack: &Pack,
    scenario: &Scenario,
    options: Options,
    seeds: Range<u64>,
) -> Result<Vec<Report>> {
    let run = |seed| fight(pack, scenario, &Options { seed, ..options });
    seeds.into_par_iter().map(run).collect()
}

/// Starts a table, whose first column is text and the rest figures.
pub fn heading(columns: &[&str]) {
    println!(
        "| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}
