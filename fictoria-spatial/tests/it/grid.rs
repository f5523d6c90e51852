use fictoria_spatial::{DVec3, Grid, Neighbor};
use proptest::prelude::*;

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
    let offsets = prop::collection::vec(offset(), 0..200);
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
    #![proptest_config(crate::seeded(300))]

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

#[test]
fn unusable_points_are_counted_and_a_rebuild_forgets_the_last() {
    let mut grid = grid_of(&[DVec3::ZERO; 100]);
    let points = [DVec3::NAN, DVec3::X, DVec3::NEG_INFINITY, DVec3::MAX];
    assert_eq!(grid.rebuild((0..).zip(points)), 3);
    assert_eq!(grid.iter().collect::<Vec<_>>(), [(1, DVec3::X)]);
    assert_eq!(grid.nearest(DVec3::NAN), None);
    grid.rebuild([]);
    assert_eq!(grid.nearest(DVec3::ZERO), None);
}

#[test]
fn crowds_within_crowds_deeper_than_the_cells_nest_are_still_exact() {
    let points: Vec<_> = (0..900)
        .map(|id| {
            let (ring, angle) = (100_f64.powi(id / 60 - 10), f64::from(id));
            DVec3::new(angle.cos(), 0.0, angle.sin()) * ring
        })
        .collect();
    let grid = grid_of(&points);
    for &center in points.iter().step_by(31) {
        check(&points, &grid, center, center.length() * 1.5, 9);
    }
}

/// The mean number of points that a search for the nearest offers to its caller. Met in
/// random order, 20,000 points would give about ten.
fn visits(count: u32, place: fn(f64, f64) -> DVec3) -> f64 {
    // Steps of an irrational length fill the unit square evenly.
    let at = |id: u32| {
        let [u, v] = [0.754_877_666, 0.569_840_291].map(|step| (f64::from(id) * step).fract());
        place(u, v)
    };
    let grid = grid_of(&(0..count).map(at).collect::<Vec<_>>());
    let mut visits = 0;
    for query in count..count + 200 {
        grid.nearest_where(at(query), f64::INFINITY, |_| {
            visits += 1;
            true
        });
    }
    f64::from(visits) / 200.0
}

#[test]
fn a_search_meets_near_points_first_however_they_are_piled() {
    let layouts: [fn(f64, f64) -> DVec3; 4] = [
        |u, v| DVec3::new(u, 0.0, v) * 500.0,
        |u, v| DVec3::new(u, 0.0, v) * 0.01,
        |u, v| DVec3::new(u * 60.0 + u.round() * 3e7, 0.0, v * 60.0),
        |_, _| DVec3::ONE,
    ];
    for place in layouts {
        let visits = visits(20_000, place);
        assert!(visits < 5.0, "{visits}");
    }
}
