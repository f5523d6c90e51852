use std::collections::{HashMap, HashSet};

use fictoria_spatial::{Anchor, AnchorSettings, Anchors, DVec3};
use proptest::prelude::*;

type Watcher = (DVec3, f64);

fn capped(max_anchors: u32) -> Anchors {
    let mut settings = AnchorSettings::default();
    settings.max_anchors = max_anchors;
    Anchors::new(settings)
}

fn all_anchors(watchers: &[Watcher], merge: bool) -> Vec<Anchor> {
    let mut anchors = capped(1024);
    anchors.rebuild(watchers.iter().copied());
    if merge {
        anchors.merge_covered();
    }
    anchors.next_pass().anchors.to_vec()
}

fn is_served(anchors: &[Anchor], &(position, reach): &Watcher) -> bool {
    let covers = |anchor: &Anchor| anchor.center.distance(position) + reach <= anchor.sight;
    anchors.iter().any(covers)
}

/// Up to four squads, tight or scattered, on both sides of the origin and far from it.
fn army() -> impl Strategy<Value = Vec<Watcher>> {
    let place = || prop::sample::select(&[0.0, -32.0, 70.0, 400.0, 3e7, -3e7][..]);
    let spread = prop::sample::select(&[0.0, 10.0, 50.0, 300.0][..]);
    let member = ([-1.0..1.0, -0.2..0.2, -1.0..1.0], 0.0..60.0);
    let members = prop::collection::vec(member, 0..40);
    let squad = ([place(), place()], spread, members).prop_map(|([x, z], spread, members)| {
        let at = |offset| DVec3::new(x, 64.0, z) + DVec3::from_array(offset) * spread;
        let members = members.into_iter();
        members
            .map(|(offset, reach)| (at(offset), reach))
            .collect::<Vec<Watcher>>()
    });
    prop::collection::vec(squad, 0..5).prop_map(|squads| squads.concat())
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn each_occupied_cell_gets_one_anchor(watchers in army()) {
        let cell_of = |position: DVec3| (position / 32.0).floor().to_array().map(|n| n as i64);
        let mut expected = HashMap::new();
        for &(position, _) in &watchers {
            *expected.entry(cell_of(position)).or_insert(0) += 1;
        }
        let anchors = all_anchors(&watchers, false);
        let found = anchors.iter().map(|anchor| (cell_of(anchor.center), anchor.members));
        prop_assert_eq!(anchors.len(), expected.len());
        prop_assert_eq!(found.collect::<HashMap<_, _>>(), expected);
        prop_assert!(watchers.iter().all(|watcher| is_served(&anchors, watcher)));
    }

    #[test]
    fn merging_blinds_nobody_and_keeps_within_the_radius(mut watchers in army()) {
        let merged = all_anchors(&watchers, true);
        prop_assert!(watchers.iter().all(|watcher| is_served(&merged, watcher)));
        prop_assert!(merged.iter().all(|anchor| anchor.sight <= 96.0));
        prop_assert_eq!(merged.iter().map(|anchor| anchor.members as usize).sum::<usize>(), watchers.len());
        watchers.reverse();
        prop_assert_eq!(all_anchors(&watchers, true), merged);
    }

    #[test]
    fn beyond_the_cap_every_anchor_gets_its_turn(watchers in army(), cap in 1..30_usize, skipped in 0..5_i32) {
        let total = all_anchors(&watchers, false).len();
        let mut anchors = capped(cap as u32);
        let mut served = HashSet::new();
        for number in -skipped..total.div_ceil(cap) as i32 {
            anchors.rebuild(watchers.iter().copied());
            let pass = anchors.next_pass();
            prop_assert_eq!((pass.anchors.len(), pass.overflow), (total.min(cap), total.saturating_sub(cap)));
            if number >= 0 {
                served.extend(pass.anchors.iter().map(|anchor| anchor.center.to_array().map(f64::to_bits)));
            }
        }
        prop_assert_eq!(served.len(), total);
    }
}

#[test]
fn a_round_army_over_many_cells_needs_one_scan() {
    let ring = (0..100).map(|step| {
        let (sin, cos) = f64::from(step).sin_cos();
        (DVec3::new(cos, 0.0, sin) * 45.0, 48.0)
    });
    let ring: Vec<_> = ring.collect();
    assert_eq!(all_anchors(&ring, false).len(), 8);
    assert_eq!(all_anchors(&ring, true).len(), 1);
}

#[test]
fn a_watcher_that_sees_past_the_radius_gets_its_own_wider_scan() {
    let anchors = all_anchors(&[(DVec3::ZERO, 120.0), (DVec3::X * 40.0, 10.0)], true);
    let sights: Vec<_> = anchors.iter().map(|anchor| anchor.sight).collect();
    assert_eq!(sights, [120.0, 10.0]);
}

#[test]
fn nonsense_is_left_out_or_named() {
    let mut anchors = Anchors::default();
    let watchers = [(DVec3::NAN, 5.0), (DVec3::ONE, f64::NAN)];
    assert_eq!(anchors.rebuild(watchers), 1);
    assert_eq!(anchors.next_pass().anchors[0].sight, 0.0);

    let mut settings = AnchorSettings::default();
    assert_eq!(settings.validate(), Ok(()));
    (settings.cell_size, settings.max_anchors) = (0.0, 0);
    let error = settings.validate().unwrap_err();
    assert_eq!(error.to_string(), "`cellSize` must be from 1 to 1024");
    let mut anchors = Anchors::new(settings);
    anchors.rebuild([(DVec3::ZERO, 5.0), (DVec3::X, 5.0)]);
    anchors.merge_covered();
    assert_eq!(anchors.next_pass().overflow, 1);
}
