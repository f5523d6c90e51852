use fictoria_motion::{DVec3, Footing, IVec3, Pending, Terrain};

use crate::world::World;

#[test]
fn each_column_gets_its_class() {
    let cases = [
        ("...#", Footing::Safe),
        ("#..#", Footing::Safe),
        ("....#", Footing::Safe),
        ("..#", Footing::Step),
        (".#", Footing::Wall),
        (".#.#", Footing::Wall),
        ("..|#", Footing::Wall),
        ("...|#", Footing::Wall),
        (".....#", Footing::Pit),
        ("......#", Footing::Pit),
        (".......#", Footing::Cliff),
        (".", Footing::Cliff),
        (".*.#", Footing::Lava),
        ("..*#", Footing::Lava),
        ("......*", Footing::Lava),
        ("...#*", Footing::Safe),
        ("..~#", Footing::Water),
        ("...~", Footing::Water),
    ];
    for (column, expected) in cases {
        let world = World::with_strip(-3, column);
        let footing = world.ask(|terrain| terrain.footing(IVec3::new(-3, 0, -7)).ok_or(Pending));
        assert_eq!(footing, expected, "{column}");
        assert!(!(footing.is_passable() && footing.is_deadly()));
    }
}

#[test]
fn a_slab_counts_as_the_block_below_the_feet() {
    let cells = [63.5, 63.9375, 64.0, 64.4].map(|y| Terrain::cell_at(DVec3::new(-0.1, y, 3e7)));
    assert_eq!(cells, [IVec3::new(-1, 64, 30_000_000); 4]);
}

#[test]
fn a_cell_is_probed_once_in_its_lifetime_however_often_it_is_asked_about() {
    let (world, mut terrain) = (World::default(), Terrain::new(50));
    let mut probed = Vec::new();
    for tick in 0..120 {
        terrain.handle_tick(tick);
        terrain.footing(IVec3::ZERO);
        terrain.footing(IVec3::ZERO);
        probed.extend(std::iter::repeat_n(tick, world.answer(&mut terrain)));
    }
    assert_eq!(probed, [0, 50, 100]);
}

#[test]
fn a_probe_that_was_not_taken_is_asked_for_again() {
    let mut terrain = Terrain::new(50);
    terrain.footing(IVec3::X);
    terrain.handle_tick(1);
    assert_eq!(terrain.known(IVec3::X), None);
    assert_eq!(terrain.poll_probe(), None);
    terrain.footing(IVec3::X);
    assert_eq!(terrain.poll_probe(), Some(IVec3::X));
}

#[test]
fn a_change_is_forgotten_at_every_height_and_no_farther_than_its_radius() {
    let cells = [[0, 0, 0], [0, 1, 0], [-2, 30, 2], [3, 0, 0]].map(IVec3::from);
    let mut terrain = Terrain::new(50);
    for cell in cells {
        terrain.handle_probe(cell, None);
    }
    terrain.handle_change(IVec3::NEG_Y, 2);
    let known = cells.map(|cell| terrain.known(cell).is_some());
    assert_eq!(known, [false, false, false, true]);
}

#[test]
fn one_cell_never_answers_for_another() {
    let mut terrain = Terrain::new(50);
    terrain.handle_probe(IVec3::ZERO, None);
    for axis in IVec3::AXES {
        for power in 0..25 {
            assert_eq!(terrain.known(axis * (1 << power)), None);
        }
    }
    assert_eq!(terrain.known(IVec3::ZERO), Some(Footing::Cliff));
}
