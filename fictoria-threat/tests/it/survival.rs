use fastrand::Rng;
use fictoria_threat::{
    Assessment, Effects, Health, Reason, Stance, Survival, SurvivalSettings, Verdict,
};

/// A unit that is read and assessed every 5 ticks, against a single enemy.
struct Fight {
    unit: Survival<u32>,
    health: Health,
    effects: Effects,
    /// Health points healed at each reading.
    healing: f64,
    tick: u32,
    switches: Vec<u32>,
}

impl Fight {
    fn new(health: f64) -> Self {
        let mut fight = Self {
            unit: Survival::new(0.35, SurvivalSettings::default()),
            health: Health {
                current: health,
                base_max: health,
            },
            effects: Effects::NONE,
            healing: 0.0,
            tick: 0,
            switches: Vec::new(),
        };
        fight.wait(5);
        fight
    }

    fn without_prediction(mut self) -> Self {
        let mut settings = SurvivalSettings::default();
        settings.prediction = false;
        self.unit.configure(0.35, settings);
        self
    }

    fn hit(&mut self, damage: f64) -> &mut Self {
        self.unit.handle_hurt(self.tick + 1, Some(1), damage);
        self.health.current -= damage;
        self
    }

    fn wait(&mut self, ticks: u32) -> Assessment {
        let passes = (0..ticks / 5).map(|_| {
            self.tick += 5;
            self.health.current = self.health.base_max.min(self.health.current + self.healing);
            self.unit
                .handle_vitals(self.tick, self.health, self.effects);
            let assessment = self.unit.assess(self.tick);
            self.switches
                .extend(assessment.switched.then_some(self.tick));
            assessment
        });
        passes.reduce(|_, latest| latest).unwrap()
    }

    fn heal(&mut self) -> &mut Self {
        self.health.current = self.health.base_max;
        self
    }
}

#[test]
fn backs_off_at_once_from_a_burst() {
    let assessment = Fight::new(40.0).hit(9.0).hit(7.0).wait(5);
    assert_eq!(
        assessment.verdict,
        Verdict::Danger(Reason::Burst {
            damage: 16.0,
            hits: 2,
            health: 24.0
        })
    );
    assert_eq!(
        (assessment.stance, assessment.switched),
        (Stance::Balanced, true)
    );
    assert_eq!((assessment.lost, assessment.health_share), (16.0, 0.6));
    assert_eq!(Fight::new(100.0).hit(16.0).wait(5).verdict, Verdict::Safe);
}

#[test]
fn backs_off_before_a_heavy_wave_and_returns_after_it() {
    let mut fight = Fight::new(70.0);
    for _ in 0..2 {
        fight.hit(20.0).wait(100);
        fight.heal().wait(20);
    }
    assert_eq!(fight.hit(20.0).wait(100).verdict, Verdict::Safe);
    let wave = Reason::Wave {
        damage: 20.0,
        due_in: 11,
        health: 50.0,
    };
    assert_eq!(fight.wait(10).verdict, Verdict::Danger(wave));
    assert_eq!(fight.wait(60).stance, Stance::Aggressive);
    assert_eq!(fight.switches, [355, 395]);
}

#[test]
fn fears_a_hit_that_would_kill_unless_absorption_covers_it() {
    let mut fight = Fight::new(24.0);
    assert_eq!(
        fight.hit(13.0).wait(5).verdict,
        Verdict::Danger(Reason::OneHit {
            damage: 13.0,
            health: 11.0
        })
    );
    fight.effects = Effects::NONE.with_absorption(2, 200);
    assert_eq!(fight.wait(5).verdict, Verdict::Safe);
}

#[test]
fn leaves_a_duel_that_it_would_not_last_another_cycle_of() {
    let mut fight = Fight::new(60.0);
    let mut verdict = Verdict::Safe;
    for wave in 0..3 {
        fight.health.current = if wave < 2 { 60.0 } else { 40.0 };
        fight.wait(70);
        verdict = fight.hit(11.0).wait(5).verdict;
        for _ in 0..4 {
            fight.wait(20);
            fight.hit(4.0).wait(5);
        }
    }
    let Verdict::Danger(Reason::Outmatched {
        damage,
        period: 175,
        health: 29.0,
        ..
    }) = verdict
    else {
        panic!("{verdict:?}");
    };
    approx::assert_relative_eq!(damage, 27.0, epsilon = 1e-9);
}

