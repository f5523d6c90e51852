//! The simulator's speed, and the size and smoothness of a large replay.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::{Result, ensure};
use fictoria_lab::{Replay, Trial};
use fictoria_sim::{Options, Scenario};
use serde_json::json;

use crate::arena::{self, force, plain};

const TICKS: u32 = 1200;

/// Half melee and half ranged against zombies. Nobody dies, so the whole minute is at full load.
fn minute(units: u32, enemies: u32) -> Result<Scenario> {
    let spread = |count| f64::from(count).sqrt() * 1.5;
    let forces = [
        force("bench:knight", units / 2, [0.0, 0.0], spread(units)),
        force("bench:archer", units / 2, [0.0, 0.0], spread(units)),
        force("minecraft:zombie", enemies, [30.0, 0.0], spread(enemies)),
    ];
    arena::scenario(&json!({ "ticks": TICKS, "immortal": true, "forces": forces }))
}

pub fn run() -> Result<()> {
    let pack = arena::pack(&[plain("knight", "melee"), plain("archer", "ranged")])?;
    let (small, options) = (minute(20, 100)?, Options::default());
    let mut times = Vec::new();
    for _ in 0..5 {
        let started = Instant::now();
        arena::fight(&pack, &small, &options)?;
        times.push(started.elapsed());
    }
    times.sort();

    let trial = Trial {
        pack: &pack,
        scenario: minute(200, 400)?,
        options,
        seeds: 1,
    };
    let page = Replay::record(&trial, "200 against 400", &|_| {})?.page;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let file = folder.join("../target/replay.html");
    fs::write(&file, &page)?;

    arena::heading(&["Figure", "Measured"]);
    let speed = f64::from(TICKS) / 20.0 / times[2].as_secs_f64();
    println!("| 20 against 100, on one core: median of 5 | {speed:.0} times the game's speed |");
    println!(
        "| 200 against 400: the page | {:.1} MB |",
        page.len() as f64 / 1e6
    );
    let mut browser = Command::new("node");
    browser
        .arg(folder.join("src/bench/scrubbing.mjs"))
        .arg(file);
    ensure!(
        browser.status()?.success(),
        "this needs `npm ci` and Debian's Chromium"
    );
    Ok(())
}
