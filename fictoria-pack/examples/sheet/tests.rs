//! Plays the generated art. The player fails on whatever is undefined, so each pose is a check.

use std::collections::BTreeSet;

use anyhow::Result;
use glam::DVec3;
use serde_json::json;

use super::actor::Actor;
use super::catalogue::{self, GESTURES, choices};
use super::mesh::{Quad, quads};
use super::roster::{self, MOMENTS, UNITS, posed};

/// The bones that have something to show.
fn shown<'a>(actor: &Actor<'a>) -> BTreeSet<&'a str> {
    quads(actor).unwrap().iter().map(|quad| quad.bone).collect()
}

/// Each face's place and the colour in its middle, as text that can be compared.
fn appearance(actor: &Actor<'_>) -> String {
    let quads = quads(actor).unwrap();
    let faces = quads
        .iter()
        .map(|quad| (quad.corner.round(), quad.texel(0.5, 0.5)));
    format!("{:?}", Vec::from_iter(faces))
}

fn plays(actor: &Actor<'_>, role: &str) -> bool {
    let name = |id: &String| {
        id.rsplit('.')
            .next()
            .is_some_and(|name| name.starts_with(role))
    };
    actor.playing.iter().any(name)
}

#[test]
fn the_sheet_shows_every_unit_of_the_roster_and_no_two_alike() -> Result<()> {
    let pack = roster::build()?;
    let project = fictoria_pack::Project::builtin();
    let units = project
        .unit_ids()
        .map(|id| id.trim_start_matches("fictoria:"));
    assert_eq!(BTreeSet::from_iter(units), UNITS.into());
    let looks = UNITS.map(|unit| appearance(&posed(&pack, unit, &[], 0.0).unwrap()));
    assert_eq!(BTreeSet::from(looks).len(), UNITS.len());
    for id in pack.entities() {
        quads(&Actor::new(&pack, id)?)?;
    }
    roster::rows(&pack).map(drop)
}

#[test]
fn every_unit_moves_differently_in_each_moment_and_then_returns_to_rest() -> Result<()> {
    let pack = roster::build()?;
    for unit in UNITS {
        for (role, _, inputs, seconds) in MOMENTS {
            let rest = posed(&pack, unit, &[], seconds)?;
            let mut actor = posed(&pack, unit, inputs, seconds)?;
            assert!(plays(&actor, role) && !plays(&rest, role), "{unit}: {role}");
            assert!(appearance(&actor) != appearance(&rest), "{unit}: {role}");
            let undone = inputs.iter().filter(|(name, _)| !name.ends_with("parry"));
            let undone =
                Vec::from_iter(undone.map(|&(name, value)| (name, f64::from(value == 0.0))));
            for _ in 0..4 {
                actor.frame(1.0, &undone)?;
            }
            assert_eq!(actor.playing, rest.playing, "{unit}: {role}");
        }
    }
    Ok(())
}

#[test]
fn a_unit_that_loads_with_parries_behind_it_does_not_block() -> Result<()> {
    let pack = roster::build()?;
    let mut actor = Actor::new(&pack, "fictoria:dm25")?;
    actor.scope.0.remove("variable.parries_seen");
    actor.frame(0.05, &[("fictoria:parry", 5.0)])?;
    assert!(!plays(&actor, "block"));
    Ok(())
}

#[test]
fn it_holds_only_the_weapon_of_its_mode_its_range_or_its_skill() -> Result<()> {
    let pack = roster::build()?;
    let weapons = BTreeSet::from([
        "sword", "saber", "bow", "hoe", "crossbow", "rifle", "pistol",
    ]);
    let shooting = ("query.facing_target_to_range_attack", 1.0);
    let cases = [
        ("dm34", &[("query.variant", 5.0)][..], "hoe"),
        ("dm34_1", &[("query.variant", 5.0)], "pistol"),
        ("dm0", &[], "sword"),
        ("dm0", &[shooting], "bow"),
        ("dm0", &[shooting, ("fictoria:skill", 1.0)], "saber"),
    ];
    for (unit, inputs, weapon) in cases {
        assert_eq!(
            &shown(&posed(&pack, unit, inputs, 0.0)?) & &weapons,
            [weapon].into()
        );
    }
    Ok(())
}

#[test]
fn every_choice_and_gesture_can_be_drawn() -> Result<()> {
    let pack = catalogue::build()?;
    for cell in catalogue::rows(&pack)?.iter().flat_map(|row| &row.cells) {
        assert!(!cell.quads.is_empty(), "{}", cell.label);
    }
    for body in choices("Body") {
        for gesture in GESTURES {
            let mut actor = Actor::new(&pack, &catalogue::id("body", body))?;
            let before = appearance(&actor);
            actor.play(&format!("animation.demo.{gesture}"), 0.3)?;
            assert!(appearance(&actor) != before, "{body}: {gesture}");
        }
    }
    Ok(())
}

#[test]
fn no_weapon_passes_through_the_head_that_it_is_held_beside() -> Result<()> {
    let pack = catalogue::build()?;
    for weapon in choices("Weapon") {
        let mut actor = Actor::new(&pack, &catalogue::id("weapon", weapon))?;
        let bare = shown(&Actor::new(&pack, &catalogue::id("weapon", "none"))?);
        for fighting in [0.0, 1.0] {
            actor.frame(0.1, &[("query.has_target", fighting)])?;
            let quads = quads(&actor)?;
            let middle = |quad: &Quad<'_>| quad.corner + (quad.across + quad.down) / 2.0;
            let skull = quads.iter().filter(|quad| quad.bone == "head").take(6);
            let head = skull.map(middle).sum::<DVec3>() / 6.0;
            let mut held = quads.iter().filter(|quad| !bare.contains(quad.bone));
            assert!(
                held.all(|quad| middle(quad).distance(head) > 3.75),
                "{weapon}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_gun_points_at_the_target() -> Result<()> {
    let guns = ["rifle", "shotgun", "cannon", "pistol", "crossbow"];
    let unit = |gun| json!({ "id": catalogue::id("gun", gun), "look": { "weapon": gun } });
    let pack = catalogue::project(&guns.map(unit))?;
    for gun in guns {
        let mut actor = Actor::new(&pack, &catalogue::id("gun", gun))?;
        for (pitch, yaw) in [(0.0_f64, 0.0_f64), (-30.0, 0.0), (20.0, 40.0)] {
            let look = [
                ("query.target_x_rotation", pitch),
                ("query.target_y_rotation", yaw),
            ];
            actor.frame(0.0, &[look[0], look[1], ("query.has_target", 1.0)])?;
            // The columns of a box's top face run from its back to its front.
            let quads = quads(&actor)?;
            let forward = |bone| quads.iter().find(|quad| quad.bone == bone).unwrap().down;
            let off = DVec3::angle_between(forward(gun), forward("head")).to_degrees();
            assert!(off < 15.0, "{gun} at {pitch}, {yaw}: {off}");
        }
    }
    Ok(())
}
