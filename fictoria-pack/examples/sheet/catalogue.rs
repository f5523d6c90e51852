//! The sheet of every choice that a unit's `look` offers, and of the ammunition.

use anyhow::{Result, anyhow};
use fictoria_pack::{Project, SETTINGS};
use serde_json::{Value, json};

use super::actor::Actor;
use super::layout::{Cell, Row};
use super::resources::{Resources, list};

/// Each field of a look, and its type in the schema.
const FIELDS: [(&str, &str); 7] = [
    ("body", "Body"),
    ("eyes", "Eyes"),
    ("hair", "Hair"),
    ("outfit", "Outfit"),
    ("headgear", "Headgear"),
    ("extras", "Extra"),
    ("weapon", "Weapon"),
];

/// What is worn on the back, and so is shown from there.
const BEHIND: [&str; 6] = ["long", "ponytail", "cape", "backpack", "quiver", "tail"];

pub const GESTURES: [&str; 8] = [
    "cast", "roar", "spin", "slam", "guard", "cheer", "graze", "startle",
];

/// The values of one of the schema's types.
pub fn choices(kind: &str) -> impl Iterator<Item = &'static str> + use<> {
    let choices = list(&fictoria_pack::schema::unit()["definitions"][kind]["oneOf"]);
    choices.iter().filter_map(|choice| choice["const"].as_str())
}

/// The unit that shows one choice.
pub fn id(field: &str, choice: &str) -> String {
    format!("demo:{field}_{}", choice.to_lowercase())
}

/// A project with a unit for each choice and each kind of ammunition.
pub fn build() -> Result<Resources> {
    let mut units = Vec::new();
    for (field, kind) in FIELDS {
        for choice in choices(kind) {
            let mut look = json!({ "palette": { "skin": "#eec39a", "hair": "#96552c", "primary": "#3c62a8",
                "secondary": "#8c3038", "accent": "#e2b04a", "eyes": "#3f9a5c", "glow": "#6fe3ff" } });
            if field != "body" {
                let plain = [
                    ("body", "broad"),
                    ("hair", "short"),
                    ("eyes", "round"),
                    ("outfit", "tunic"),
                ];
                for (field, choice) in plain {
                    look[field] = choice.into();
                }
            }
            look["weapon"] = "none".into();
            look[field] = if field == "extras" {
                json!([choice])
            } else {
                choice.into()
            };
            units.push(json!({ "id": id(field, choice), "look": look }));
        }
    }
    let shooter = |ammo| json!({ "id": id("ammo", ammo), "attack": { "ammo": ammo } });
    units.extend(choices("AmmoKind").map(shooter));
    project(&units)
}

/// The resource pack of some unit files.
pub fn project(units: &[Value]) -> Result<Resources> {
    let settings = json!({ "namespace": "demo", "uuids": {
        "behavior": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d01", "resource": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d02" } });
    let files = units
        .iter()
        .enumerate()
        .map(|(index, unit)| (format!("units/{index}.json"), unit));
    let files = files.chain([(SETTINGS.into(), &settings)]);
    let project = Project::from_files(files.map(|(path, file)| (path, file.to_string())));
    Resources::read(&fictoria_pack::build(&project).map_err(|problems| anyhow!("{problems}"))?)
}

pub fn rows(pack: &Resources) -> Result<Vec<Row<'_>>> {
    let show = |(field, choice): (&str, &str)| {
        let figure = Cell::figure(choice, &Actor::new(pack, &id(field, choice))?)?;
        let yaw = if BEHIND.contains(&choice) {
            125.0
        } else {
            figure.yaw
        };
        Ok(Cell {
            note: field.into(),
            yaw,
            ..figure
        })
    };
    let all = FIELDS
        .iter()
        .flat_map(|&(field, kind)| choices(kind).map(move |choice| (field, choice)));
    let mut cells: Vec<_> = all
        .filter(|&(_, choice)| choice != "none")
        .map(show)
        .collect();
    cells.extend(GESTURES.map(|gesture| {
        let unit = if gesture == "graze" {
            id("body", "sheep")
        } else {
            id("weapon", "sword")
        };
        let mut actor = Actor::new(pack, &unit)?;
        actor.play(&format!("animation.demo.{gesture}"), 0.3)?;
        Ok(Cell {
            note: "gesture".into(),
            yaw: 45.0,
            ..Cell::figure(gesture, &actor)?
        })
    }));
    let mut rows = Vec::new();
    let mut cells = cells.into_iter();
    while cells.len() > 0 {
        rows.push(Row::new(186.0, 4.0, cells.by_ref().take(11))?);
    }
    let shot = |ammo| {
        let figure = Cell::figure(ammo, &Actor::new(pack, &(id("ammo", ammo) + ".shot"))?)?;
        Ok(Cell {
            note: "ammo".into(),
            yaw: 62.0,
            flying: true,
            ..figure
        })
    };
    rows.push(Row::new(100.0, 8.0, choices("AmmoKind").map(shot))?);
    Ok(rows)
}