/// Only one reading in four sees a loss, so the median of the readings would be zero.
#[test]
fn notices_a_drain_from_sparse_hits_unless_it_heals_as_fast() {
    let verdict_with = |healing| {
        let mut fight = Fight::new(40.0);
        fight.healing = healing;
        for _ in 0..3 {
            fight.hit(5.0).wait(20);
        }
        fight.health.current = fight.health.current.min(24.0);
        fight.wait(5);
        fight.hit(5.0).wait(5).verdict
    };
    assert!(matches!(
        verdict_with(0.0),
        Verdict::Danger(Reason::Draining {
            per_second: 5.0,
            ticks_left: 76,
            health: 19.0
        })
    ));
    assert_eq!(verdict_with(0.5), Verdict::Safe);
}

#[test]
fn without_prediction_only_the_threshold_counts() {
    let mut fight = Fight::new(40.0).without_prediction();
    assert_eq!(fight.hit(25.0).wait(5).verdict, Verdict::Safe);
    let low = Reason::LowHealth {
        share: 0.25,
        threshold: 0.35,
    };
    assert_eq!(fight.hit(5.0).wait(5).verdict, Verdict::Danger(low));
    assert_eq!(fight.wait(1000).stance, Stance::Balanced);
}

#[test]
fn health_that_hovers_at_the_threshold_switches_once() {
    let mut fight = Fight::new(100.0);
    for step in 0..100 {
        fight.health.current = if step % 2 == 0 { 34.0 } else { 44.0 };
        fight.wait(5);
    }
    assert_eq!(fight.switches.len(), 1);
    fight.health.current = 45.0;
    assert_eq!(fight.wait(5).stance, Stance::Aggressive);
    fight.health.current = 30.0;
    assert_eq!(fight.wait(35).stance, Stance::Aggressive);
    assert_eq!(fight.wait(5).stance, Stance::Balanced);
}

#[test]
fn with_blocks_left_it_waits_until_it_has_rested() {
    let returns_after = |has_blocks, block: bool| {
        let mut fight = Fight::new(40.0);
        fight.unit.set_has_blocks(has_blocks);
        fight.hit(16.0).wait(35);
        if block {
            fight.unit.handle_block(fight.tick, Some(1), 3.0);
        }
        fight.wait(100);
        fight.switches[1] - fight.switches[0]
    };
    assert_eq!(
        [
            returns_after(false, false),
            returns_after(true, false),
            returns_after(false, true)
        ],
        [40, 50, 60]
    );
}

#[test]
fn learns_the_cycle_from_blocked_waves_and_drops_it_with_the_attacker() {
    let mut fight = Fight::new(40.0);
    for _ in 0..3 {
        fight.unit.handle_block(fight.tick + 1, Some(1), 30.0);
        assert_eq!(fight.wait(80).health_share, 1.0);
    }
    assert_eq!(fight.unit.cycle(fight.tick).unwrap().period, 80.0);
    assert!(matches!(
        fight.wait(80).verdict,
        Verdict::Danger(Reason::Wave { .. })
    ));
    fight.unit.forget(2);
    assert!(fight.unit.cycle(fight.tick).is_some());
    fight.unit.forget(1);
    assert_eq!(fight.wait(5).verdict, Verdict::Safe);
}

#[test]
fn grows_calm_when_the_fight_is_over() {
    let mut fight = Fight::new(40.0);
    assert!(fight.unit.is_calm());
    fight.hit(3.0).wait(60);
    assert!(!fight.unit.is_calm());
    fight.wait(5);
    assert!(fight.unit.is_calm());
}

#[test]
fn nonsense_neither_panics_nor_lingers() {
    let numbers = [
        0.0,
        -5.0,
        0.1,
        3.0,
        20.0,
        40.0,
        1e308,
        f64::NAN,
        f64::INFINITY,
    ];
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let mut fight = Fight::new(40.0);
        let mut tick = u32::MAX - 500;
        for _ in 0..200 {
            tick = tick.wrapping_add_signed(rng.i32(-3..20));
            let [a, b] = [(); 2].map(|()| numbers[rng.usize(..numbers.len())]);
            let effects = Effects::NONE
                .with_absorption(rng.u32(..2), rng.u32(..))
                .with_regeneration(rng.u32(..));
            match rng.u32(..4) {
                0 => fight
                    .unit
                    .handle_hurt(tick, rng.bool().then(|| rng.u32(..20)), a),
                1 => fight.unit.handle_block(tick, Some(1), a),
                2 => fight.unit.handle_vitals(
                    tick,
                    Health {
                        current: a,
                        base_max: b,
                    },
                    effects,
                ),
                _ => drop(fight.unit.assess(tick)),
            }
        }
        fight.tick = tick + 20_000;
        assert_eq!(fight.wait(100).verdict, Verdict::Safe);
        assert!(matches!(
            fight.hit(16.0).wait(5).verdict,
            Verdict::Danger(Reason::Burst { damage: 16.0, .. })
        ));
    }
}
