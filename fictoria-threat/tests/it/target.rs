use approx::assert_relative_eq;
use fastrand::Rng;
use fictoria_threat::{Candidate, Priority, TargetSettings, Targeting};

fn at(distance: f64) -> Candidate {
    Candidate {
        distance_squared: distance * distance,
        multiplier: 1.0,
    }
}

struct Unit {
    targeting: Targeting<usize>,
    settings: TargetSettings,
}

impl Unit {
    /// Its range is 36, its alert range 48, and its cooldown 8 ticks.
    fn with_focus(focus: f64) -> Self {
        let mut settings = TargetSettings::default();
        settings.focus = focus;
        Self {
            targeting: Targeting::new(),
            settings,
        }
    }

    /// Chooses as a caller would, offering only what lies within the bound, from the highest id down.
    fn choose_among(&mut self, tick: u32, enemies: &[Candidate]) -> Option<usize> {
        let mut choice = self
            .targeting
            .begin(tick, &self.settings, |id| enemies.get(id).copied());
        for (id, &enemy) in enemies.iter().enumerate().rev() {
            if choice
                .bound()
                .is_some_and(|bound| enemy.distance_squared <= bound)
            {
                choice.offer(id, enemy);
            }
        }
        self.targeting.commit(tick, &choice)
    }

    fn choose<const N: usize>(&mut self, tick: u32, distances: [f64; N]) -> Option<usize> {
        self.choose_among(tick, &distances.map(at))
    }

    fn force(&mut self, tick: u32, id: usize, priority: Priority) -> bool {
        self.targeting.force(tick, id, priority, &self.settings)
    }
}

#[test]
fn weights_follow_the_formula() {
    let mut unit = Unit::with_focus(4.0);
    unit.choose(0, [18.0]);
    unit.targeting.handle_hit(0, 0);
    unit.force(0, 2, Priority::Attacker);
    let weight = |unit: &Unit, tick, id, distance| {
        unit.targeting
            .begin(tick, &unit.settings, |_| None)
            .weight(id, at(distance))
    };
    assert_relative_eq!(weight(&unit, 0, 1, 18.0), 107.5);
    assert_relative_eq!(weight(&unit, 0, 1, 36.0), 100.0);
    assert_relative_eq!(weight(&unit, 0, 1, 36.1), 0.0);
    assert_relative_eq!(weight(&unit, 60, 0, 18.0), 430.0);
    assert_relative_eq!(weight(&unit, 61, 0, 18.0), 86.0);
    assert_relative_eq!(weight(&unit, 0, 2, 18.0), 1_000_000.75);
    unit.force(80, 2, Priority::OwnersVictim);
    assert_relative_eq!(weight(&unit, 80, 2, 24.0), 1000.75);
}

#[test]
fn takes_the_nearest_in_range_and_the_lower_id_of_equals() {
    assert_eq!(
        Unit::with_focus(4.0).choose(0, [9.0, 5.0, 5.0, 7.0]),
        Some(1)
    );
    assert_eq!(Unit::with_focus(4.0).choose(0, [37.0, f64::NAN]), None);
}

#[test]
fn a_focus_of_1_1_needs_no_search() {
    let mut unit = Unit::with_focus(1.1);
    unit.choose(0, [36.0]);
    assert_eq!(
        unit.targeting
            .begin(100, &unit.settings, |_| Some(at(36.0)))
            .bound(),
        None
    );
    assert_eq!(unit.choose(100, [36.0, 0.0]), Some(0));
}

#[test]
fn waits_out_the_cooldown_unless_its_target_is_gone() {
    let mut unit = Unit::with_focus(1.0);
    assert_eq!(unit.choose(0, [5.0, 9.0]), Some(0));
    assert_eq!(unit.choose(7, [5.0, 2.0]), Some(0));
    assert_eq!(unit.choose(8, [5.0, 2.0]), Some(1));
    assert_eq!(unit.choose(9, [5.0, 50.0]), Some(0));
    assert_eq!(unit.choose(10, []), None);
}

