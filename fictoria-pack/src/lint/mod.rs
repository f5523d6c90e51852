//! Checks that need more than one field or one file: references, and values that contradict.
//!
//! What the game would merely tolerate or ignore in a hand-written file is a warning. The same doubt in
//! a unit file is an error.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{
    Severity,
    emit::{Entity, Pack, joined},
    project::Unit,
};

mod assets;
mod entity;
mod items;
mod scripts;
mod unit;

pub(crate) use assets::Assets;

/// Checks a unit against its finished entity.
pub(crate) fn unit(pack: &mut Pack, unit: &Unit, built: &Entity) {
    unit::check(pack, unit, built);
    entity::in_unit_file(pack, unit, built);
    if let Some(document) = joined::path(unit).and_then(|path| pack.project.documents.get(&path)) {
        entity::hand_written(pack, document, built.body());
    }
}

/// Checks the author's own files, once every generated one is there.
pub(crate) fn project(pack: &mut Pack) {
    let project = pack.project;
    let joined: BTreeSet<_> = project.units.iter().filter_map(joined::path).collect();
    let mut defined = BTreeMap::new();
    let entities = project
        .documents
        .iter()
        .filter(|(path, _)| path.starts_with("BP/entities/"));
    for (path, document) in entities {
        let body = &document.value["minecraft:entity"];
        if !joined.contains(path) {
            entity::hand_written(pack, document, body);
        }
        let Some(id) = body["description"]["identifier"].as_str() else {
            continue;
        };
        if let Some(unit) = project.unit(id).filter(|unit| !unit.is_hand_written()) {
            let error = unit
                .origin
                .error("/id", format!("{path} defines `{id}` too"));
            pack.report(error.help(format!(
                "to join it to the engine, add \"entity\": \"{path}\""
            )));
        } else if let Some(first) = defined.insert(id, path) {
            let pointer = "/minecraft:entity/description/identifier";
            let warning = document
                .origin
                .warning(pointer, format!("{first} defines `{id}` too"));
            pack.report(warning.help("the game loads only one of them"));
        }
    }
    assets::check(pack);
    items::check(pack);
    scripts::check(pack);
    enemies(pack);
}

fn enemies(pack: &mut Pack) {
    let (Some(origin), enemies) = (&pack.project.origin, &pack.project.settings.rules.enemies)
    else {
        return;
    };
    for (field, ids) in [("types", &enemies.types), ("except", &enemies.except)] {
        for (index, id) in ids.iter().enumerate().filter(|(_, id)| !id.contains(':')) {
            let pointer = format!("/rules/enemies/{field}/{index}");
            let error = origin.problem(
                Severity::Error,
                &pointer,
                format!("`{id}` has no namespace"),
            );
            pack.report(error.help(format!("did you mean `minecraft:{id}`?")));
        }
    }
}

/// The keys of an object, or none for any other value.
fn keys(value: &Value) -> impl Iterator<Item = &str> + Clone {
    value
        .as_object()
        .into_iter()
        .flat_map(|map| map.keys())
        .map(String::as_str)
}

/// The fields of an object, or none for any other value.
fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
