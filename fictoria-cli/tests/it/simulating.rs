//! `fictoria sim`, and the built pack under it.

use fictoria_sim::Winner;
use serde_json::Value;

use crate::support::{Army, fictoria};

const ARCHER: &str = r#"{ "id": "demo:archer", "health": 30, "attack": { "damage": 6, "interval": 1.0 },
    "ball": "green", "tactics": { "combatType": "ranged" } }"#;
const SKIRMISH: &str = r#"{ "forces": [{ "type": "demo:archer", "count": 4, "spread": 3 },
    { "type": "minecraft:zombie", "count": 4, "at": [14, 0], "spread": 3 }] }"#;

#[test]
fn a_seed_fixes_the_battle_with_and_without_the_script() {
    let battle = Army::of(&[ARCHER]).battle(SKIRMISH);
    let (scripted, plain) = (battle.run(), battle.clone().no_script().run());
    assert_eq!(
        (scripted.winner, plain.winner),
        (Winner::Units, Winner::Units)
    );
    assert!(scripted.script.calls.mean > 0.0 && plain.script.calls.mean == 0.0);
    assert_eq!(scripted.checksum, battle.run().checksum);
    assert_ne!(scripted.checksum, battle.seed(1).run().checksum);
}

#[test]
fn a_scenario_script_sees_the_targets_that_the_pack_cannot() {
    let script = "const [archer] = sim.units();
        equal(sim.ownerOf(archer).id, player.id);
        return (await until(() => sim.targetOf(archer))).typeId;";
    let battle = Army::of(&[ARCHER]).battle(SKIRMISH).script(script);
    assert_eq!(
        battle.switch("shuffledQueries", true).run().result,
        "minecraft:zombie"
    );
}

#[test]
fn the_command_runs_a_build_and_names_the_line_of_a_bad_scenario() {
    let dir = tempfile::tempdir().unwrap();
    let army = Army::of(&[ARCHER]).file("scenarios/default.json", SKIRMISH);
    army.file("bad.json", "{\n\"ticks\": -1 }").save(dir.path());
    assert_eq!(fictoria(dir.path(), &["build"]).status, 0);
    let output = fictoria(dir.path(), &["sim", "--pack", "dist", "--json"]);
    assert_eq!(output.status, 0, "{output:?}");
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(
        (&report["winner"], &report["enemies"]["alive"]),
        (&"units".into(), &0.into())
    );
    let output = fictoria(dir.path(), &["sim", "bad.json"]);
    assert_eq!(output.status, 1);
    assert!(
        output.stderr.contains("bad.json:2:10: expected a number"),
        "{output:?}"
    );
}
