use fictoria_threat::{Effects, Health, Ledger, LedgerSettings};

/// A unit of 30 health, first read at tick 0.
struct Unit {
    ledger: Ledger,
    effects: Effects,
    healed: f64,
}

impl Unit {
    fn new(effects: Effects) -> Self {
        let mut unit = Self {
            ledger: Ledger::default(),
            effects,
            healed: 0.0,
        };
        unit.read(0, 30.0);
        unit
    }

    fn hurt(&mut self, tick: u32, damage: f64) -> &mut Self {
        self.ledger
            .handle_hurt(tick, true, damage, &LedgerSettings::default());
        self
    }

    fn read(&mut self, tick: u32, current: f64) -> Vec<(u32, f64)> {
        let mut losses = Vec::new();
        let health = Health {
            current,
            base_max: 30.0,
        };
        self.healed += self.ledger.handle_vitals(
            tick,
            health,
            self.effects,
            &LedgerSettings::default(),
            |loss| {
                losses.push((loss.tick, loss.amount));
            },
        );
        losses
    }
}

#[test]
fn a_loss_needs_both_a_hurt_and_a_drop() {
    let mut unit = Unit::new(Effects::NONE);
    assert_eq!(
        unit.hurt(1, 2.0).hurt(4, 3.0).read(5, 25.0),
        [(1, 2.0), (4, 3.0)]
    );
    assert_eq!(unit.hurt(7, 9.0).read(10, 25.0), [], "no drop");
    assert_eq!(
        unit.hurt(12, 9.0).read(15, 21.0),
        [(12, 4.0)],
        "a smaller drop"
    );
    assert_eq!(unit.read(20, 15.0), [], "no hurt");
    assert_eq!(
        unit.hurt(30, 1.0).read(35, 5.0),
        [(30, 1.0)],
        "a smaller hurt"
    );
}

#[test]
fn a_hurt_that_is_reported_after_the_reading_still_counts_once() {
    let mut unit = Unit::new(Effects::NONE);
    assert_eq!(unit.read(5, 24.0), []);
    assert_eq!(unit.hurt(5, 6.0).read(10, 24.0), [(5, 6.0)]);
    assert_eq!(unit.hurt(10, 6.0).read(15, 24.0), []);
    assert_eq!(unit.healed, 0.0);
}

#[test]
fn a_late_reading_loses_nothing() {
    let mut unit = Unit::new(Effects::NONE);
    for tick in 1..=12 {
        unit.hurt(tick * 10, 2.0);
    }
    assert_eq!(
        unit.read(200, 6.0).iter().map(|loss| loss.1).sum::<f64>(),
        24.0
    );
}

#[test]
fn absorption_is_estimated_from_the_hurts() {
    let mut unit = Unit::new(Effects::NONE.with_absorption(2, 600));
    assert_eq!(unit.ledger.effective_health(), 38.0);
    assert_eq!(unit.hurt(3, 5.0).read(5, 30.0), [(3, 5.0)]);
    assert_eq!(unit.ledger.absorption(), 3.0);
    assert_eq!(unit.hurt(13, 5.0).read(15, 28.0), [(13, 5.0)]);
    assert_eq!(unit.ledger.absorption(), 0.0);
    unit.effects = Effects::NONE.with_absorption(2, 580);
    unit.read(20, 28.0);
    assert_eq!(
        unit.ledger.absorption(),
        0.0,
        "the effect outlasts its points"
    );
    unit.effects = Effects::NONE.with_absorption(2, 600);
    unit.read(25, 28.0);
    assert_eq!(unit.ledger.absorption(), 8.0, "granted again");
    unit.effects = Effects::NONE;
    assert_eq!(unit.read(60, 28.0), []);
    assert_eq!((unit.ledger.absorption(), unit.healed), (0.0, 0.0));
}

#[test]
fn a_hurt_that_reaches_health_shows_that_the_shield_is_spent() {
    let mut unit = Unit::new(Effects::NONE.with_absorption(4, 0));
    assert_eq!(unit.hurt(3, 3.0).read(5, 28.0), [(3, 3.0)]);
    assert_eq!(unit.ledger.absorption(), 0.0);
}

#[test]
fn a_health_boost_is_neither_healing_nor_damage() {
    let mut unit = Unit::new(Effects::NONE);
    unit.effects = Effects::NONE.with_health_boost(2);
    assert_eq!(
        unit.hurt(2, 3.0).read(5, 35.0),
        [(2, 3.0)],
        "the fence does not blind it"
    );
    assert_eq!(unit.ledger.max_health(), 38.0);
    unit.read(15, 38.0);
    unit.effects = Effects::NONE;
    assert_eq!(unit.read(50, 30.0), []);
    assert!(unit.ledger.is_fenced(64, &LedgerSettings::default()));
    assert_eq!(
        unit.hurt(51, 8.0).read(65, 30.0),
        [],
        "the fall of the boost backs no hurt"
    );
    assert_eq!(unit.healed, 0.0);
}

#[test]
fn regeneration_hides_no_hit_and_counts_as_healing() {
    let mut unit = Unit::new(Effects::NONE.with_regeneration(3));
    assert_eq!(
        unit.ledger.regeneration(&LedgerSettings::default()),
        20.0 / 12.0
    );
    assert_eq!(unit.hurt(1, 4.0).read(5, 27.0), [(1, 4.0)]);
    assert_eq!(unit.healed, 1.0);
    let strongest = Unit::new(Effects::NONE.with_regeneration(256));
    assert_eq!(
        strongest.ledger.regeneration(&LedgerSettings::default()),
        20.0
    );
}

#[test]
fn a_great_fall_teaches_nothing() {
    let mut unit = Unit::new(Effects::NONE);
    unit.ledger
        .handle_hurt(1, false, 25.0, &LedgerSettings::default());
    unit.ledger
        .handle_hurt(3, false, 1.0, &LedgerSettings::default());
    assert_eq!(unit.read(5, 4.0), [(3, 1.0)]);
}
