//! The recipe by which a survival player gets a unit's spawn egg.

use std::collections::BTreeMap;

use serde_json::json;

use super::Pack;
use crate::project::Unit;

pub(super) fn emit(pack: &mut Pack) {
    let mut seen: BTreeMap<Vec<_>, &Unit> = BTreeMap::new();
    for unit in pack
        .project
        .units
        .iter()
        .filter(|unit| !unit.file.recipe.is_empty())
    {
        let items = &unit.file.recipe;
        let mut sorted = items.clone();
        sorted.sort();
        if let Some(first) = seen.insert(sorted, unit) {
            let error = unit.origin.error(
                "/recipe",
                format!("`{}` has the same recipe", first.file.id),
            );
            pack.report(
                error.help("change an item, so that the crafting table can tell them apart"),
            );
        }
        let recipe = json!({
            "description": { "identifier": pack.id(&format!("{}_spawn_egg", unit.stem)) },
            "tags": ["crafting_table"],
            "ingredients": Vec::from_iter(items.iter().map(|item| json!({ "item": item }))),
            "unlock": [{ "item": items[0] }],
            "result": { "item": format!("{}_spawn_egg", unit.file.id) },
        });
        let file = json!({ "format_version": "1.20.10", "minecraft:recipe_shapeless": recipe });
        pack.json(format!("BP/recipes/{}_spawn_egg.json", unit.stem), file);
    }
}
