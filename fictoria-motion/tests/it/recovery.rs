use fictoria_motion::{
    DVec3, Footing, IVec3, Obstacle, Progress, Pursuit, RecoverySettings, Remedy, Stuck, Surface,
};

use crate::world::{MIDDLE, World};

const STILL: Progress = Progress {
    ticks: 5,
    moved: DVec3::ZERO,
    wished: 0.3,
    here: Some(Footing::Safe),
    barred: None,
    jumped: false,
};

/// What is advised in half a minute of the same progress.
fn advice(change: impl Fn(&mut Progress)) -> Vec<(Obstacle, Remedy)> {
    let (mut stuck, mut progress) = (Stuck::default(), STILL);
    change(&mut progress);
    let settings = RecoverySettings::default();
    let advice = (0..120).filter_map(|_| stuck.observe(&progress, &settings));
    advice.collect()
}

#[test]
fn it_reverses_then_jumps_and_teleports_last() {
    let remedies = [Remedy::Reverse, Remedy::Jump, Remedy::Teleport];
    let expected = remedies.map(|remedy| (Obstacle::NoProgress, remedy));
    assert_eq!(advice(|_| {})[..3], expected);
}

#[test]
fn each_obstacle_is_told_apart() {
    let buried = advice(|progress| progress.here = Some(Footing::Wall));
    assert_eq!(buried[0], (Obstacle::Buried, Remedy::Teleport));
    let floating = advice(|progress| progress.here = Some(Footing::Water));
    assert_eq!(floating[0], (Obstacle::Floating, Remedy::Jump));
    let low_ceiling = advice(|progress| progress.jumped = true);
    assert_eq!(low_ceiling[0], (Obstacle::LowCeiling, Remedy::Reverse));
    let mut walled = advice(|progress| progress.barred = Some(Footing::Wall));
    walled.dedup();
    assert_eq!(walled, [(Obstacle::Wall, Remedy::Reverse)]);
}

#[test]
fn one_that_moves_falls_or_wishes_to_stand_is_left_alone() {
    assert_eq!(advice(|progress| progress.moved.x = 1.0), []);
    assert_eq!(advice(|progress| progress.moved.y = -3.0), []);
    assert_eq!(advice(|progress| progress.wished = 0.0), []);
}

#[test]
fn headway_starts_the_remedies_over() {
    let settings = RecoverySettings::default();
    let (mut stuck, mut long, mut free) = (Stuck::default(), STILL, STILL);
    (long.ticks, free.moved) = (settings.stuck_ticks, DVec3::X);
    let first = stuck.observe(&long, &settings);
    assert_eq!(stuck.observe(&free, &settings), None);
    assert_eq!(stuck.observe(&long, &settings), first);
}

#[test]
fn a_teleport_never_leaves_a_pen() {
    // A fence, a wall, a wall with a slit, and fences under falling water and lava.
    for side in ["..|#", ".#", "#.#", "~~|#", "**|#"] {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut moved = 0;
        for _ in 0..120 {
            let mut world = World::with_ring(2, side);
            for _ in 0..rng.u32(..20) {
                let floor = ["...#", "..*#", "...*", "..~#", "."][rng.usize(..5)];
                world.set(rng.i32(-1..=1), rng.i32(-1..=1), floor);
            }
            // A body can lean into a fence's cell, and be in the middle of a jump over a floor.
            let room = if side == "..|#" { 1.57 } else { 1.2 };
            let mut across = || (rng.f64() * 2.0 - 1.0) * room;
            let mut from = MIDDLE + DVec3::new(across(), 0.0, across());
            let cell = from.floor().as_ivec3();
            if world.block(cell).is_none() && world.block(cell - IVec3::Y) == Some(Surface::Solid) {
                from.y = rng.f64() * 1.25;
            }
            if let Some(to) = world.ask(|terrain| terrain.refuge(from, 8, false)) {
                let inside = (to - MIDDLE).with_y(0.0).abs().max_element() <= 1.0;
                assert!(inside, "{side}: from {from} to {to}");
                moved += 1;
            }
        }
        assert!(moved > 30, "{side}: {moved}");
    }
}

#[test]
fn a_refuge_has_room_for_a_body_and_a_floor_under_it() {
    let kinds = ["...*", "..*#", ".", "..#", "#.#", ".#", "..|#", "...~"];
    let rng = &mut fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut world = World::strewn(rng, &kinds);
        for way in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            world.set(way[0], way[1], kinds[rng.usize(..kinds.len())]);
        }
        world.set(0, 0, "..*#");
        if let Some(to) = world.ask(|terrain| terrain.refuge(MIDDLE, 8, false)) {
            let blocks = [-1, 0, 1].map(|up| world.block(to.floor().as_ivec3() + IVec3::Y * up));
            assert_eq!(blocks, [Some(Surface::Solid), None, None]);
        }
    }
}

#[test]
fn from_a_lava_pool_it_reaches_the_nearest_bank() {
    let mut world = World::default();
    for (x, z) in (-5..=2).flat_map(|x| (-5..=5).map(move |z| (x, z))) {
        world.set(x, z, "...*#");
    }
    let refuge = |radius| world.ask(|terrain| terrain.refuge(MIDDLE - DVec3::Y, radius, false));
    assert_eq!(refuge(u32::MAX), Some(MIDDLE + DVec3::X * 3.0));
    assert_eq!(refuge(2), None);
}

#[test]
fn only_a_buried_body_leaves_the_middle_of_a_wall() {
    let world = World::with_strip(0, "#");
    let refuge = |buried| world.ask(|terrain| terrain.refuge(MIDDLE, 2, buried));
    assert_eq!(refuge(false), None);
    assert_eq!(refuge(true), Some(MIDDLE + DVec3::X));
}

#[test]
fn it_gives_up_on_a_cage_and_shuns_only_that_for_a_while() {
    let (settings, cage) = (RecoverySettings::default(), DVec3::X * 10.0);
    let mut pursuit = Pursuit::default();
    let pacing = |tick: u32| cage + DVec3::Z * f64::from(tick % 2);
    let end = (5000..90_000)
        .find(|&tick| pursuit.gives_up(tick, DVec3::ZERO, pacing(tick), &settings))
        .unwrap();
    assert_eq!(end, 5000 + settings.give_up_ticks);
    assert!(pursuit.shuns(end, cage) && !pursuit.shuns(end, -cage));
    assert!(!pursuit.shuns_any(end + settings.shun_ticks));
    pursuit.forgive();
    assert!(!pursuit.shuns(end, cage));
}

#[test]
fn it_keeps_on_while_it_gains_ground_or_lands_hits() {
    let settings = RecoverySettings::default();
    let (mut walking, mut hitting) = (Pursuit::default(), Pursuit::default());
    for tick in 0..5 * settings.give_up_ticks {
        let position = DVec3::X * (f64::from(tick) * 0.1 - 1e5);
        assert!(!walking.gives_up(tick, position, DVec3::ZERO, &settings));
        if tick % 15 == 0 {
            hitting.restart(tick);
        }
        assert!(!hitting.gives_up(tick, DVec3::X, DVec3::ZERO, &settings));
    }
}
