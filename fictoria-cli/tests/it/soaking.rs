//! The chaos soak: a short one passes, and each of its audits can fail.

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Army, Output, fictoria};

const UNITS: [&str; 2] = [
    r#"{ "id": "demo:knight", "health": 40, "attack": { "damage": 6, "interval": 0.5 }, "ball": "green", "carry": true,
        "tactics": { "combatType": "melee", "supportEnabled": true } }"#,
    r#"{ "id": "demo:archer", "health": 30, "attack": { "damage": 6, "interval": 1 }, "ball": "green",
        "tactics": { "combatType": "ranged", "supportEnabled": true } }"#,
];

/// Soaks the army with a script of its author's, which has `world`, `system` and `units()`.
fn soak(script: &str, ticks: &str) -> Output {
    let script = format!(
        "import {{ system, world }} from '@minecraft/server';
        const units = () => ['overworld', 'nether', 'the_end'].flatMap((id) => world.getDimension(id).getEntities({{ families: ['demo_unit'] }}));
        const often = (act) => system.runInterval(() => {{ try {{ act(); }} catch {{}} }}, 100);
        {script}"
    );
    let dir = tempdir().unwrap();
    Army::of(&UNITS)
        .file("BP/scripts/main.js", script)
        .save(dir.path());
    fictoria(dir.path(), &["soak", "--json", "--ticks", ticks])
}

#[test]
fn a_short_soak_meets_every_trouble_and_finds_no_fault() {
    let output = soak("", "8000");
    assert_eq!(output.status, 0, "{}", output.stderr);
    let soak: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(soak["troubles"].as_object().unwrap().len(), 14, "{soak}");
    assert!(
        soak["failedCalls"].as_u64() > Some(20) && soak["heapBytes"][1].is_number(),
        "{soak}"
    );
}

#[test]
fn the_audit_finds_what_a_faulty_script_does() {
    let output = soak(
        "often(() => units()[0].addTag('demo_slot_99'));
        often(() => { const [, a, b] = units(); a.nameTag = b.nameTag; });
        system.runTimeout(() => { throw new Error('a slip'); }, 1);",
        "1",
    );
    assert_eq!(output.status, 1);
    for fault in [
        "is doubled",
        "is lost",
        "left with the tag demo_slot_99",
        "a slip",
    ] {
        assert!(output.stderr.contains(fault), "{fault}: {}", output.stderr);
    }
}

#[test]
fn a_leak_is_a_fault() {
    let output = soak(
        "const hoard = []; often(() => hoard.push(new Uint8Array(100_000)));",
        "4500",
    );
    assert!(
        output.status == 1 && output.stderr.contains("the script's heap grew"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_unit_that_dies_while_every_call_fails_still_comes_back_in_its_ball() {
    let army = Army::of(&UNITS).settings(r#"{ "keeping": { "returnOnDeath": true } }"#);
    let script = "await sim.wait(30);
        sim.fail({ member: 'World.getEntity', chance: 1 });
        sim.units()[0].kill();
        await sim.wait(60);
        sim.fail();
        await until(() => player.getComponent('inventory').container.getItem(0));";
    let battle = army.battle(r#"{ "forces": [{ "type": "demo:knight", "at": [2, 0] }] }"#);
    assert_eq!(battle.script(script).try_run().failure, None);
}

#[test]
fn a_unit_is_driven_again_after_a_call_fails_as_it_changes_dimension() {
    let script = "const [unit] = sim.units(), nether = world.getDimension('nether');
        await sim.wait(30);
        sim.fail({ member: 'World.getEntity', chance: 1 });
        unit.teleport({ x: 0, y: 1, z: 0 }, { dimension: nether });
        await sim.wait(2);
        sim.fail();
        const foe = nether.spawnEntity('zombie', { x: 9, y: 1, z: 0 });
        await until(() => foe.getTags().some((tag) => tag.startsWith('demo_slot_')));";
    let battle =
        Army::of(&UNITS).battle(r#"{ "forces": [{ "type": "demo:archer", "tamed": false }] }"#);
    assert_eq!(battle.script(script).try_run().failure, None);
}
