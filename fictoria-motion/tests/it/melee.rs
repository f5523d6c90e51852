use fictoria_motion::{
    Charge, DVec2, DVec3, Duel, Duelist, Manoeuvre, MeleeSettings, Rng, Terrain,
};
use glam::Vec3Swizzles;

use crate::world::{MIDDLE, World, heading};

const CHARGE: Charge = Charge {
    speed: 0.8,
    min_range: 5.0,
    max_range: 30.0,
    distance: 12.0,
    ticks: 40,
    impact: 2.0,
};

/// A healthy fighter at the origin, long unhurt, who has just landed a blow.
fn facing(offset: DVec3) -> Duel {
    Duel {
        tick: 1000,
        position: MIDDLE,
        enemy: MIDDLE + offset,
        reach: 3.0,
        speed: 0.3,
        health: 1.0,
        since_hurt: 500,
        since_hit: 0,
    }
}

struct Attack {
    world: World,
    terrain: Terrain,
    duelist: Duelist,
    view: Duel,
}

impl Attack {
    /// A fighter that has had one look at its enemy, and the answers to its probes.
    fn new(world: World, offset: DVec3) -> Self {
        let mut attack = Self {
            world,
            terrain: Terrain::new(9000),
            duelist: Duelist::default(),
            view: facing(offset),
        };
        assert_eq!(attack.wish(), DVec3::ZERO, "a charge into the unknown");
        attack
    }

    fn wish(&mut self) -> DVec3 {
        let settings = MeleeSettings::default();
        self.view.tick += 1;
        let wish = (self.duelist).attack(&self.view, &CHARGE, &settings, &mut self.terrain);
        self.world.answer(&mut self.terrain);
        wish
    }

    fn strikes(&mut self) -> bool {
        (self.duelist).strikes(self.view.position, self.view.enemy, &CHARGE)
    }
}

#[test]
fn a_charge_starts_only_over_clear_ground_and_goes_straight() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut charges = 0;
    for _ in 0..400 {
        let offset = heading(rng) * 7.0;
        let world = World::strewn(rng, &["...*", "..*#", ".", ".#", "..|#"]);
        let mut attack = Attack::new(world, DVec3::new(offset.x, 0.0, offset.y));
        let wish = attack.wish();
        if wish != DVec3::ZERO {
            charges += 1;
            assert!(attack.world.is_plain(MIDDLE.xz(), MIDDLE.xz() + offset));
            assert!(wish.xz().abs_diff_eq(offset / 7.0 * CHARGE.speed, 1e-9));
        }
    }
    assert!((40..360).contains(&charges), "{charges}");
}

#[test]
fn a_charge_needs_an_enemy_in_its_range_and_near_its_height() {
    for offset in [[4.0, 0.0, 0.0], [31.0, 0.0, 0.0], [8.0, 25.0, 0.0]] {
        let mut attack = Attack::new(World::default(), offset.into());
        assert_eq!(attack.wish(), DVec3::ZERO, "{offset:?}");
    }
}

#[test]
fn a_charge_strikes_once_on_arrival_and_then_cools_down() {
    let mut attack = Attack::new(World::default(), DVec3::X * 10.0);
    let start = attack.view.tick + 1;
    while !attack.strikes() {
        let wish = attack.wish();
        assert!(wish.x > 0.0);
        attack.view.position += wish;
    }
    assert!(attack.view.position.distance(attack.view.enemy) < CHARGE.impact);
    assert!(!attack.strikes());
    attack.view.position = MIDDLE;
    (0..2000).find(|_| attack.wish() != DVec3::ZERO).unwrap();
    let cooldown = MeleeSettings::default().charge_cooldown;
    assert_eq!(attack.view.tick, start + cooldown);
}

#[test]
fn a_charge_that_is_held_up_or_outrun_ends_with_no_impact() {
    for pace in [0.0, 1.0] {
        let mut attack = Attack::new(World::default(), DVec3::X * 10.0);
        for _ in 0..=CHARGE.ticks {
            let moved = attack.wish() * pace;
            attack.view.position += moved;
            attack.view.enemy += moved;
        }
        assert_eq!(attack.duelist.manoeuvre(), Manoeuvre::Engage);
        assert!(attack.view.position.distance(MIDDLE) < CHARGE.distance + CHARGE.speed);
        attack.view.position = attack.view.enemy;
        assert!(!attack.strikes());
    }
}

#[test]
fn a_charge_leaps_at_a_higher_enemy_and_passes_under_one_out_of_reach() {
    let mut attack = Attack::new(World::default(), DVec3::new(6.0, 4.0, 0.0));
    assert!(attack.wish().y > 0.0);
    attack.view.position = attack.view.enemy.with_y(0.0);
    assert!(!attack.strikes());
}

/// Defends for some ticks against an enemy that stands still, and gives each manoeuvre and wish.
fn defend(view: &mut Duel, duelist: &mut Duelist, ticks: u32) -> Vec<(Manoeuvre, DVec2)> {
    let (settings, mut rng) = (MeleeSettings::default(), Rng::new(1));
    let step = |_| {
        let wish = duelist.defend(view, false, &settings, &mut rng);
        view.position += DVec3::new(wish.x, 0.0, wish.y);
        view.tick += 1;
        (duelist.manoeuvre(), wish)
    };
    (0..ticks).map(step).collect()
}

#[test]
fn on_the_defensive_it_retreats_and_then_circles_out_of_reach() {
    let (mut view, mut duelist) = (facing(DVec3::X * 2.0), Duelist::default());
    let steps = defend(&mut view, &mut duelist, 60);
    assert!(steps[0].0 == Manoeuvre::Retreat && steps[0].1.x < 0.0);
    let toward = (view.enemy - view.position).xz();
    let (manoeuvre, wish) = steps[59];
    assert_eq!(manoeuvre, Manoeuvre::Orbit);
    assert!(wish.perp_dot(toward).abs() > wish.dot(toward).abs());
    assert!((view.reach..view.reach * 4.0).contains(&toward.length()));
}

#[test]
fn a_hit_on_the_defensive_or_little_health_sends_it_straight_back() {
    for (since_hurt, health, expected) in [
        (0, 1.0, Manoeuvre::Panic),
        (500, 0.01, Manoeuvre::Emergency),
    ] {
        let (mut view, mut duelist) = (facing(DVec3::X * 2.0), Duelist::default());
        defend(&mut view, &mut duelist, 3);
        (view.position, view.since_hurt, view.health) = (MIDDLE, since_hurt, health);
        let (manoeuvre, wish) = defend(&mut view, &mut duelist, 1)[0];
        assert_eq!(manoeuvre, expected);
        assert!(wish.normalize().abs_diff_eq(DVec2::NEG_X, 1e-9));
    }
}

#[test]
fn it_does_not_keep_away_for_ever() {
    let (mut view, mut duelist) = (facing(DVec3::X * 2.0), Duelist::default());
    view.since_hit = u32::MAX;
    let ticks = MeleeSettings::default().patience + 1;
    let steps = defend(&mut view, &mut duelist, ticks);
    assert_eq!(steps.last(), Some(&(Manoeuvre::Engage, DVec2::ZERO)));
}
