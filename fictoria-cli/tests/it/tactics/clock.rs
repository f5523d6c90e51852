use fictoria_pack::Project;
use fictoria_sim::{Options, Pack, Scenario};
use serde_json::json;

use super::scene;
use crate::support::Army;

/// A hand-written entity that declares these tracks' properties and has these events. It sees to
/// `dm_has_target` itself, so the engine leaves the tag to the test.
fn ticker(tracks: &[u32], events: &[&str]) -> Army {
    let switch = json!({ "type": "enum", "values": ["def", "on", "off"], "default": "def" });
    let properties = tracks
        .iter()
        .map(|track| (format!("dm:clock_time_{track}"), switch.clone()));
    let events = events
        .iter()
        .chain(&["attack", "silent"])
        .map(|&event| (event.to_owned(), json!({})));
    let entity = json!({ "format_version": "1.21.50", "minecraft:entity": {
        "description": { "identifier": "demo:ticker", "is_summonable": true, "properties": serde_json::Map::from_iter(properties) },
        "components": { "minecraft:health": { "value": 20 }, "minecraft:physics": {},
            "minecraft:on_target_acquired": { "event": "attack" } },
        "events": serde_json::Map::from_iter(events),
    }});
    let unit = r#"{ "id": "demo:ticker", "entity": "BP/entities/ticker.json",
        "tactics": { "combatType": "none", "clock_time": true } }"#;
    Army::of(&[unit]).file("BP/entities/ticker.json", entity.to_string())
}

/// Records each beat, and gives `heard(ticks)`: the count of each event in that time.
const LISTEN: &str = r#"
    const beats = [];
    world.afterEvents.dataDrivenEntityTrigger.subscribe(({ entity, eventId }) => {
        if (eventId.includes("dm_scores")) beats.push({ id: entity.id, event: eventId.replace("demo:", ""), tick: system.currentTick });
    });
    const heard = async (ticks) => {
        await sim.wait(2);
        const from = beats.length, counts = {};
        await sim.wait(ticks);
        for (const { event } of beats.slice(from)) counts[event] = (counts[event] ?? 0) + 1;
        return Object.entries(counts).sort().join(" ");
    };"#;

#[test]
fn the_hand_written_kirito_runs_his_skill_in_his_own_json() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/kirito");
    let packs = fictoria_pack::build(&Project::load(example)).unwrap();
    assert!(
        !packs.diagnostics().to_string().contains("warning"),
        "{}",
        packs.diagnostics()
    );
    let pack = Pack::from_files(packs.files()).unwrap();
    let scenario = Scenario::load(format!("{example}/scenarios/skill.json")).unwrap();
    for bare_names in [true, false] {
        let mut options = Options::default();
        options.switches.bare_event_names_resolve = bare_names;
        let report = fictoria_sim::run(&[&pack], &scenario, &options).unwrap();
        assert_eq!((report.failure, report.script.errors), (None, vec![]));
        let ticks = |part: &str| report.result[part].as_u64().unwrap();
        // The first beat comes at any time within a second.
        assert!(
            (680..=704).contains(&ticks("charging")),
            "{}",
            report.result
        );
        assert!((796..=804).contains(&ticks("lasting")), "{}", report.result);
    }
}

#[test]
fn a_single_track_follows_only_the_target_tag() {
    let script = r#"
        const unit = spawn("ticker", 3);
        await sim.wait(5);
        equal(await heard(60), "");
        unit.addTag("dm_has_target");
        unit.addTag("dm_skill_on");
        equal(await heard(60), "dm_scores,3");
        unit.removeTag("dm_has_target");
        equal(await heard(60), "");"#;
    scene(&ticker(&[], &["dm_scores"]), &format!("{LISTEN}{script}")).run();
}

#[test]
fn extension_tracks_follow_their_properties_and_a_skill_shuts_the_main_one() {
    let script = r#"
        const unit = spawn("ticker", 3);
        await sim.wait(5);
        unit.addTag("dm_has_target");
        equal(await heard(40), "dm_scores,2");
        unit.setProperty("dm:clock_time_9", "on");
        equal(await heard(40), "dm_scores,2 dm_scores_9,2");
        unit.addTag("dm_skill_on");
        unit.setProperty("dm:clock_time_1", "on");
        equal(await heard(40), "dm_scores_1,2 dm_scores_9,2");
        unit.setProperty("dm:clock_time_9", "off");
        equal(await heard(40), "dm_scores_1,2");"#;
    let army = ticker(&[1, 9], &["dm_scores", "dm_scores_1", "dm_scores_9"]);
    scene(&army, &format!("{LISTEN}{script}")).run();
}

#[test]
fn beats_keep_their_phase_through_reloads_on_every_track() {
    let script = r#"
        const units = Array.from({ length: 24 }, (_, index) => spawn("ticker", 3, index));
        await sim.wait(10);
        for (const unit of units) unit.setProperty("dm:clock_time_1", "on");
        await sim.wait(1);
        for (const unit of units) unit.addTag("dm_has_target");
        for (const pause of [40, 41, 42, 43, 44]) {
            await sim.wait(pause);
            await sim.reload();
        }
        await sim.wait(60);
        const phases = new Set();
        for (const { id } of units) {
            const ticks = (event) => beats.filter((beat) => beat.id === id && beat.event === event).map((beat) => beat.tick);
            const [main, extension] = [ticks("dm_scores").slice(-12), ticks("dm_scores_1").slice(-12)];
            equal(extension, main, "both tracks share a phase");
            // A beat that falls while the new engine takes its units in is paid on the next step.
            const late = main.map((tick, index) => tick - (main[11] - 20 * (11 - index)));
            assert(main.length === 12 && late.every((ticks) => ticks === 0 || ticks === 5), `beats at ${main}`);
            phases.add(main[11] % 20);
        }
        equal(phases.size, 4, "phases in use");"#;
    scene(
        &ticker(&[1], &["dm_scores", "dm_scores_1"]),
        &format!("{LISTEN}{script}"),
    )
    .run();
}

#[test]
fn a_missing_event_trips_its_own_breaker_once_in_each_session() {
    let script = r#"
        const units = [1, 2, 3, 4, 5].map((z) => spawn("ticker", 3, z));
        await sim.wait(5);
        for (const unit of units) {
            unit.addTag("dm_has_target");
            unit.setProperty("dm:clock_time_2", "on");
        }
        const warnings = () => sim.logs().filter((line) => line.includes("demo:ticker has no event dm_scores_2")).length;
        equal(await heard(80), "dm_scores,20");
        equal(warnings(), 1);
        await sim.reload();
        await sim.wait(60);
        equal(warnings(), 2);"#;
    let report = scene(&ticker(&[2], &["dm_scores"]), &format!("{LISTEN}{script}")).try_run();
    assert_eq!((report.failure, report.script.errors), (None, vec![]));
}
