use approx::assert_relative_eq;
use fictoria_threat::{Basis, Blame, Source, ThreatSettings, ThreatTable};

fn table_of(hits: &[(u32, u32, f64)]) -> ThreatTable<u32> {
    let mut table = ThreatTable::default();
    for &(tick, attacker, damage) in hits {
        table.handle_hurt(tick, attacker, damage, &ThreatSettings::default());
    }
    table
}

fn score(table: &ThreatTable<u32>, tick: u32, id: u32) -> Option<f64> {
    table
        .scores(tick, &ThreatSettings::default())
        .find(|entry| entry.0 == id)
        .map(|entry| entry.1)
}

#[test]
fn scores_add_up_decay_and_lapse() {
    let table = table_of(&[(0, 1, 10.0), (0, 2, 1.0), (4, 1, 10.0), (8, 1, 4.0)]);
    assert_relative_eq!(score(&table, 8, 1).unwrap(), 20.0);
    assert_relative_eq!(score(&table, 15, 1).unwrap(), 12.8, epsilon = 1e-9);
    assert!(
        score(&table, 15, 2).is_some() && score(&table, 20, 2).is_none(),
        "below the least score"
    );
    assert!(
        score(&table, 68, 1).is_some() && score(&table, 69, 1).is_none(),
        "idle"
    );
}

#[test]
fn a_full_table_keeps_the_worst_attackers() {
    let hits = [5, 12, 1, 7, 9, 3, 11, 2, 10, 4, 8, 6].map(|id| (0, id, f64::from(id)));
    let mut kept: Vec<_> = table_of(&hits)
        .scores(0, &ThreatSettings::default())
        .map(|entry| entry.0)
        .collect();
    kept.sort_unstable();
    assert_eq!(kept, [5, 6, 7, 8, 9, 10, 11, 12]);
}

#[test]
fn a_duel_takes_seven_tenths_of_the_threat() {
    let duelist = |hits| table_of(hits).duelist(0, &ThreatSettings::default());
    assert_eq!(duelist(&[(0, 1, 3.0), (0, 2, 7.0)]), Some(2));
    assert_eq!(duelist(&[(0, 1, 4.0), (0, 2, 7.0)]), None);
}

#[test]
fn the_reference_enemy_falls_back_in_order() {
    let settings = ThreatSettings::default();
    let mut table = table_of(&[(0, 1, 20.0), (5, 2, 2.0)]);
    let pick = |tick, away, nearest: Option<u32>| {
        table.reference_enemy(tick, &settings, |id| id != away, |_| nearest, Some(4))
    };
    assert_eq!(pick(10, 0, Some(3)), Some((1, Basis::TopScore)));
    assert_eq!(pick(10, 1, Some(3)), Some((2, Basis::TopScore)));
    assert_eq!(pick(125, 0, Some(3)), Some((2, Basis::LastAttacker)));
    assert_eq!(pick(125, 2, Some(3)), Some((3, Basis::Nearest)));
    assert_eq!(pick(126, 0, None), Some((4, Basis::Target)));
    table.forget(1);
    table.forget(2);
    assert_eq!(
        table.reference_enemy(10, &settings, |_| true, |_| None, None),
        None
    );
}

#[test]
fn blame_goes_to_the_owner_and_then_the_nearest_but_never_to_a_friend() {
    const FRIEND: u32 = 7;
    let blame = |source: Source<u32>, nearest| {
        source.blame(&ThreatSettings::default(), |id| id == FRIEND, |_| nearest)
    };
    let shot = |owner, friendly| Source::Projectile { owner, friendly };
    assert_eq!(blame(Source::Creature(1), Some(2)), Blame::Attacker(1));
    assert_eq!(blame(shot(Some(1), false), Some(2)), Blame::Shooter(1));
    assert_eq!(blame(shot(None, false), Some(2)).enemy(), Some(2));
    assert_eq!(blame(shot(None, false), None), Blame::Nobody);
    assert_eq!(blame(Source::Environment, Some(2)), Blame::Nobody);
    for source in [
        Source::Creature(FRIEND),
        shot(Some(FRIEND), false),
        shot(None, true),
    ] {
        assert_eq!(blame(source, Some(2)), Blame::Friend);
        assert_eq!(blame(source, Some(2)).enemy(), None);
    }
}