#[test]
fn leaves_a_target_that_it_has_stopped_hitting() {
    let mut unit = Unit::with_focus(4.0);
    unit.choose(0, [5.0]);
    unit.targeting.handle_hit(10, 0);
    assert_eq!(unit.choose(70, [5.0, 30.0]), Some(0));
    assert_eq!(unit.choose(75, [5.0, 30.0]), Some(1));
}

#[test]
fn a_forced_target_yields_only_to_its_equal_or_to_time() {
    let mut unit = Unit::with_focus(1.0);
    assert!(unit.force(0, 1, Priority::OwnersAttacker));
    assert!(!unit.force(1, 2, Priority::OwnersVictim));
    assert_eq!(unit.choose(5, [2.0, 45.0, 9.0]), Some(1));
    assert!(unit.force(20, 2, Priority::OwnersAttacker));
    assert_eq!(unit.choose(99, [2.0, 45.0, 9.0]), Some(2));
    assert_eq!(unit.choose(110, [2.0, 45.0, 9.0]), Some(0));
}

#[test]
fn its_own_attacker_beats_any_focus_but_does_not_widen_the_range() {
    let mut unit = Unit::with_focus(22.0);
    unit.choose(0, [2.0]);
    unit.force(10, 1, Priority::Attacker);
    assert_eq!(unit.choose(10, [2.0, 45.0]), Some(0));
    assert_eq!(unit.choose(15, [2.0, 30.0]), Some(1));
    unit.targeting.forget(1);
    assert_eq!(unit.choose(16, [2.0, 30.0]), Some(0));
}

#[test]
fn a_multiplier_of_zero_drops_even_a_fresh_forced_target() {
    let mut unit = Unit::with_focus(22.0);
    unit.force(0, 0, Priority::Attacker);
    assert_eq!(unit.choose(0, [2.0, 30.0]), Some(0));
    let doomed = Candidate {
        multiplier: 0.0,
        ..at(2.0)
    };
    assert_eq!(unit.choose_among(1, &[doomed, at(30.0)]), Some(1));
    assert_eq!(unit.choose_among(2, &[doomed]), None);
}

#[test]
fn a_crowd_of_low_multipliers_ends_the_search() {
    let unit = Unit::with_focus(4.0);
    let mut choice = unit.targeting.begin(0, &unit.settings, |_| None);
    let shared = Candidate {
        multiplier: 0.5,
        ..at(3.0)
    };
    assert_eq!(
        (0..2000)
            .take_while(|&id| choice.offer(id, shared) >= 0.0)
            .count(),
        64
    );
    assert_eq!(choice.best(), Some(0));
}

#[test]
fn the_bound_never_hides_the_heaviest() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let mut unit = Unit::with_focus([0.5, 1.0, 1.05, 4.0, 22.0][rng.usize(..5)]);
        for tick in (0..400).step_by(20) {
            let enemy = |_| Candidate {
                multiplier: [0.0, 0.2, 0.97, 1.0, 1.0][rng.usize(..5)],
                ..at(rng.u32(..55).into())
            };
            let enemies: Vec<_> = (0..20).map(enemy).collect();
            match rng.u32(..8) {
                0 => drop(unit.force(tick, rng.usize(..20), Priority::Attacker)),
                1 => drop(unit.force(tick, rng.usize(..20), Priority::OwnersVictim)),
                2 => unit
                    .targeting
                    .handle_hit(tick, unit.targeting.target().unwrap_or(0)),
                _ => {}
            }
            let scale = unit.targeting.begin(tick, &unit.settings, |_| None);
            let present = unit.targeting.target();
            let weighed = (0..20).map(|id| {
                (
                    scale.weight(id, enemies[id]),
                    Some(id) == present,
                    std::cmp::Reverse(id),
                )
            });
            let heaviest = weighed
                .filter(|rank| rank.0 > 0.0)
                .max_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(
                unit.choose_among(tick, &enemies),
                heaviest.map(|rank| rank.2.0)
            );
        }
    }
}
