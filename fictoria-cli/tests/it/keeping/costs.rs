use super::{MAID, army, scene};

#[test]
fn two_hundred_idle_units_cost_at_most_twenty_calls_a_tick() {
    let forces = r#"{ "ticks": 240, "forces": [{ "type": "demo:pal", "count": 100, "spread": 20 }, { "type": "demo:maid", "count": 100, "spread": 20 }] }"#;
    let calls = army(&[MAID]).battle(forces).run().script.calls;
    assert!(calls.mean <= 20.0, "{calls:?}");
}

#[test]
fn five_hundred_units_are_listed_a_few_at_a_time() {
    let report = scene(&army(&[]).settings(r#"{ "keeping": { "catchUpDistance": 0 } }"#), r#"
        const corners = [at(160, 0, 0), at(220, 0, 60)];
        for (let n = 0; n < 500; n++) overworld.spawnEntity("demo:pal", at(170 + (n % 25), 0, 10 + n / 25)).getComponent("tameable").tame(player);
        sim.unload(...corners);
        await sim.wait(45);
        sim.load(...corners);
        let most = 0;
        for (let listed = 0; listed < 500; await sim.wait(1)) {
            most = Math.max(most, stored().length - listed);
            listed = stored().length;
        }
        equal(most, 6);
        sim.unload(...corners);
        await sim.wait(5);
        equal((await list()).filter((row) => row.includes("Unloaded: 1")).length, 20);
    "#).run();
    // Twice the budget of four calls a unit.
    assert!(report.script.calls.max <= 4000, "{:?}", report.script.calls);
}
