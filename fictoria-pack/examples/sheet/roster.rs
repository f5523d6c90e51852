//! The sheet of the built-in roster.

use anyhow::{Result, anyhow};
use fictoria_pack::Project;

use super::actor::Actor;
use super::layout::{Cell, Row};
use super::resources::{Resources, text};

pub const UNITS: [&str; 16] = [
    "kirito",
    "dm0",
    "dm25",
    "dm41",
    "dm48",
    "dm60",
    "dm63",
    "dm34",
    "dm34_1",
    "dm52",
    "dm52_beast",
    "dm61",
    "dm61_1",
    "sheep",
    "fire_boy",
    "boss1",
];

const FIGHTING: (&str, f64) = ("query.has_target", 1.0);

/// What the game tells a client entity in some moment.
pub type Inputs = &'static [(&'static str, f64)];

/// Each thing that a unit does, who shows it, and how long after its start.
pub const MOMENTS: [(&str, &str, Inputs, f64); 7] = [
    ("walk", "dm0", &[("query.modified_move_speed", 0.7)], 0.1),
    ("aim", "dm48", &[FIGHTING], 0.1),
    (
        "attack",
        "dm41",
        &[FIGHTING, ("variable.attack_time", 0.48)],
        0.1,
    ),
    ("block", "dm25", &[FIGHTING, ("fictoria:parry", 1.0)], 0.1),
    ("skill", "kirito", &[FIGHTING, ("fictoria:skill", 1.0)], 0.1),
    ("ride", "dm34", &[("query.is_riding", 1.0)], 0.1),
    ("death", "dm60", &[("query.is_alive", 0.0)], 0.15),
];

const MODES: [(&str, f64, &str); 9] = [
    ("dm34", 1.0, "sword"),
    ("dm34", 2.0, "bow"),
    ("dm34", 3.0, "crossbow"),
    ("dm34", 5.0, "work"),
    ("dm34_1", 1.0, "rifle"),
    ("dm34_1", 2.0, "shotgun"),
    ("dm34_1", 3.0, "sniper rifle"),
    ("dm34_1", 4.0, "sword"),
    ("dm34_1", 5.0, "pistol"),
];

pub fn build() -> Result<Resources> {
    let packs = fictoria_pack::build(&Project::builtin());
    Resources::read(&packs.map_err(|problems| anyhow!("{problems}"))?)
}

/// A unit of the roster, some seconds after the game told it something.
pub fn posed<'a>(
    pack: &'a Resources,
    unit: &str,
    inputs: &[(&str, f64)],
    seconds: f64,
) -> Result<Actor<'a>> {
    let mut actor = Actor::new(pack, &format!("fictoria:{unit}"))?;
    actor.frame(0.05, &[("query.variant", 1.0)])?;
    actor.frame(0.05, inputs)?;
    actor.frame(seconds, &[])?;
    Ok(actor)
}

pub fn rows(pack: &Resources) -> Result<Vec<Row<'_>>> {
    let portrait = |unit: &&str| {
        let actor = posed(pack, unit, &[], 0.1)?;
        let egg = pack.icon(text(&actor.description["spawn_egg"]["texture"])?)?;
        let figure = Cell::figure(pack.name(&format!("fictoria:{unit}"))?, &actor)?;
        let extra_width = match *unit {
            "fire_boy" => 0.8,
            "boss1" => 0.5,
            "dm61_1" => -0.25,
            _ => 0.0,
        };
        Ok(Cell {
            extra_width,
            note: unit.to_string(),
            icon: Some(egg),
            ..figure
        })
    };
    let mode = |&(unit, variant, label): &(&str, f64, &str)| {
        let actor = posed(pack, unit, &[FIGHTING, ("query.variant", variant)], 0.1)?;
        Ok(Cell {
            yaw: best_side(label),
            ..Cell::figure(label, &actor)?
        })
    };
    let moment = |&(label, unit, inputs, seconds): &(&str, &str, Inputs, f64)| {
        Ok(Cell {
            yaw: best_side(label),
            ..Cell::figure(label, &posed(pack, unit, inputs, seconds)?)?
        })
    };
    let balls = ["green", "blue", "gold"].into_iter();
    let balls =
        balls.flat_map(|tier| ["", "_cooling", "_filled"].map(|form| format!("ball_{tier}{form}")));
    let item = |name: String| {
        let icon = Some(pack.icon(&format!("fictoria_{name}"))?);
        let label = name.trim_start_matches("ball_").replace('_', ", ");
        Ok(Cell {
            label,
            icon,
            ..Cell::default()
        })
    };
    Ok(vec![
        Row::new(250.0, 6.0, UNITS[..8].iter().map(portrait))?,
        Row::new(320.0, 6.0, UNITS[8..].iter().map(portrait))?,
        Row::new(180.0, 4.4, MODES.iter().map(mode))?,
        Row::new(200.0, 4.4, MOMENTS.iter().map(moment))?,
        Row::new(84.0, 0.0, balls.chain(["command".into()]).map(item))?,
    ])
}

/// The turn that shows the weapon of a mode or a moment.
fn best_side(label: &str) -> f64 {
    match label {
        "bow" | "block" => 45.0,
        "skill" => -8.0,
        _ => -45.0,
    }
}
