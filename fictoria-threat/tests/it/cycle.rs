use approx::assert_relative_eq;
use fictoria_threat::{Cycle, CycleEngine, CycleSettings};

fn engine_after(hits: impl IntoIterator<Item = (u32, f64)>) -> CycleEngine {
    let mut engine = CycleEngine::default();
    for (tick, damage) in hits {
        engine.handle_damage(tick, damage, 40.0, &CycleSettings::default());
    }
    engine
}

fn cycle_at(tick: u32, waves: &[u32]) -> Option<Cycle> {
    engine_after(waves.iter().map(|&tick| (tick, 20.0))).cycle(tick, &CycleSettings::default())
}

#[test]
fn three_waves_in_strict_time_give_every_figure() {
    assert_eq!(cycle_at(150, &[0, 100]), None);
    let hits = [(0, 20.0), (50, 2.0), (100, 20.0), (150, 2.0), (200, 30.0)];
    let cycle = engine_after(hits)
        .cycle(230, &CycleSettings::default())
        .unwrap();
    assert_eq!(
        (cycle.period, cycle.due_in, cycle.margin),
        (100.0, 70.0, 0.0)
    );
    assert_relative_eq!(cycle.wave, 23.0);
    assert_relative_eq!(cycle.damage_per_second, 4.4);
    assert_relative_eq!(cycle.lethality(46.0), 0.5);
}

#[test]
fn a_volley_is_one_wave() {
    let volleys = [0, 120, 240]
        .into_iter()
        .flat_map(|start| [0, 10, 20].map(|after| (start + after, 8.0)));
    let cycle = engine_after(volleys)
        .cycle(300, &CycleSettings::default())
        .unwrap();
    assert_eq!((cycle.period, cycle.due_in), (120.0, 60.0));
    assert_relative_eq!(cycle.wave, 24.0);
}

#[test]
fn waves_are_found_over_hits_that_are_peaks_themselves() {
    let hits = (0..=16).map(|step| (step * 20, if step % 5 == 4 { 25.0 } else { 7.0 }));
    assert_eq!(
        engine_after(hits)
            .cycle(330, &CycleSettings::default())
            .unwrap()
            .period,
        100.0
    );
}

#[test]
fn dodged_waves_keep_the_beat() {
    assert_eq!(cycle_at(330, &[0, 100, 200]).unwrap().due_in, 70.0);
    assert_eq!(cycle_at(510, &[0, 100, 200, 500]).unwrap().period, 100.0);
}

#[test]
fn one_stray_peak_keeps_the_beat() {
    assert_eq!(cycle_at(250, &[0, 100, 200, 240]).unwrap().due_in, 50.0);
    let blast = engine_after([
        (0, 10.0),
        (100, 10.0),
        (200, 10.0),
        (270, 35.0),
        (300, 10.0),
    ]);
    assert_relative_eq!(
        blast.cycle(310, &CycleSettings::default()).unwrap().wave,
        10.0
    );
}

#[test]
fn follows_an_attacker_that_doubles_its_pace() {
    assert_eq!(
        cycle_at(560, &[0, 100, 200, 250, 300, 350, 400, 450, 500, 550])
            .unwrap()
            .period,
        50.0
    );
}

#[test]
fn forgets_an_old_fight() {
    assert!(cycle_at(950, &[0, 100, 200]).is_some());
    assert_eq!(cycle_at(951, &[0, 100, 200]), None);
    assert_eq!(
        cycle_at(1130, &[0, 100, 200, 1000, 1060, 1120])
            .unwrap()
            .period,
        60.0
    );

    let engine = engine_after([(1000, 30.0), (1150, 4.0)]);
    let biggest =
        [1199, 1200, 1300].map(|tick| engine.biggest_hit(tick, &CycleSettings::default()));
    assert_eq!(biggest, [30.0, 4.0, 0.0]);
}
