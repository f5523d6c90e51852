//! How long a build takes: from the files on disk to the two packs and the `.mcaddon` on disk.

use std::{fs, path::Path, time::Instant};

use anyhow::Result;
use fictoria_pack::Project;
use serde_json::json;

use crate::arena;

const RUNS: usize = 5;

pub fn run() -> Result<()> {
    println!(
        "Variants of the roster's units, each with its own colours. The median of {RUNS} builds into an empty folder.\n"
    );
    arena::heading(&[
        "Units",
        "Files",
        "Reading, ms",
        "Building, ms",
        "Writing, ms",
        "Total, ms",
        "Times the first",
    ]);
    let mut first = None;
    for units in [100, 1000] {
        let dir = tempfile::tempdir()?;
        write_project(dir.path(), units)?;
        let mut runs = (0..RUNS)
            .map(|run| time(dir.path(), run))
            .collect::<Result<Vec<_>>>()?;
        runs.sort_by(|(_, a), (_, b)| a[2].total_cmp(&b[2]));
        let (files, [read, built, total]) = runs[RUNS / 2];
        let (building, writing, growth) = (
            built - read,
            total - built,
            total / *first.get_or_insert(total),
        );
        println!(
            "| {units} | {files} | {read:.0} | {building:.0} | {writing:.0} | {total:.0} | {growth:.1} |"
        );
    }
    Ok(())
}

/// The roster, and enough units that extend its own to make up the number.
fn write_project(dir: &Path, units: usize) -> Result<()> {
    let roster = Project::builtin();
    let variants =
        (roster.unit_ids().len()..units).zip(Vec::from_iter(roster.unit_ids()).into_iter().cycle());
    let variants = variants.map(|(number, base)| {
        let palette = json!({ "primary": format!("#{:06x}", number * 0x9e37 % 0x100_0000) });
        let unit = json!({ "id": format!("fictoria:unit_{number}"), "extends": base, "look": { "palette": palette } });
        (format!("units/unit_{number}.json"), unit.to_string().into_bytes())
    });
    for (path, bytes) in Project::builtin_files()
        .map(|(path, bytes)| (path, bytes.into()))
        .chain(variants)
    {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// The number of files built, and the milliseconds at the end of each stage.
fn time(dir: &Path, run: usize) -> Result<(usize, [f64; 3])> {
    let start = Instant::now();
    let now = || start.elapsed().as_secs_f64() * 1e3;
    let (project, read) = (Project::load(dir), now());
    let (packs, built) = (arena::compile(&project)?, now());
    packs.write(dir.join(format!("dist-{run}")))?;
    Ok((packs.files().len(), [read, built, now()]))
}
