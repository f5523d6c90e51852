use fictoria_spatial::{DVec3, Grid, Neighbor};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn grid_of(points: &[DVec3]) -> Grid<u32> {
    let mut grid = Grid::new();
    // Backward, so that storage order and id order disagree.
    grid.rebuild(
        (0..points.len() as u32)
            .rev()
            .map(|id| (id, points[id as usize])),
    );
    grid
}

fn sorted(mut found: Vec<Neighbor<u32>>) -> Vec<Neighbor<u32>> {
    found.sort_by(|a, b| {
        a.distance_squared
            .total_cmp(&b.distance_squared)
            .then(a.id.cmp(&b.id))
    });
    found
}

/// The oracle: every point within the radius, nearest first.
fn scan(points: &[DVec3], center: DVec3, radius: f64) -> Vec<Neighbor<u32>> {
    let all = (0..)
        .zip(points)
        .filter(|(_, point)| point.is_finite() && center.is_finite());
    let all = all.map(|(id, point)| Neighbor {
        id,
        distance_squared: point.distance_squared(center),
    });
    sorted(
        all.filter(|found| radius >= 0.0 && found.distance_squared <= radius * radius)
            .collect(),
    )
}

fn check(points: &[DVec3], grid: &Grid<u32>, center: DVec3, radius: f64, k: usize) {
    let expected = scan(points, center, radius);
    let mut found = vec![Neighbor::default()];
    grid.within(center, radius, &mut found);
    assert_eq!(sorted(found.clone()), expected);
    found.clear();
    grid.for_each_within(center, radius, |id, distance_squared| {
        found.push(Neighbor {
            id,
            distance_squared,
        })
    });
    assert_eq!(sorted(found.clone()), expected);
    grid.nearest_k(center, radius, k, &mut found);
    assert_eq!(found, expected[..k.min(expected.len())]);
    assert_eq!(grid.count_within(center, radius, k), k.min(expected.len()));
    assert_eq!(
        grid.count_within(center, radius, usize::MAX),
        expected.len()
    );
    assert_eq!(
        grid.nearest(center),
        scan(points, center, f64::INFINITY).first().copied()
    );
    let rare = |id: u32| id % 7 == 3;
    assert_eq!(
        grid.nearest_where(center, radius, rare),
        expected.iter().copied().find(|near| rare(near.id))
    );

    if radius >= 0.0 {
        let cost =
            |id: u32, distance_squared: f64| (distance_squared + f64::from(id % 5) * 9.0, id);
        let mut best = (f64::INFINITY, u32::MAX);
        grid.search(center, radius * radius, |id, distance_squared| {
            if cost(id, distance_squared) < best {
                best = cost(id, distance_squared);
            }
            best.0
        });
        let costs = expected
            .iter()
            .map(|near| cost(near.id, near.distance_squared));
        assert_eq!(
            best,
            costs.fold((f64::INFINITY, u32::MAX), |a, b| if b < a { b } else { a })
        );
    }
}

fn offset() -> impl Strategy<Value = DVec3> {
    [-1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(DVec3::from_array)
}

/// A blob, line, column or stack, perhaps on whole blocks (which makes ties), perhaps far out.
fn cluster() -> impl Strategy<Value = Vec<DVec3>> {
    let place = || prop::sample::select(&[0.0, 0.0, 0.0, -40.0, 300.0, 3e7, -3e7][..]);
    let extent = || prop::sample::select(&[0.0, 1e-7, 2.0, 2.0, 30.0, 30.0, 500.0][..]);
    let offsets = prop::collection::vec(offset(), 0..120);
    (
        [place(), place()],
        [extent(), extent(), extent()],
        any::<bool>(),
        offsets,
    )
        .prop_map(|([x, z], extent, whole, offsets)| {
            let points = offsets
                .iter()
                .map(|offset| DVec3::new(x, 64.0, z) + offset * DVec3::from_array(extent));
            points
                .map(|point| if whole { point.round() } else { point })
                .collect()
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_query_agrees_with_a_plain_scan(
        clusters in prop::collection::vec(cluster(), 0..5),
        queries in prop::collection::vec((
            any::<prop::sample::Index>(),
            offset(),
            prop::sample::select(&[0.0, 1.0, 40.0, 2000.0, 5e7][..]),
            prop::sample::select(&[0.0, 1.0, 5.0, 48.0, 1e3, 4e7, f64::INFINITY, -1.0, f64::NAN][..]),
            0..30_usize,
        ), 6),
    ) {
        let mut points = clusters.concat();
        points.extend([DVec3::new(0.0, f64::NAN, 0.0), DVec3::INFINITY]);
        let grid = grid_of(&points);
        prop_assert_eq!(grid.len(), points.len() - 2);
        for (near, offset, away, radius, k) in queries {
            check(&points, &grid, near.get(&points) + (offset * away).round(), radius, k);
        }
    }
}
