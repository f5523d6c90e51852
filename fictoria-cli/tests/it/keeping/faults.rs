//! A part of the sweep of faults. `cargo xtask bench keeping` runs it whole.

use super::{Army, Battle, army, by_record, on_other_platform, scene};

fn sweep(army: &Army, ticks: u32, stride: u32) -> Battle {
    let body = format!(
        "return await (await import('./sweep.js')).sweep(sim, {{ ticks: {ticks}, stride: {stride} }});"
    );
    scene(army, &body).module("sweep.js", include_str!("sweep.js"))
}

#[track_caller]
fn loses_nothing(sweep: &Battle) {
    // A call that is made to fail is logged, as it should be.
    let report = sweep.try_run();
    assert_eq!(report.failure, None);
    assert_eq!(report.result["failures"], serde_json::json!([]));
    assert!(
        report.result["runs"].as_u64() > Some(40),
        "{}",
        report.result
    );
    assert!(report.script.faults > 10);
}

#[test]
fn no_fault_loses_or_copies_a_unit_in_a_structure() {
    loses_nothing(&on_other_platform(sweep(&army(&[]), 2, 29)));
}

#[test]
fn no_fault_loses_or_copies_a_unit_in_a_record() {
    loses_nothing(&sweep(&by_record(army(&[])), 2, 31));
}

#[test]
fn the_sweep_notices_a_loss_and_a_copy() {
    let body = r#"
        const burn = () => [player, ...overworld.getEntities({ type: "demo:pal" })].forEach((holder) => bag(holder).clearAll());
        const copy = () => overworld.spawnEntity("demo:pal", at(20, 0, 8)).addItem(new ItemStack("diamond"));
        return await (await import("./sweep.js")).sweep(sim, { ticks: 1, faults: { burn, copy } });
    "#;
    let report = scene(&army(&[]), body)
        .module("sweep.js", include_str!("sweep.js"))
        .run();
    let counts = [
        "runs",
        "unitsLost",
        "unitsDuplicated",
        "itemsLost",
        "itemsDuplicated",
    ]
    .map(|kind| &report.result[kind]);
    assert_eq!(counts, [4, 1, 2, 12, 2]);
}
