//! The largest horde of vindicators that ten plain units beat in most seeds.

use anyhow::Result;
use fictoria_sim::{Options, Pack, Winner};
use serde_json::json;

use crate::arena::{self, force};

const SEEDS: u64 = 21;

fn beats(pack: &Pack, options: Options, horde: u32) -> Result<bool> {
    let forces = [
        force("bench:unit", 10, [0.0; 2], 4.0),
        force("minecraft:vindicator", horde, [20.0, 0.0], 6.0),
    ];
    let scenario = arena::scenario(&json!({ "ticks": 3000, "forces": forces }))?;
    // Only as many seeds are fought as it takes for one side to have most of them.
    let (mut wins, mut fought) = (0, 0);
    while let needed @ 1.. = SEEDS / 2 + 1 - u64::max(wins, fought - wins) {
        let reports = arena::fights(pack, &scenario, options, fought..fought + needed)?;
        wins += reports
            .iter()
            .filter(|it| it.winner == Winner::Units)
            .count() as u64;
        fought += needed;
    }
    Ok(wins > SEEDS / 2)
}

/// A bisection, which takes a larger horde to be no easier.
fn largest(pack: &Pack, options: Options) -> Result<u32> {
    let (mut won, mut lost) = (0, 16);
    while beats(pack, options, lost)? {
        (won, lost) = (lost, lost * 2);
    }
    while lost - won > 1 {
        let middle = won.midpoint(lost);
        *(if beats(pack, options, middle)? {
            &mut won
        } else {
            &mut lost
        }) = middle;
    }
    Ok(won)
}

pub fn run() -> Result<()> {
    arena::heading(&[
        "Units",
        "No script",
        "Engine",
        "Engine, no blocks or charge damage",
    ]);
    for linear in [false, true] {
        let mut options = Options::default();
        options.switches.linear_walking_speed = linear;
        for combat_type in ["melee", "ranged"] {
            let mut unit = arena::plain("unit", combat_type);
            let whole = arena::pack(std::slice::from_ref(&unit))?;
            unit["tactics"]["blockCharges"] = 0.into();
            unit["tactics"]["chargeDamage"] = 0.into();
            let judgement = arena::pack(&[unit])?;
            let base = largest(
                &whole,
                Options {
                    no_script: true,
                    ..options
                },
            )?;
            let versus = |pack| {
                let horde = largest(pack, options)?;
                anyhow::Ok(format!(
                    "{horde} ({:.2}×)",
                    f64::from(horde) / f64::from(base)
                ))
            };
            let law = if linear { ", `linearWalkingSpeed`" } else { "" };
            println!(
                "| {combat_type}{law} | {base} | {} | {} |",
                versus(&whole)?,
                versus(&judgement)?
            );
        }
    }
    Ok(())
}
