//! The built-in roster: each unit's speciality, and how a survival player comes by it.

use std::collections::BTreeSet;

use fictoria_pack::Project;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Army, fictoria, json};

/// Each scenario holds its own claims, and fails when one is not so.
macro_rules! specialities {
    ($($unit:ident)*) => {
        const UNITS: &[&str] = &[$(stringify!($unit)),*];
        $(#[test] fn $unit() { speciality(stringify!($unit)) })*
    };
}

specialities!(kirito dm0 dm25 dm41 dm48 dm52 dm60 dm61 dm63 dm34 dm34_1 boss1 fire_boy);

fn speciality(unit: &str) {
    let output = fictoria(tempdir().unwrap().path(), &["sim", unit, "--json"]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    let report: Value = output.stdout.parse().unwrap();
    let lines = report["console"].as_array().unwrap();
    assert!(
        lines.len() >= 2 && lines.iter().all(|line| line["channel"] != "warn"),
        "{lines:?}"
    );
}

#[test]
fn it_shoots_ten_kinds_of_ammunition_or_more() {
    let packs = Army::roster().build();
    let shots = packs
        .files()
        .filter(|(path, _)| path.starts_with("RP/entity/") && path.contains("shot"));
    let model = |(path, _)| {
        json(&packs, path)["minecraft:client_entity"]["description"]["geometry"]["default"]
            .to_string()
    };
    let models = BTreeSet::from_iter(shots.map(model));
    assert!(models.len() >= 10, "{models:?}");
}

#[test]
fn a_survival_player_crafts_hatches_and_tames_each_and_monsters_hunt_it() {
    let (army, mut cases) = (Army::roster(), Vec::new());
    let packs = army.build();
    for unit in UNITS {
        let recipe = json(&packs, &format!("BP/recipes/{unit}_spawn_egg.json"));
        let entity = json(&packs, &format!("BP/entities/{unit}.json"));
        let treat =
            &entity["minecraft:entity"]["components"]["minecraft:tameable"]["tame_items"][0];
        cases.push(json!([
            format!("fictoria:{unit}"),
            recipe["minecraft:recipe_shapeless"]["result"]["item"],
            treat
        ]));
    }
    let script = format!(
        r#"
        const hand = (item) => player.getComponent("minecraft:inventory").container.setItem(0, new ItemStack(item));
        let tamed = 0;
        for (const [type, egg, treat] of {}) {{
          hand(egg);
          sim.useOn(player, {{ x: 2, y: -1, z: 0 }}, "Up");
          const unit = await until(() => overworld.getEntities({{ type }})[0], 5);
          if (treat) {{
            await sim.wait(2);
            hand(treat);
            sim.interact(player, unit);
            await until(() => sim.ownerOf(unit)?.id === player.id && unit.hasTag("dm_tamed"), 10);
            // This slot holds its fire, so that nothing but its family draws the zombie.
            unit.setProperty("fictoria:slot", 33);
            await sim.wait(2);
            const zombie = overworld.spawnEntity("minecraft:zombie", {{ x: 10, y: 0, z: 0 }});
            await until(() => sim.targetOf(zombie)?.id === unit.id, 60);
            equal(zombie.getComponent("minecraft:health").currentValue, 20, type);
            tamed++;
          }}
          for (const entity of overworld.getEntities({{ excludeTypes: ["minecraft:player"] }})) entity.remove();
        }}
        return tamed;"#,
        Value::from(cases)
    );
    assert_eq!(
        army.battle("{}").script(&script).no_script().run().result,
        11
    );
}

#[test]
fn the_players_page_tells_how_each_is_got() {
    let page = include_str!("../../../docs/players.md");
    let packs = fictoria_pack::build(&Project::builtin()).unwrap();
    for unit in UNITS {
        let row = page
            .lines()
            .find(|line| line.contains(&format!("(`{unit}`)")))
            .expect(unit);
        let recipe = json(&packs, &format!("BP/recipes/{unit}_spawn_egg.json"));
        for ingredient in recipe["minecraft:recipe_shapeless"]["ingredients"]
            .as_array()
            .unwrap()
        {
            let name = ingredient["item"].as_str().unwrap()["minecraft:".len()..].replace('_', " ");
            assert!(
                name == "egg" || row.to_lowercase().contains(&name),
                "{unit} needs {name}"
            );
        }
    }
}
